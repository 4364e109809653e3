# Pods on several nodes share both claims. Add the storageClassName of a ReadWriteMany class whose file locks work.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kubopsy-dumps # Your collectors write here: fleet/<bundle> and nightly/<files of the latest dump>.
  labels:
    app.kubernetes.io/name: kubopsy
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 100Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kubopsy-reports
  labels:
    app.kubernetes.io/name: kubopsy
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 10Gi
