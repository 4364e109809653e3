# The command of fleet-shards.yaml without --shard: it finds the bundles unchanged and writes /reports/fleet/fleet.*.
# Give both the same image, rules and scope options, or this pod analyses every bundle again.
apiVersion: batch/v1
kind: Job
metadata:
  name: kubopsy-fleet-summary
  labels:
    app.kubernetes.io/name: kubopsy
spec:
  backoffLimit: 2
  podFailurePolicy:
    rules:
      - action: Ignore # An eviction costs no retry.
        onPodConditions:
          - { type: DisruptionTarget, status: "True" }
      - action: FailJob # 2: could not run. 3: the summary is written, and names the unreadable bundles.
        onExitCodes: { containerName: kubopsy, operator: In, values: [2, 3] }
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kubopsy
        app.kubernetes.io/component: fleet-summary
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
            - fleet
            - /dumps/fleet
            - --out-dir
            - /reports/fleet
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
