# Compares the dump in /dumps/nightly with the last run's report. A failed Job is the alert, and the exit code says why:
#   1  a new incident of severity error or worse
#   2  could not run, the baseline is of another cluster, or the dump is older than 26 hours
#   3  nothing new, but some file of the dump was not read
apiVersion: batch/v1
kind: CronJob
metadata:
  name: kubopsy-nightly
  labels:
    app.kubernetes.io/name: kubopsy
spec:
  schedule: "30 3 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 21600
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 7
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/name: kubopsy
    spec:
      # Never retry, here or through restartPolicy. A run replaces its own baseline, so a second attempt would find
      # nothing new, exit 0 and swallow the alert.
      backoffLimit: 0
      # A pod that cannot start would otherwise hold up every later night in silence.
      activeDeadlineSeconds: 3600
      template:
        metadata:
          labels:
            app.kubernetes.io/name: kubopsy
            app.kubernetes.io/component: nightly
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            fsGroup: 65532
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: kubopsy
              image: registry.example.com/kubopsy:0.2.0
              args:
                - /dumps/nightly
                - --baseline
                - /reports/nightly/report.json
                - --out-dir
                - /reports/nightly
                - --fail-on
                - error
                - --max-age
                - 26h
              terminationMessagePolicy: FallbackToLogsOnError
              resources:
                requests:
                  cpu: "1"
                  memory: 2Gi
                limits:
                  cpu: "2"
                  memory: 2Gi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - { name: dumps, mountPath: /dumps, readOnly: true }
                - { name: reports, mountPath: /reports }
                - { name: scratch, mountPath: /tmp }
          volumes:
            - name: dumps
              persistentVolumeClaim:
                claimName: kubopsy-dumps
                readOnly: true
            - name: reports
              persistentVolumeClaim:
                claimName: kubopsy-reports
            - name: scratch
              emptyDir: {}
