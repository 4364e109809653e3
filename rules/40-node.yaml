# The kubelet and the container runtime, and pods that a node evicted or refused.
rules:
  - id: kubelet-swap-enabled
    title: The kubelet refuses to start because swap is on
    severity: critical
    match:
      in: [log]
      regex: '(?i)running with swap on is not supported'
      unless: '(?i)\[WARNING Swap\]'
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      By default the kubelet exits on a host with active swap. A reboot brings swap back if it is still in /etc/fstab.
    remedy: Run `swapoff -a` and remove the entry from /etc/fstab, or set failSwapOn to false.
    examples:
      fires:
        - 'failed to run Kubelet: running with swap on is not supported, please disable swap'
      quiet:
        - 'Swap is on'
        - '[WARNING Swap]: running with swap on is not supported. Please disable swap'

  - id: kubelet-cgroup-v1
    title: The kubelet refuses to start on a host with cgroup v1
    severity: critical
    match:
      in: [log]
      regex: '(?i)not run on a host using cgroup v1|\[ERROR SystemVerification\]: cgroups v1 support is deprecated'
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: This kubelet requires cgroup v2 unless told otherwise.
    remedy: Boot with `systemd.unified_cgroup_hierarchy=1`, or set failCgroupV1 to false.
    examples:
      fires:
        - 'kubelet is configured to not run on a host using cgroup v1'
        - '[ERROR SystemVerification]: cgroups v1 support is deprecated and will be removed in a future release.'
      quiet:
        - 'cgroup v1 support is in maintenance mode'

  - id: kubelet-config-unusable
    title: "The kubelet cannot load its configuration file or flags{% if error %}: {{ error }}{% endif %}"
    severity: critical
    match:
      in: [log]
      regex: '(?i)failed to load kubelet config file|failed to parse kubelet flag|failed to validate kubelet (?:configuration|flags)|failed to merge kubelet configs|invalid Node Allocatable configuration'
    replaces: [apiserver-unreachable, unknown-command-or-flag, config-file-missing]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      The file is absent or invalid, or a flag was removed in this version. On a kubeadm host the file appears only
      after init or join.
    remedy: >-
      Read the reason with `journalctl -u kubelet -n 30`, and check /var/lib/kubelet/config.yaml and kubeadm-flags.env.
    examples:
      fires:
        - 'failed to load kubelet config file, path: /var/lib/kubelet/config.yaml'
        - '"command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"'
        - 'failed to merge kubelet configs: failed to walk through kubelet dropin directory'
        - 'invalid Node Allocatable configuration. Resource "memory" has a reservation of 9Gi but capacity of 8Gi.'
      quiet:
        - 'Flag --address has been deprecated, This parameter should be set via the config file'

  - id: kubelet-kubeconfig-missing
    title: "The kubelet has no credentials: its kubeconfig and its bootstrap kubeconfig are unusable"
    severity: critical
    role: symptom
    match:
      in: [log.node]
      regex: '(?i)unable to load bootstrap kubeconfig'
    replaces: [apiserver-unreachable, config-file-missing]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      The kubelet falls back on the bootstrap file, which is deleted after joining, when kubelet.conf or its certificate
      is absent or has expired.
    remedy: >-
      Check /etc/kubernetes/kubelet.conf and the dates of the certificate that it names. Renew it, or join the node
      again.
    examples:
      fires:
        - 'failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory'
      quiet:
        - 'Client rotation is on, will bootstrap in background'

  - id: kubelet-checkpoint-stale
    title: "The kubelet's saved {{ manager }} manager state no longer fits its policy or the hardware"
    severity: critical
    match:
      in: [log.node]
      regex: '(?i)drain this node and delete the (?P<manager>CPU|memory) manager checkpoint'
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      The policy, the reserved resources or the machine's size changed, and the kubelet will not start on the old
      assignments.
    remedy: "Drain the node, delete /var/lib/kubelet/{{ manager | lower }}_manager_state and restart the kubelet."
    examples:
      fires:
        - 'could not restore state from checkpoint: policy differs, please drain this node and delete the CPU manager checkpoint file'
      quiet:
        - 'State checkpoint: restored state from checkpoint'

  - id: kubelet-kernel-settings
    title: "Kernel setting {{ setting or setting2 }} lacks the value that the hardened kubelet demands"
    severity: critical
    match:
      in: [log.node]
      regex: '(?i)invalid kernel flag: (?P<setting>[\w/.]+)|invalid kernel parameter value (?P<setting2>[\w.]+)='
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      With protectKernelDefaults, or RKE2's CIS profile, a differing setting stops the start and is not corrected.
    remedy: Set the expected values in /etc/sysctl.d and run `sysctl --system`. RKE2 ships them as rke2-cis-sysctl.conf.
    examples:
      fires:
        - 'Failed to start ContainerManager: invalid kernel flag: vm/overcommit_memory, expected value: 1, actual value: 0'
        - 'invalid kernel parameter value kernel.panic=0 - expected 10'
      quiet:
        - 'Updating kernel flag vm/overcommit_memory'

  - id: kubelet-label-forbidden
    title: The kubelet is given a node label that it may not set on itself
    severity: critical
    match:
      in: [log.node]
      regex: '(?i)labels specified with --node-labels|is not allowed to set the following labels'
    replaces: [apiserver-unreachable, kubelet-config-unusable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      A kubelet may set only a few labels under kubernetes.io and k8s.io, and node-role labels are not among them.
    remedy: Take the label out of `--node-labels`, and apply it with `kubectl label node`.
    examples:
      fires:
        - 'unknown ''kubernetes.io'' or ''k8s.io'' labels specified with --node-labels: [node-role.kubernetes.io/worker]'
        - 'node "node-1" is not allowed to set the following labels: node-role.kubernetes.io/worker'
      quiet:
        - 'FLAG: --node-labels="tier=web"'

  - id: kubelet-name-mismatch
    title: The kubelet's node name differs from the name in its certificate
    severity: critical
    match:
      in: [log.node]
      regex: '(?i)can only access node lease with the same name as the requesting node|is not allowed to modify node \\*"'
    replaces: [rbac-denied]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      The host was renamed or cloned, or `--hostname-override` changed. A kubelet may act only for the node that its
      certificate names.
    remedy: Restore the old name, or delete the Node and join the host again under the new one.
    examples:
      fires:
        - 'leases.coordination.k8s.io "node-2" is forbidden: can only access node lease with the same name as the requesting node'
        - 'nodes "node-2" is forbidden: node "node-1" is not allowed to modify node "node-2"'
      quiet:
        - 'Successfully registered node node-1'

  - id: kubelet-address-absent
    title: The kubelet's node IP is on none of the host's interfaces
    severity: error
    match:
      in: [log.node]
      regex: '(?i)not found in the host''s network interfaces'
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: The host's address changed, or `--node-ip` was copied from another machine.
    remedy: Compare `ip address` with the kubelet's `--node-ip`, and correct one of them.
    examples:
      fires:
        - 'failed to validate nodeIP: node IP: "192.0.2.7" not found in the host''s network interfaces'
      quiet:
        - 'Using node IP 192.0.2.7'

  - id: kubelet-resolv-conf-missing
    title: The resolv.conf that the kubelet is told to use does not exist on the node
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)open /run/systemd/resolve/resolv\.conf: no such file|could not open resolv conf file'
    replaces: [config-file-missing]
    explanation: Every pod's DNS settings start from this file. It is absent where systemd-resolved does not run.
    remedy: Start systemd-resolved, or point `resolvConf` in the kubelet's configuration at /etc/resolv.conf.
    examples:
      fires:
        - 'Failed to create pod sandbox: open /run/systemd/resolve/resolv.conf: no such file or directory'
        - '"Could not open resolv conf file." err="open /etc/resolv.conf: no such file or directory"'
      quiet:
        - 'FLAG: --resolv-conf="/run/systemd/resolve/resolv.conf"'

  - id: kubelet-kmsg-unavailable
    title: The kubelet cannot open /dev/kmsg, as happens when the node is itself a container
    severity: critical
    match:
      in: [log.node]
      regex: '(?i)failed to (?:create|run) kubelet.*open /dev/kmsg: '
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      The kubelet reads the kernel's log to see OOM kills. LXC and rootless containers are not given that device.
    remedy: Pass /dev/kmsg into the container, or turn on the KubeletInUserNamespace feature gate.
    examples:
      fires:
        - 'failed to run Kubelet: failed to create kubelet: open /dev/kmsg: no such file or directory'
      quiet:
        - 'Failed to create an oomWatcher (running in UserNS, ignoring): open /dev/kmsg: operation not permitted'

  - id: static-pod-manifest-invalid
    title: "The static pod manifest {{ path }} cannot be read as a pod"
    severity: critical
    confidence: medium
    match:
      in: [log.node]
      regex: '(?i)(?P<path>/[\w./-]+): couldn''t parse as pod'
      unless: '(?i)is missing in ''null'''
    explains:
      - {rules: [apiserver-unreachable], via: node}
    explanation: The kubelet skips a manifest with a syntax error, so the pod vanishes and leaves no log of its own.
    remedy: Correct the file at the line that the message names. Keep backups outside that directory.
    examples:
      fires:
        - 'Could not process manifest file: /etc/kubernetes/manifests/kube-apiserver.yaml: couldn''t parse as pod(yaml: line 9: did not find expected key)'
      quiet:
        - '/etc/kubernetes/manifests/etcd.yaml: couldn''t parse as pod(Object ''Kind'' is missing in ''null'')'

  - id: cgroup-driver-mismatch
    title: The kubelet and the container runtime use different cgroup drivers
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)expected cgroupsPath to be of format|is different from docker cgroup driver|cgroup manager received systemd slice|did not receive slice as parent|cgroup-parent for systemd cgroup should be a valid slice'
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*, sandbox-keeps-changing], via: node}
    explanation: One manages cgroups through systemd and the other through cgroupfs.
    remedy: >-
      Use systemd for both: cgroupDriver in the kubelet, and `SystemdCgroup = true` in containerd's configuration.
    examples:
      fires:
        - 'expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups'
        - 'kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"'
        - 'cgroup-parent for systemd cgroup should be a valid slice named as "xxx.slice"'
      quiet:
        - 'Using cgroup driver setting received from the CRI runtime'

  - id: runtime-config-invalid
    title: "containerd rejects its configuration{% if error %}: {{ error }}{% endif %}"
    severity: critical
    match:
      in: [log.node]
      regex: '(?i)containerd: failed to load TOML|invalid disabled plugin URI|failed to load plugin.*invalid (?:plugin|cri image) config|cannot be set when `config_path` is provided'
    replaces: [runtime-cri-unsupported, runtime-down]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*, runtime-down, runtime-cri-unsupported], via: node}
    explanation: >-
      containerd exits on a file that it cannot parse. If only the CRI section is wrong, it runs without that plugin and
      the kubelet cannot use it.
    remedy: >-
      Check the file with `containerd config dump`. After an upgrade to version 2, see `containerd config migrate`.
    examples:
      fires:
        - 'containerd: failed to load TOML: /etc/containerd/config.toml: (12, 2): duplicated tables'
        - 'containerd: invalid disabled plugin URI "cri" expect io.containerd.x.vx'
        - 'failed to load plugin io.containerd.grpc.v1.cri: invalid plugin config: no corresponding runtime configured'
        - '`mirrors` cannot be set when `config_path` is provided'
      quiet:
        - 'skip loading plugin "io.containerd.snapshotter.v1.zfs"'

  - id: runtime-cri-unsupported
    title: The container runtime does not serve the CRI version that the kubelet needs
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)unknown service runtime\.v1|CRI v1 (?:runtime|image) API is not implemented'
    replaces: [runtime-down, apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: The runtime answers, but its CRI plugin is disabled, failed to load or is too old for this kubelet.
    remedy: >-
      Check `ctr plugins ls`. Remove cri from disabled_plugins in /etc/containerd/config.toml, or upgrade the runtime.
    examples:
      fires:
        - 'validate service connection: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService'
      quiet:
        - 'Container runtime initialized'

  - id: docker-client-too-old
    title: "The client speaks Docker API {{ version }}, which this Docker Engine has dropped"
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)client version (?P<version>[\d.]+) is too old\. Minimum supported API version'
    replaces: [runtime-down]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: Docker 29 raised the oldest API version that it accepts, which shuts out older clients and libraries.
    remedy: Update the client, or lower `min-api-version` in the daemon's daemon.json.
    examples:
      fires:
        - 'Error response from daemon: client version 1.43 is too old. Minimum supported API version is 1.44'
      quiet:
        - 'Docker API version: 1.44'

  - id: runtime-down
    title: The container runtime on the node is down
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)container runtime is down|dial unix:? ?\S*(?:containerd\.sock|crio/crio\.sock|dockershim\.sock|cri-dockerd\.sock)|cannot connect to the Docker daemon at|validate service connection|failed to connect to the docker API at|\[ERROR CRI\]: container runtime is not running'
      unless: '(?i)permission denied|probe failed|container factory|factory\.go|unable to connect to (?:CRI-O|Docker|containerd)|waiting for (?:containerd|CRI) startup'
    replaces: [runtime-hung, apiserver-unreachable]
    explains:
      - {rules: [node-not-ready, pod-not-starting, pod-not-ready, container-lost], via: node}
    explanation: >-
      The kubelet cannot talk to containerd, CRI-O or Docker, so it can neither start containers nor see their state.
    remedy: On the node, run `systemctl status containerd crio` and read that unit's journal.
    examples:
      fires:
        - 'KubeletNotReady: container runtime is down'
        - 'transport: Error while dialing: dial unix /run/containerd/containerd.sock: connect: connection refused'
        - 'dial unix /var/run/crio/crio.sock: connect: no such file or directory'
        - 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock'
        - 'failed to run Kubelet: validate service connection: context deadline exceeded'
        - 'failed to connect to the docker API at unix:///var/run/docker.sock; check if the path is correct and if the daemon is running'
        - '[ERROR CRI]: container runtime is not running'
      quiet:
        - 'Registration of the crio container factory failed: dial unix /var/run/crio/crio.sock: connect: no such file or directory'
        - 'container runtime status check may not have completed yet'
        - 'Waiting for containerd startup: dial unix /run/k3s/containerd/containerd.sock: connect: no such file or directory'

  - id: runtime-hung
    title: The container runtime on the node is hung or too slow (PLEG is not healthy)
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)PLEG is not healthy|pleg was last seen active'
      unless: '(?i)pleg has yet to be successful|active 2562047h'
    explains:
      - {rules: [node-not-ready, pod-not-starting, pod-not-ready, runtime-name-reserved], via: node}
    explanation: >-
      The kubelet could not list its containers for three minutes. A stuck container or mount, a saturated disk or too
      many containers blocks the runtime.
    remedy: On the node, run `time crictl ps -a` and look for processes in state D before you restart the runtime.
    examples:
      fires:
        - 'PLEG is not healthy: pleg was last seen active 4m2s ago; threshold is 3m0s'
      quiet:
        - 'PLEG is not healthy: pleg has yet to be successful'

  - id: evicted-own-storage
    title: "Evicted for exceeding its own ephemeral storage limit{% if volume %} on emptyDir {{ volume }}{% endif %}"
    severity: error
    match:
      in: [event, status]
      regex: '(?i)exceeded its local ephemeral storage limit|ephemeral local storage usage exceeds the total limit|usage of EmptyDir volume \\*"(?P<volume>[\w.-]*\w)'
    explains:
      - {rules: [container-lost], via: object}
    explanation: >-
      The pod's logs, writable layers or emptyDir volumes grew past the limit in its own spec. The node had room.
    remedy: Raise `limits.ephemeral-storage` or the emptyDir's sizeLimit, or move the data to a volume.
    examples:
      fires:
        - 'Evicted: Container app exceeded its local ephemeral storage limit "1Gi".'
        - 'Pod ephemeral local storage usage exceeds the total limit of containers 1Gi.'
        - 'Usage of EmptyDir volume "scratch" exceeds the limit "1Gi".'
      quiet:
        - 'The node was low on resource: ephemeral-storage.'

  - id: evicted-memory
    title: Evicted because the node was low on memory
    severity: error
    shared: node
    match:
      in: [event, status]
      regex: '(?i)node was low on resource: \[?memory'
    explains:
      - {rules: [container-lost], via: object}
    explanation: Free memory on the node fell below the kubelet's threshold. Pods furthest over their requests go first.
    remedy: Find the big users with `kubectl top pods -A --sort-by=memory`, and set their requests to what they use.
    examples:
      fires:
        - 'Evicted: The node was low on resource: memory. Container app was using 2Gi, which exceeds its request of 0.'
      quiet:
        - 'The node was low on resource: ephemeral-storage.'

  - id: evicted-disk
    title: Evicted because the node was low on disk space or inodes
    severity: error
    shared: node
    match:
      in: [event, status]
      regex: '(?i)node was low on resource: \[?(?:ephemeral-storage|inodes|nodefs|imagefs|DiskPressure)'
    explains:
      - {rules: [container-lost], via: object}
    explanation: >-
      The node's root or image filesystem crossed the kubelet's threshold. The container named in the message is not
      always the one that filled it.
    remedy: "On node {{ node }}, run `df -h; df -i`, and look under /var/log and the runtime's directory."
    examples:
      fires:
        - 'Evicted: The node was low on resource: ephemeral-storage. Threshold quantity: 2Gi, available: 1Gi.'
        - 'The node was low on resource: inodes.'
      quiet:
        - 'The node was low on resource: memory.'

  - id: evicted-pids
    title: Evicted because the node was low on process ids
    severity: error
    shared: node
    match:
      in: [event, status]
      regex: '(?i)node was low on resource: \[?pids'
    explains:
      - {rules: [container-lost], via: object}
    explanation: Something on the node leaks processes or threads.
    remedy: "Find it with `ps -eo nlwp,pid,comm --sort=-nlwp` on node {{ node }}, and set podPidsLimit in the kubelet."
    examples:
      fires:
        - 'Evicted: The node was low on resource: pids.'
      quiet:
        - 'The node was low on resource: memory.'

  - id: evicted-node-condition
    title: "The node refused the pod while under {{ pressure }}"
    severity: error
    shared: node
    match:
      in: [event, status]
      regex: '(?i)the node had conditions?: \[(?P<pressure>[^\]]+)\]'
    replaces: [kubelet-rejected-pod]
    explanation: A kubelet under pressure admits no new pods of this class, and marks them Evicted without running them.
    remedy: "See what is short with `kubectl describe node {{ node }}`."
    examples:
      fires:
        - 'Pod was rejected: The node had condition: [DiskPressure].'
      quiet:
        - 'Node node-1 status is now: NodeHasNoDiskPressure'

  - id: evicted-node-shutdown
    title: Terminated because its node was shutting down
    severity: warning
    shared: node
    match:
      in: [event, status]
      regex: '(?i)in response to imminent node shutdown|as the node is shutting down|node is shutting, evicting pods'
    replaces: [kubelet-rejected-pod]
    explains:
      - {rules: [container-lost], via: object}
    explanation: >-
      The node was powered off, rebooted or reclaimed as a spot instance. Such pods stay listed after they are replaced.
    remedy: >-
      Check that replacements run, then clear them with `kubectl delete pods -n {{ namespace }} --field-selector
      status.phase=Failed`.
    examples:
      fires:
        - 'Terminated: Pod was terminated in response to imminent node shutdown.'
        - 'NodeShutdown: Pod was rejected as the node is shutting down.'
      quiet:
        - 'Stopping container app'

  - id: evicted-preempted
    title: Preempted to make room for a pod of higher priority
    severity: warning
    kinds: [Pod]
    match:
      in: [event, status]
      regex: '(?i)preempted by |PreemptionByScheduler|preempted in order to admit critical pod'
    explains:
      - {rules: [container-lost], via: object}
    explanation: A more important pod fitted nowhere else, so this one was removed.
    remedy: Add capacity, or review `kubectl get priorityclasses` and this workload's priority.
    examples:
      fires:
        - 'Preempted by pod 0a1b on node node-1'
        - 'PreemptionByScheduler: default-scheduler: preempting to accommodate a higher priority pod'
        - 'Preempted in order to admit critical pod'
      quiet:
        - 'preemption: 0/3 nodes are available: 3 No preemption victims found for incoming pod.'

  - id: image-gc-failing
    title: The node's disk is filling and image cleanup cannot free enough
    severity: error
    match:
      in: [event, log.node]
      regex: '(?i)to garbage collect required amount of images|insufficient free disk space on the node''s image filesystem'
    explains:
      - {rules: [evicted-disk, pull-disk-full], via: node}
    explanation: >-
      The image filesystem is over its threshold and the unused images are too few to help. Logs, volumes or images in
      use take the space.
    remedy: On the node, run `du -xh --max-depth=3 /var | sort -h | tail`, then free space or grow the disk.
    examples:
      fires:
        - 'FreeDiskSpaceFailed: Failed to garbage collect required amount of images. Attempted to free 900 bytes'
        - "Insufficient free disk space on the node's image filesystem (91% of 40 GiB used)."
      quiet:
        - 'invalid capacity 0 on image filesystem'

  - id: eviction-threshold-met
    title: "The node is short of {{ resource }} and is reclaiming it"
    severity: warning
    role: symptom
    match:
      in: [event]
      regex: '(?i)attempting to reclaim (?P<resource>[\w.-]*\w)'
    explanation: The kubelet crossed an eviction threshold, and evicts pods if cleaning up is not enough.
    remedy: "See the node's conditions and largest pods with `kubectl describe node {{ name }}`."
    examples:
      fires:
        - 'EvictionThresholdMet: Attempting to reclaim ephemeral-storage'
      quiet:
        - 'NodeHasSufficientMemory'

  - id: kubelet-out-of-resource
    title: "The kubelet refused the pod: the node has too little {{ resource }} left to allocate"
    severity: error
    shared: node
    kinds: [Pod]
    match:
      in: [event, status]
      regex: '(?i)node didn''t have enough resource: (?P<resource>[\w./-]+)'
    replaces: [kubelet-rejected-pod]
    explanation: >-
      The pod was bound to a node whose capacity was already requested by others. It never ran. Setting nodeName
      directly, or a race with the scheduler, does this.
    remedy: >-
      Compare requests with capacity in `kubectl describe node {{ node }}`, and let the scheduler choose the node.
    examples:
      fires:
        - "OutOfmemory: Pod was rejected: Node didn't have enough resource: memory, requested: 900, used: 7500, capacity: 8000"
      quiet:
        - 'OOMKilled'

  - id: kubelet-device-unavailable
    title: >-
      The kubelet refused the pod: it could not allocate the devices or CPUs requested{% if error %}: {{ error }}{%
      endif %}
    severity: error
    shared: node
    kinds: [Pod]
    match:
      in: [event, status]
      regex: '(?i)allocate failed due to|TopologyAffinityError|SMTAlignmentError'
    replaces: [kubelet-rejected-pod]
    explanation: >-
      A device plugin had no healthy device to give, which is common just after a reboot, or the node's CPU and topology
      policies could not be met.
    remedy: >-
      Check the allocatable devices in `kubectl describe node {{ node }}` and the device plugin's pod, then delete the
      failed pod.
    examples:
      fires:
        - 'UnexpectedAdmissionError: Allocate failed due to no healthy devices present'
        - 'TopologyAffinityError: Resources cannot be allocated with Topology locality'
      quiet:
        - 'Successfully assigned team/web-1 to node-1'

  - id: kubelet-rejected-pod
    title: >-
      The kubelet refused to admit the pod{% if predicate %}: its {{ predicate }} check failed{% elif error %}: {{ error
      }}{% endif %}
    severity: error
    confidence: medium
    kinds: [Pod]
    match:
      in: [event, status]
      regex: '(?i)(?:pod was rejected: )?predicate (?P<predicate>\w+) failed|pod was rejected|UnexpectedAdmissionError|\bOutOfmemory$|\bOutOfcpu$'
    explanation: >-
      The kubelet repeats some scheduling checks before it runs a pod, and one failed. Labels or capacity changed since
      scheduling, or the scheduler was bypassed.
    remedy: >-
      Read the reason with `kubectl describe pod {{ name }} -n {{ namespace }}`, then delete the pod so that it is
      placed again.
    examples:
      fires:
        - 'Pod was rejected: Predicate NodeAffinity failed'
        - 'UnexpectedAdmissionError'
        - 'OutOfcpu'
      quiet:
        - 'java.lang.OutOfMemoryError: Java heap space'

  - id: sandbox-keeps-changing
    title: The pod's sandbox keeps dying and being recreated
    severity: warning
    role: symptom
    shared: node
    match:
      in: [event]
      regex: '(?i)pod sandbox changed, it will be killed'
      min_count: 3
    explanation: >-
      Something outside the application keeps stopping the pause container, or its network never comes up. When
      host-network pods restart with clean logs, suspect differing cgroup drivers.
    remedy: "On node {{ node }}, compare `containerd config dump | grep SystemdCgroup` with the kubelet's cgroupDriver."
    examples:
      fires:
        - line: 'SandboxChanged: Pod sandbox changed, it will be killed and re-created.'
          times: 3
      quiet:
        - 'Stopping container app'
