# What failing pods, workloads and other objects show when nothing says why.
rules:
  - id: job-sidecar-running
    title: "The Job's work is done, but its sidecar {{ detail }} keeps running"
    severity: error
    check: pod-trouble
    when: "trouble == 'sidecar'"
    explanation: >-
      A Job's pod finishes only when all its ordinary containers have exited, and a proxy or log shipper never does.
    remedy: >-
      Make it a native sidecar (an init container with restartPolicy Always), or stop it when the work ends.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop, ownerReferences: [{kind: Job, name: web}]}
            status:
              phase: Running
              startTime: 2026-01-01T10:00:00Z
              containerStatuses:
              - {name: work, state: {terminated: {exitCode: 0, finishedAt: 2026-01-01T11:00:00Z}}}
              - {name: proxy, ready: true, state: {running: {}}}
      quiet:
        - &job-sidecar-running-quiet
          dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  1/1  Running  0  1h

  - id: image-pull-failing
    title: "The image {{ image }} cannot be pulled"
    severity: error
    role: symptom
    check: pod-trouble
    when: "trouble == 'pull'"
    explanation: >-
      The reason is in the pod's Failed event, which the dump lacks or no rule knows.
    remedy: >-
      Read the events in `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  ImagePullBackOff  0  1h
      quiet:
        - *job-sidecar-running-quiet

  - id: container-not-created
    title: "A container cannot be created: {{ detail }}"
    severity: error
    role: symptom
    check: pod-trouble
    when: "trouble == 'config'"
    explanation: >-
      The kubelet or the runtime refuses the container before it runs, so there is no log.
    remedy: >-
      Read the message in `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  CreateContainerConfigError  0  1h
      quiet:
        - *job-sidecar-running-quiet

  - id: pod-crashing
    title: >-
      {% if exiting %}Container {{ exiting }}{% else %}A container{% endif %} {{ 'failed' if pod_status == 'Error' else
      'keeps exiting' }}: {{ detail }}
    severity: error
    role: symptom
    check: pod-trouble
    when: "trouble == 'crash'"
    explanation: >-
      The dump does not hold the container's last state, so its exit code is unknown.
    remedy: >-
      Read `{{ read_object }}` and `kubectl logs {{ name }} -n {{
      namespace }}{% if container %} -c {{ container }}{% endif %}{% if pod_status != 'Error' %} --previous{% endif %}`.
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  CrashLoopBackOff  9  1h
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  1/1  Running  5 (40s ago)  10m
      quiet:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  1/1  Running  14 (9d ago)  540d

  - id: pod-failed
    title: "The pod has failed: {{ detail }}"
    severity: error
    role: symptom
    check: pod-trouble
    when: "trouble == 'failed'"
    explanation: >-
      A failed pod is never restarted, and stays until someone deletes it.
    remedy: >-
      Read the reason and message in `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  Evicted  0  1h
      quiet:
        - *job-sidecar-running-quiet

  - id: pod-not-starting
    title: "The pod has not started{% if detail %} after {{ detail }}{% endif %}{% if init %}: its init container {{ init }} is still running{% endif %}"
    severity: error
    role: symptom
    check: pod-trouble
    when: "trouble == 'creating'"
    explanation: >-
      It is still waiting for a node, its volumes, its network, its image or an init container.
    remedy: >-
      {% if init %}Find what {{ init }} waits for, in its log and its command.{% else %}Read the events in `{{ read_object }}`.{% endif %}
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  ContainerCreating  0  1h
      quiet:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  ContainerCreating  0  9s

  - id: pod-not-ready
    title: "The pod is not ready{% if detail %}, and has not been for {{ detail }}{% endif %}"
    severity: error
    role: symptom
    check: pod-trouble
    when: "trouble == 'unready'"
    explanation: >-
      It gets no traffic. A probe, a readiness gate or its node keeps it so.
    remedy: >-
      Read the conditions and events in `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  Running  0  1h
      quiet:
        - *job-sidecar-running-quiet

  - id: finalizer-stuck
    title: >-
      Deletion is held by the finalizer {{ finalizers }}
    severity: warning
    confidence: medium
    shared: cluster
    check: deletion-stuck
    when: "finalizers"
    explanation: >-
      An object stays until the controller behind each finalizer has cleaned up and removed it. That controller may be
      gone or failing.
    remedy: >-
      Mend or reinstall the controller behind the finalizer{% if waited %}; it has not acted for {{ waited }}{% endif
      %}. Only if it is gone for good, clean up by hand what it would have, and then remove its entry from
      metadata.finalizers of {% if kind == 'Namespace' %}the objects that remain in the namespace. Leave the namespace's
      own finalizer, or they are orphaned{% else %}each object{% endif %}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop, deletionTimestamp: 2026-01-01T10:00:00Z, finalizers: [example.com/tidy]}
            status:
              phase: Succeeded
            ---
            kind: Namespace
            metadata: {name: shop, creationTimestamp: 2026-01-01T11:00:00Z}
      quiet:
        - &finalizer-stuck-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop, deletionTimestamp: 2026-01-01T10:00:00Z}
            status:
              phase: Succeeded
            ---
            kind: Namespace
            metadata: {name: shop, creationTimestamp: 2026-01-01T11:00:00Z}

  - id: claim-deleted-in-use
    title: >-
      A claim in {{ namespace }} was deleted while a pod still uses it, and will go when that pod does
    severity: warning
    shared: cluster
    check: deletion-stuck
    when: "holder == 'users'"
    explanation: >-
      Kubernetes keeps a deleted claim for as long as a pod uses it. The deletion cannot be undone, and no new pod can
      use the claim.
    remedy: >-
      If the data matters, back it up and set its volume's persistentVolumeReclaimPolicy to Retain before {{ waits_for
      }} stops. Then delete the pod, which lets the deletion finish, and create the claim again if it is still needed.
      Leave the finalizer in place.
    examples:
      fires:
        - dump: |
            kind: PersistentVolumeClaim
            metadata: {name: data, namespace: shop, deletionTimestamp: 2026-01-01T10:00:00Z,
              finalizers: [kubernetes.io/pvc-protection]}
            status: {phase: Bound}
            ---
            kind: Pod
            metadata: {name: db, namespace: shop, creationTimestamp: 2026-01-01T11:00:00Z}
            spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: data}}]}
            status: {phase: Running}
      quiet:
        - dump: |
            kind: PersistentVolumeClaim
            metadata: {name: data, namespace: shop, deletionTimestamp: 2026-01-01T10:00:00Z,
              finalizers: [kubernetes.io/pvc-protection]}
            status: {phase: Bound}
            ---
            kind: Pod
            metadata: {name: db, namespace: shop, creationTimestamp: 2026-01-01T11:00:00Z}
            spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: other}}]}
            status: {phase: Running}

  - id: deletion-waits
    title: >-
      Deletion waits for {{ waits_for or 'the objects that depend on it' }} to go
    severity: warning
    role: symptom
    check: deletion-stuck
    when: "holder == 'objects'"
    explanation: >-
      Kubernetes deletes a volume only after its claim, a claim after its pods, a namespace after its contents, and with
      foreground deletion an owner after what it owns.
    remedy: >-
      See why {{ waits_for or 'what depends on it' }} is still there, and delete it only if it is no longer needed.
      Leave this object's finalizer in place: it protects what is still in use.
    examples:
      fires:
        - dump: |
            kind: PersistentVolumeClaim
            metadata: {name: data, namespace: shop, deletionTimestamp: 2026-01-01T10:00:00Z,
              finalizers: [kubernetes.io/pvc-protection]}
            status: {phase: Bound}
            ---
            kind: Pod
            metadata: {name: db, namespace: shop, creationTimestamp: 2026-01-01T11:00:00Z}
            spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: other}}]}
            status: {phase: Running}
      quiet:
        - dump: |
            kind: PersistentVolumeClaim
            metadata: {name: data, namespace: shop, deletionTimestamp: 2026-01-01T10:00:00Z,
              finalizers: [kubernetes.io/pvc-protection]}
            status: {phase: Bound}
            ---
            kind: Pod
            metadata: {name: db, namespace: shop, creationTimestamp: 2026-01-01T11:00:00Z}
            spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: data}}]}
            status: {phase: Running}

  - id: deletion-stuck
    title: "Deletion is overdue{% if waited %} by {{ waited }}{% endif %}"
    severity: warning
    role: symptom
    check: deletion-stuck
    explanation: >-
      For a pod, the kubelet has not confirmed that its containers, volumes and network are gone. For a namespace, some
      of its contents remain or cannot be listed.
    remedy: >-
      {% if kind == 'Pod' %}Check the kubelet on {{ node or 'its node' }}. Force the deletion only once the containers
      are known to be dead.{% elif kind == 'Namespace' %}Mend what its conditions name, and delete what remains in it.
      Leave its own finalizer, or the contents are orphaned.{% else %}Add its finalizers to the dump with `kubectl get
      {{ kind | lower }} {{ name }} -n {{ namespace }} -o yaml > object.yaml`.{% endif %}
    examples:
      fires:
        - *finalizer-stuck-quiet
      quiet:
        - *job-sidecar-running-quiet

  - id: job-failed
    title: "The Job has failed{% if why %}: {{ why }}{% endif %}"
    severity: error
    role: symptom
    check: job-failed
    explanation: >-
      Its pods failed as often as it allows. With restartPolicy OnFailure they are deleted, and their logs with them.
    remedy: >-
      Read `kubectl logs job/{{ name }} -n {{ namespace }}`, or run it again with restartPolicy Never.
    examples:
      fires:
        - dump: |
            kind: Job
            metadata: {name: sync, namespace: shop}
            status: {conditions: [{type: Failed, status: "True"}]}
      quiet:
        - dump: |
            kind: Job
            metadata: {name: sync, namespace: shop}
            status: {conditions: [{type: Complete, status: "True"}]}

  - id: rollout-stalled
    title: "The rollout has passed its progress deadline"
    severity: error
    role: symptom
    kinds: [Deployment, DeploymentConfig]
    match:
      in: [condition]
      regex: '^Progressing=False ProgressDeadlineExceeded'
    explanation: >-
      The newest pods did not become available in time. Old ones may still be serving.
    remedy: >-
      See why with `kubectl get pods -n {{ namespace }}`, or go back with `kubectl rollout undo {{ kind | lower }}/{{
      name }} -n {{ namespace }}`.
    examples:
      fires:
        - "Progressing=False ProgressDeadlineExceeded"
      quiet:
        - "Progressing=True NewReplicaSetAvailable"

  - id: workload-unavailable
    title: "{{ available }} of {{ wanted }} pods are available"
    severity: warning
    role: symptom
    check: workload-short
    explanation: >-
      The workload has fewer ready pods than it wants. If pods are missing altogether, its own or its ReplicaSet's
      events say why.
    remedy: >-
      Read `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            kind: Deployment
            metadata: {name: web, namespace: shop, uid: a}
            spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
            status: {replicas: 1, readyReplicas: 1}
      quiet:
        - dump: |
            kind: Deployment
            metadata: {name: web, namespace: shop, uid: a}
            spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
            status: {replicas: 2, readyReplicas: 2}

  - id: operator-unavailable
    title: "Cluster operator {{ name }} is unavailable: {{ error or why }}"
    severity: critical
    role: symptom
    kinds: [ClusterOperator]
    match:
      in: [condition]
      regex: '^Available=False(?: (?P<why>[^ :]+))?'
    explains:
      - via: cluster
        rules: [update-waiting-on-operator]
    explanation: >-
      The operator reports that what it manages does not work. Its message names the controller that fails.
    remedy: >-
      Read `oc describe clusteroperator {{ name }}`. Authentication and console usually follow ingress, DNS or a node.
    examples:
      fires:
        - "Available=False NoPods: none is ready"
      quiet:
        - "Available=True AsExpected"

  - id: operator-degraded
    title: "Cluster operator {{ name }} is degraded: {{ error or why }}"
    severity: error
    role: symptom
    kinds: [ClusterOperator]
    match:
      in: [condition]
      regex: '^Degraded=True(?: (?P<why>[^ :]+))?'
    explains:
      - via: cluster
        rules: [update-waiting-on-operator]
    explanation: >-
      The operator has failed to reach its desired state for some time. It blocks updates.
    remedy: >-
      Read `oc describe clusteroperator {{ name }}`, and the pods in its related namespaces.
    examples:
      fires:
        - "Degraded=True SyncFailed: it failed"
      quiet:
        - "Degraded=False AsExpected"

  - id: etcd-endpoint-down
    title: "etcd member {{ name }} did not answer its health check"
    severity: critical
    role: symptom
    kinds: [EtcdMember]
    match:
      in: [condition]
      regex: '^Healthy=False'
    explanation: >-
      One member down leaves no margin, and two of three down stops the cluster.
    remedy: >-
      Check that member's node and pod with `oc get pods -n openshift-etcd -o wide`.
    examples:
      fires:
        - "Healthy=False: context deadline exceeded"
      quiet:
        - "Healthy=True"

  - id: etcd-alarm
    title: "etcd has raised the alarm {{ name }}"
    severity: critical
    kinds: [EtcdAlarm]
    match:
      in: [condition]
      regex: '^Firing=True'
    explains:
      - via: cluster
        rules: [etcd-out-of-space]
    explanation: >-
      While an alarm is set, etcd refuses writes.
    remedy: >-
      For NOSPACE, compact and defragment, then run `etcdctl alarm disarm`. For CORRUPT, replace the member.
    examples:
      fires:
        - "Firing=True NOSPACE"
      quiet:
        - "Firing=False"

  - id: alert-critical
    title: "The critical alert {{ name }} is firing"
    severity: critical
    role: symptom
    kinds: [Alert]
    match:
      in: [condition]
      regex: '^Firing=True critical'
    explanation: >-
      Prometheus sees a problem in metrics, which the dump does not hold.
    remedy: >-
      Follow the alert's runbook.
    examples:
      fires:
        - "Firing=True critical: it is down"
      quiet:
        - "Firing=True none: always firing"
        - "Firing=True warning: it is slow"

  - id: alert-warning
    title: "The alert {{ name }} is firing"
    severity: warning
    role: symptom
    kinds: [Alert]
    # This one fires on every new OpenShift cluster, and says only that nobody is told of the others.
    when: name != 'AlertmanagerReceiversNotConfigured'
    match:
      in: [condition]
      regex: '^Firing=True warning'
    explanation: >-
      Prometheus sees a problem in metrics, which the dump does not hold.
    remedy: >-
      Follow the alert's runbook.
    examples:
      fires:
        - "Firing=True warning: it is slow"
      quiet:
        - "Firing=True critical: it is down"
        - "Firing=True info: an update is available"

  - id: certificate-request-pending
    title: "Certificate requests await approval{% if signer %} for {{ signer }}{% endif %}"
    severity: warning
    check: request-pending
    shared: cluster
    explains:
      - via: cluster
        rules: [tls-kubelet-serving-missing]
    explanation: >-
      Until its request is approved a node cannot join, or cannot serve logs and exec.
    remedy: >-
      Check who is asking with `kubectl get csr`, then use `kubectl certificate approve`.
    examples:
      fires:
        - dump: |
            kind: CertificateSigningRequest
            metadata: {name: csr-1, uid: a}
      quiet:
        - dump: |
            kind: CertificateSigningRequest
            metadata: {name: csr-1, uid: a}
            status: {conditions: [{type: Approved, status: "True"}]}

  - id: machine-failed
    title: "Machine {{ name }} has failed"
    severity: error
    kinds: [Machine]
    check: object-degraded
    when: "object.status.phase == 'Failed'"
    explanation: >-
      The cloud refused or lost the instance. A failed Machine is never retried.
    remedy: >-
      Read errorMessage in `oc describe machine {{ name }} -n {{ namespace }}`, then delete the Machine so that its
      set makes another.
    examples:
      fires:
        - dump: |
            apiVersion: machine.openshift.io/v1beta1
            kind: Machine
            metadata: {name: a}
            status: {phase: Failed}
      quiet:
        - dump: |
            apiVersion: machine.openshift.io/v1beta1
            kind: Machine
            metadata: {name: a}
            status: {phase: Running}

  - id: storage-migration-obsolete
    title: >-
      A storage migration is for an API version that the cluster no longer serves
    severity: info
    role: suspect
    kinds: [StorageVersionMigration]
    check: object-degraded
    when: "'could not find the requested resource' in message"
    explanation: >-
      The migration failed because it could list nothing at that version. No running workload depends on it.
    remedy: >-
      Nothing needs doing unless an upgrade waits for this migration.
    examples:
      fires:
        - dump: |
            apiVersion: migration.k8s.io/v1alpha1
            kind: StorageVersionMigration
            metadata: {name: a}
            status:
              conditions:
              - {type: Failed, status: "True", message: "the server could not find the requested resource"}
      quiet:
        - dump: |
            apiVersion: migration.k8s.io/v1alpha1
            kind: StorageVersionMigration
            metadata: {name: a}
            status:
              conditions:
              - {type: Failed, status: "True", message: "the request timed out"}

  - id: object-degraded
    title: "{{ kind }} {% if detail %}reports: {{ detail }}{% if gist %}: {{ gist }}{% endif %}{% else %}{{ name }} reports a failure{% endif %}"
    severity: warning
    shared: cluster
    role: symptom
    check: object-degraded
    explanation: >-
      Its status reads as degraded by the usual conventions. What that means is up to its controller.
    remedy: >-
      Act on the message in the evidence, and read the log of its controller. `kubopsy show {{ kind | lower }}/{{ name
      }} -n {{ namespace }} DUMP` gives its conditions and events.
    examples:
      fires:
        - dump: |
            apiVersion: example.com/v1
            kind: Widget
            metadata: {name: a}
            status: {phase: Failed}
      quiet:
        - dump: |
            apiVersion: example.com/v1
            kind: Widget
            metadata: {name: a}
            status: {phase: Ready}
