# Analyses each entry of /dumps/fleet as its own cluster, in four shares. Run fleet-summary.yaml when this Job has ended.
apiVersion: batch/v1
kind: Job
metadata:
  name: kubopsy-fleet-shards
  labels:
    app.kubernetes.io/name: kubopsy
spec:
  completionMode: Indexed
  completions: 4 # Keep equal to the N of --shard I/N below.
  parallelism: 4
  backoffLimitPerIndex: 2 # A retry skips the bundles that are done.
  podFailurePolicy:
    rules:
      - action: Ignore # An eviction costs no retry.
        onPodConditions:
          - { type: DisruptionTarget, status: "True" }
      - action: FailJob # Could not run: the other shards have the same arguments and volumes.
        onExitCodes: { containerName: kubopsy, operator: In, values: [2] }
      - action: FailIndex # Some bundle is unreadable. The rest of the share is done, and the other shards go on.
        onExitCodes: { containerName: kubopsy, operator: In, values: [3] }
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kubopsy
        app.kubernetes.io/component: fleet-shard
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
            - --shard
            - $(JOB_COMPLETION_INDEX)/4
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
