# Pods that fit on no node.
rules:
  - id: unschedulable-cpu
    title: >-
      No node has enough free CPU{% if also %} and {{ also }} at once{% endif %} for the pod{% if request %}, which
      requests cpu: {{ request }}{% if init_container %} for init container {{ init_container }}{% endif %}{% endif %}
    severity: error
    check: unschedulable
    when: "blocker == 'cpu'"
    explanation: >-
      Scheduling counts the requests of the pods on each node, not what they use. A pod requests the sum of its
      containers and sidecars or, if that is more, what one init container needs, and then its overhead.
    remedy: >-
      {% if largest %}The largest node has {{ largest }} to give, so more nodes of that size will not help. Lower the
      request, or add a larger node.{% else %}Lower the request if the pod needs less, or make room by adding a node or
      scaling something else down.{% endif %}
    examples:
      fires:
        - &unschedulable-cpu-fires
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 Insufficient cpu."}
      quiet:
        - &unschedulable-cpu-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 Insufficient memory."}

  - id: unschedulable-memory
    title: >-
      No node has enough free memory{% if also %} and {{ also }} at once{% endif %} for the pod{% if request %}, which
      requests {% if also %}memory: {% endif %}{{ request }}{% if init_container %} for init container {{ init_container
      }}{% endif %}{% endif %}
    severity: error
    check: unschedulable
    when: "blocker == 'memory'"
    explanation: >-
      Scheduling counts the requests of the pods on each node, not what they use.
    remedy: >-
      {% if largest %}The largest node has {{ largest }} to give, so more nodes of that size will not help. Lower the
      request, or add a larger node.{% else %}Lower the request if the pod needs less, or make room by adding a node or
      scaling something else down.{% endif %}
    examples:
      fires:
        - *unschedulable-cpu-quiet
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-resource
    title: >-
      {% if largest == '0' %}No node offers {{ detail }}{% elif '/' in detail and not largest %}No node has {{ detail
      }} to spare{% else %}No node has enough free {{ detail }}{% endif %}{% if also %} and {{ also }} at once{% endif %} for the pod{% if request %},
      which requests {% if also %}{{ detail }}: {% endif %}{{ request }}{% if init_container %} for init container {{
      init_container }}{% endif %}{% endif %}{% if '/' in detail and not largest %}: it is all in use, or no device
      plugin offers it{% endif %}
    severity: error
    check: unschedulable
    when: "blocker == 'resource'"
    explanation: >-
      No node offers this much of the resource. For a device, the node may lack it or its device plugin may be down.
    remedy: >-
      {% if largest == '0' %}No node offers {{ detail }} at all. Add one that has it, or mend the device plugin that
      should advertise it.{% elif largest %}The largest node has {{ largest }} to give. Lower the request, or add a
      larger node.{% else %}Free some {{ detail }} or add a node that has it. If a node has a device and does not offer
      it, mend its device plugin.{% endif %}
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/2 nodes are available: 1 Insufficient cpu, 2 Insufficient example.com/gpu."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-pods
    title: "Every eligible node is at its limit of pods"
    severity: error
    check: unschedulable
    when: "blocker == 'pods'"
    explanation: >-
      A node takes at most maxPods pods, which some clouds derive from its network interfaces.
    remedy: >-
      Add a node, or raise the kubelet's maxPods.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 Too many pods."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-node-not-ready
    title: "The nodes that the pod could use are unhealthy and tainted {{ detail }}"
    severity: error
    role: symptom
    check: unschedulable
    when: "blocker == 'node-not-ready'"
    explanation: >-
      Kubernetes taints a node that is not ready or is under pressure, which keeps new pods away.
    remedy: >-
      Mend the nodes first. Kubernetes then removes the taint by itself.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-cordon
    title: "The nodes that the pod could use are cordoned"
    severity: error
    check: unschedulable
    when: "blocker == 'cordon'"
    explanation: >-
      A cordoned node takes no new pods. A drain or an upgrade may have been left unfinished.
    remedy: >-
      Find out why they were cordoned, and run `kubectl uncordon NODE` once that work is over.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) were unschedulable."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-taint
    title: "The pod does not tolerate the taint {{ detail or 'of the nodes' }}"
    severity: error
    check: unschedulable
    when: "blocker == 'taint'"
    explanation: >-
      Every node that the pod could otherwise use has a taint that it does not tolerate.
    remedy: >-
      {% if 'uninitialized' in detail or 'not-ready' in detail or 'unregistered' in detail %}An agent removes this taint
      once it has set the node up. Mend that agent, since a toleration would put the pod on a node that is not ready for
      it.{% elif 'ToBeDeleted' in detail or 'disrupt' in detail %}An autoscaler is removing these nodes. See why it adds
      no others.{% else %}If the pod belongs on those nodes, add a toleration to its template. Otherwise add a node
      without the taint.{% endif %}
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) had untolerated taint {team: ml}."}
        - dump: |
            kind: Node
            metadata: {name: node-1, uid: a, labels: {zone: a}}
            spec: {taints: [{key: team, effect: NoSchedule}]}
            ---
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {nodeSelector: {zone: a}}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) had untolerated taint(s)."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-selector
    title: "No usable node matches the pod's node selector {{ detail }}"
    severity: error
    check: unschedulable
    when: "blocker == 'selector'"
    explanation: >-
      A node must carry every label of the selector.
    remedy: >-
      Correct nodeSelector in the template of {{ workload }}, or give a suitable node those labels with `kubectl label
      node`.
    examples:
      fires:
        - dump: |
            kind: Node
            metadata: {name: node-1, uid: a, labels: {zone: a}}
            spec: {}
            ---
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {nodeSelector: {zone: b}}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-affinity
    title: "No usable node meets the pod's required node affinity{% if detail %}: {{ detail }}{% endif %}"
    severity: error
    check: unschedulable
    when: "blocker == 'affinity'"
    explanation: >-
      A node must meet all the expressions of at least one required term.
    remedy: >-
      Correct the node affinity in the template of {{ workload }}, or give a suitable node those labels with `kubectl
      label node`.
    examples:
      fires:
        - dump: |
            kind: Node
            metadata: {name: node-1, uid: a, labels: {zone: a}}
            spec: {}
            ---
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {
              nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [b]}]}]}}}}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-placement
    title: >-
      The pod's node selector or affinity rules out {% if detail %}every node whose taints it tolerates{% else %}every
      node{% endif %}: {{ error }}
    severity: error
    check: unschedulable
    when: "blocker == 'placement'"
    explanation: >-
      The scheduler's message does not say which of them is at fault, and the dump lacks the nodes or the pod's spec
      that would.
    remedy: >-
      Add `kubectl get nodes,pods -n {{ namespace }} -o yaml > placement.yaml` to the dump.
    examples:
      fires:
        - dump: |
            10s  Warning  FailedScheduling  pod/web  0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-anti-affinity
    title: "Pod anti-affinity leaves no node for the pod"
    severity: error
    check: unschedulable
    when: "blocker == 'anti-affinity'"
    explanation: >-
      Each eligible topology domain already holds a pod that this one must avoid. With as many replicas as domains, a
      rolling update cannot add its extra pod.
    remedy: >-
      Add a node in another topology domain, or make the rule preferred. If a rollout is what waits, set maxSurge to 0
      and maxUnavailable to 1.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) didn't match pod anti-affinity rules."}
      quiet:
        - *unschedulable-cpu-fires

  - id: rollout-waits-for-predecessor
    title: A rollout is under way, and the new pod waits for the old one to stop
    severity: info
    check: unschedulable
    when: "blocker == 'predecessor' and health == 'progressing'"
    explanation: Each replica has only one place, and the old pod has not yet had the time that it may take to shut down.
    remedy: Nothing needs doing.
    examples:
      fires:
        - dump: |
            NAME                   READY   STATUS        RESTARTS   AGE
            web-5d8f7c9b64-x2x4z   1/1     Terminating   0          9d
            web-7c6b5d4f98-b7k9q   0/1     Pending       0          40s
            $ kubectl events
            9s  Warning  FailedScheduling  pod/web-7c6b5d4f98-b7k9q  1 node(s) didn't match pod anti-affinity rules.
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-behind-predecessor
    title: The pod waits for its predecessor to stop, which holds the only place that it may take
    severity: warning
    check: unschedulable
    when: "blocker == 'predecessor'"
    explanation: >-
      Anti-affinity, a host port or an exclusive volume leaves one place for each replica, so a rollout pauses while
      each old pod shuts down.
    remedy: >-
      Wait for the old pod to stop. The scheduler then tries again by itself.
    examples:
      fires:
        - dump: |
            NAME                   READY   STATUS        RESTARTS   AGE
            web-5d8f7c9b64-x2x4z   1/1     Terminating   0          9d
            web-7c6b5d4f98-b7k9q   0/1     Pending       0          20m
            $ kubectl events
            9s  Warning  FailedScheduling  pod/web-7c6b5d4f98-b7k9q  1 node(s) didn't match pod anti-affinity rules.
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-pod-affinity
    title: "No node runs the pods that this pod must be near"
    severity: error
    check: unschedulable
    when: "blocker == 'pod-affinity'"
    explanation: >-
      Required pod affinity needs a matching pod in the same topology domain.
    remedy: >-
      Start the pods that its podAffinity selects, or correct that rule's labels, namespaces or topologyKey.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) didn't match pod affinity rules."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-spread
    title: "Topology spread constraints leave no node for the pod"
    severity: error
    check: unschedulable
    when: "blocker == 'spread'"
    explanation: >-
      Any placement would exceed maxSkew, or the nodes lack the topology label.
    remedy: >-
      Add capacity in the emptiest domain, or set whenUnsatisfiable to ScheduleAnyway.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-host-port
    title: "The pod's host port is taken on every eligible node"
    severity: error
    check: unschedulable
    when: "blocker == 'host-port'"
    explanation: >-
      Only one pod on a node can hold a host port, so an old replica blocks its replacement.
    remedy: >-
      Remove hostPort, or stop what holds the port. If a rollout is what waits, set maxSurge to 0 and maxUnavailable to
      1.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-volume-zone
    title: "The pod's volume is tied by node affinity to a zone or node that it cannot use"
    severity: error
    check: unschedulable
    when: "blocker == 'volume-zone'"
    explanation: >-
      A zonal or local volume can be attached only where it was made, and no node there can take the pod.
    remedy: >-
      Add or free a node where the volume's nodeAffinity allows. WaitForFirstConsumer prevents this for new claims.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) had volume node affinity conflict."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-volume-limit
    title: "The eligible nodes are at their limit of attached volumes"
    severity: error
    check: unschedulable
    when: "blocker == 'volume-limit'"
    explanation: >-
      Each machine type takes only so many disks.
    remedy: >-
      Add a node, or use a larger machine type.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) exceed max volume count."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-volume-space
    title: "No node has enough free storage for the pod's volume"
    severity: error
    check: unschedulable
    when: "blocker == 'volume-space'"
    explanation: >-
      The storage driver reports too little capacity where the pod could run.
    remedy: >-
      Add space to the storage pool, or create the claim again with a smaller request.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) did not have enough free storage."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-volume-exclusive
    title: "Another pod holds the pod's ReadWriteOncePod claim"
    severity: error
    check: unschedulable
    when: "blocker == 'volume-exclusive'"
    explanation: >-
      Only one pod at a time may use such a claim.
    remedy: >-
      Use the Recreate strategy, or a claim for each replica.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-devices
    title: "No node can allocate the pod's resource claims"
    severity: error
    check: unschedulable
    when: "blocker == 'devices'"
    explanation: >-
      No driver offers a free device that meets the claim.
    remedy: >-
      Free a device or add a node that has one. If one is free, check the claim's device class and selectors, and that
      the driver publishes its ResourceSlices.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 cannot allocate all claims."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-device-claim
    title: >-
      The pod waits for {{ detail }} to be created
    severity: error
    check: unschedulable
    when: "blocker == 'device-claim'"
    replaces: [unschedulable-unseen]
    explanation: >-
      The scheduler sets a pod aside, often without an event, until each of its resource claims exists. The dump shows
      no sign of this one.
    remedy: >-
      Create the claim or its template in {{ namespace }}, or correct the name under resourceClaims.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: '0/1 nodes are available: could not find ResourceClaim "shop/card".'}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-no-nodes
    title: "The cluster has no nodes to run pods on"
    severity: error
    check: unschedulable
    when: "blocker == 'no-nodes'"
    shared: cluster
    explanation: >-
      No node has registered.
    remedy: >-
      Add a node. If machines exist, read the kubelet's journal on one for why it does not register.
    examples:
      fires:
        - dump: |
            10s  Warning  FailedScheduling  pod/web  no nodes available to schedule pods
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-claim-missing
    title: "The pod's PersistentVolumeClaim {{ detail }} does not exist"
    severity: error
    check: unschedulable
    when: "blocker == 'claim-missing'"
    blames: "PersistentVolumeClaim/{{ detail }}"
    explanation: >-
      A pod is not scheduled until every claim that it names exists.
    remedy: >-
      Create the claim in {{ namespace }}, or correct claimName. A quota may have refused it.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: persistentvolumeclaim \"data\" not found."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-claim
    title: "The pod waits for a PersistentVolumeClaim that is unbound"
    severity: error
    role: symptom
    check: unschedulable
    when: "blocker == 'claim'"
    explanation: >-
      The scheduler waits for the claim, whose own events say why it has no volume.
    remedy: >-
      Mend the claim. If the dump lacks it, add `kubectl get pvc,pv,storageclass,events -n {{ namespace }} -o yaml >
      storage.yaml`.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-other
    title: "The scheduler finds no node for the pod: {{ error }}"
    severity: error
    role: symptom
    check: unschedulable
    explanation: >-
      The scheduler gave a reason that no rule knows, or the dump does not hold it.
    remedy: >-
      Act on the scheduler's message in the evidence. If there is none, add `kubectl get events -n {{ namespace }} -o
      yaml > events.yaml` to the dump.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Pending
              conditions:
              - {type: PodScheduled, status: "False", reason: Unschedulable,
                message: "0/1 nodes are available: 1 node(s) failed a custom filter."}
      quiet:
        - *unschedulable-cpu-fires

  - id: unschedulable-gated
    title: "A scheduling gate holds the pod{% if detail %}: {{ detail }}{% endif %}"
    severity: warning
    check: pod-trouble
    when: "trouble == 'gated'"
    explanation: >-
      Gating is deliberate: the scheduler ignores the pod until whoever set the gate removes it.
    remedy: >-
      See why the controller that set the gate keeps it, such as a queue with no quota left. Removing the gate by hand
      skips whatever it waits for.
    examples:
      fires:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  SchedulingGated  0  1h
      quiet:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  1/1  Running  0  1h

  - id: unschedulable-unseen
    title: "No scheduler has looked at the pod, which asks for {{ detail }}"
    severity: error
    confidence: medium
    check: pod-trouble
    when: "trouble == 'unseen'"
    shared: cluster
    explanation: >-
      The pod has neither a scheduling condition nor an event. Its scheduler is down, or no scheduler has that name.
    remedy: >-
      Check schedulerName, and the scheduler's lease with `kubectl get leases -n kube-system`.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop, creationTimestamp: 2026-01-01T10:00:00Z}
            status:
              phase: Pending
            ---
            kind: Namespace
            metadata: {name: shop, creationTimestamp: 2026-01-01T11:00:00Z}
      quiet:
        - *unschedulable-cpu-fires
