# The kubelet, the container runtime and the kernel, and pods that a node evicted or refused.
rules:
  - id: kubelet-swap-enabled
    title: The kubelet refuses to start because swap is on
    severity: critical
    match:
      in: [log]
      regex: '(?i)running with swap on is not supported'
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

  - id: kubelet-cgroup-v1
    title: The kubelet refuses to start on a host with cgroup v1
    severity: critical
    match:
      in: [log]
      regex: '(?i)not run on a host using cgroup v1'
    replaces: [apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: This kubelet requires cgroup v2 unless told otherwise.
    remedy: Boot with `systemd.unified_cgroup_hierarchy=1`, or set failCgroupV1 to false.
    examples:
      fires:
        - 'kubelet is configured to not run on a host using cgroup v1'
      quiet:
        - 'cgroup v1 support is in maintenance mode'

  - id: kubelet-config-unusable
    title: The kubelet cannot load its configuration file or flags
    severity: critical
    match:
      in: [log]
      regex: '(?i)failed to load kubelet config file|failed to parse kubelet flag|failed to validate kubelet (?:configuration|flags)'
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
      quiet:
        - 'Flag --address has been deprecated, This parameter should be set via the config file'

  - id: cgroup-driver-mismatch
    title: The kubelet and the container runtime use different cgroup drivers
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)expected cgroupsPath to be of format|is different from docker cgroup driver|cgroup manager received systemd slice|did not receive slice as parent'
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
      quiet:
        - 'Using cgroup driver setting received from the CRI runtime'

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

  - id: runtime-down
    title: The container runtime on the node is down
    severity: critical
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)container runtime is down|dial unix:? \S*(?:containerd\.sock|crio/crio\.sock|dockershim\.sock|cri-dockerd\.sock)|cannot connect to the Docker daemon at|validate service connection'
      unless: '(?i)permission denied|probe failed|container factory|factory\.go|unable to connect to (?:CRI-O|Docker|containerd)'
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
      quiet:
        - 'Registration of the crio container factory failed: dial unix /var/run/crio/crio.sock: connect: no such file or directory'
        - 'container runtime status check may not have completed yet'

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

  - id: kernel-filesystem-fault
    title: The node's kernel reports filesystem errors
    severity: critical
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)remounting filesystem read-only|EXT4-fs error|XFS \(\S+\): (?:corruption|metadata corruption|metadata I/O error|log I/O error)|\bFilesystemIsReadOnly'
    explains:
      - {rules: [runtime-hung, runtime-down, node-not-ready, volume-read-only], via: node}
    explanation: >-
      A filesystem on the node, or on a volume attached to it, is damaged or lost its device, and may now be read-only.
    remedy: >-
      Find what the device is with `lsblk`. If it is a pod's volume, check that the volume still exists and restart the
      pod. If it is the node's own disk, move the pods off before you check the disk and its filesystem.
    examples:
      fires:
        - 'EXT4-fs (sda1): Remounting filesystem read-only'
        - 'EXT4-fs error (device sda1): ext4_find_entry: reading directory lblock 0'
        - 'XFS (sdb): Metadata corruption detected'
      quiet:
        - 'FilesystemIsNotReadOnly: Filesystem is not read-only'

  - id: kernel-disk-errors
    title: "The node's kernel reports I/O errors on device {{ device or device2 }}"
    severity: error
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)Buffer I/O error on dev(?:ice)? (?P<device>[\w.-]*\w)|(?:I/O|medium) error, dev (?P<device2>[\w.-]*\w), sector'
      unless: '(?i)dev(?:ice)? (?:fd|sr|loop|nbd)\d'
    explains:
      - {rules: [runtime-hung, kernel-filesystem-fault, kernel-task-hung, etcd-slow-disk], via: node}
    explanation: >-
      Reads or writes to this block device failed. The disk is failing, or a network volume lost its connection.
    remedy: See what the device holds with `lsblk`, and check its health or its storage path.
    examples:
      fires:
        - 'Buffer I/O error on dev sdb, logical block 0, lost async page write'
        - 'blk_update_request: I/O error, dev sdb, sector 2048'
      quiet:
        - 'blk_update_request: I/O error, dev fd0, sector 0'

  - id: kernel-task-hung
    title: Tasks on the node are stuck in the kernel
    severity: error
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)blocked for more than \d+ seconds'
    explains:
      - {rules: [runtime-hung, node-not-ready], via: node}
    explanation: A process waited uninterruptibly for minutes, nearly always on a disk or a network filesystem.
    remedy: Read the stack under the message in `dmesg -T` to see which device or mount it waits for.
    examples:
      fires:
        - 'INFO: task containerd:901 blocked for more than 120 seconds.'
      quiet:
        - 'KernelHasNoDeadlock: kernel has no deadlock'

  - id: kernel-cpu-lockup
    title: A CPU on the node locked up
    severity: error
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)soft lockup - CPU|detected hard LOCKUP|self-detected stall on CPU'
    explains:
      - {rules: [runtime-hung, node-not-ready, node-silent], via: node}
    explanation: >-
      A CPU ran no other task for many seconds. On a virtual machine an overcommitted host is the usual reason;
      otherwise a kernel or driver bug.
    remedy: Read the stack in `dmesg -T`, and check steal time with `vmstat 5`.
    examples:
      fires:
        - 'watchdog: BUG: soft lockup - CPU#2 stuck for 23s!'
        - 'rcu: INFO: rcu_sched self-detected stall on CPU'
      quiet:
        - 'NMI watchdog: Enabled. Permanently consumes one hw-PMU counter.'

  - id: kernel-conntrack-full
    title: The node's connection tracking table is full, so it drops packets
    severity: error
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)conntrack: table full'
    explains:
      - {rules: [dns-timeout, connect-timeout], via: node}
    explanation: New connections are dropped at random until entries expire, which shows as scattered timeouts.
    remedy: >-
      Compare `sysctl net.netfilter.nf_conntrack_count net.netfilter.nf_conntrack_max`, then raise the limit or find
      what opens so many.
    examples:
      fires:
        - 'nf_conntrack: nf_conntrack: table full, dropping packet'
      quiet:
        - 'nf_conntrack version 0.5.0 (65536 buckets, 262144 max)'

  - id: kernel-neighbour-table-full
    title: The node's ARP (neighbour) table is full
    severity: error
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)neighbou?r table overflow'
    explains:
      - {rules: [dns-timeout, connect-timeout], via: node}
    explanation: The kernel cannot remember more neighbours, so packets to new addresses fail.
    remedy: Raise `net.ipv4.neigh.default.gc_thresh3` and the two thresholds below it.
    examples:
      fires:
        - 'neighbour: arp_cache: neighbor table overflow!'
      quiet:
        - 'IPv6: ADDRCONF(NETDEV_CHANGE): eth0: link becomes ready'

  - id: node-out-of-memory
    title: The node ran out of memory and the kernel killed processes
    severity: error
    confidence: medium
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)System OOM encountered|constraint=CONSTRAINT_NONE|\bout of memory: Kill(?:ed)? process'
      unless: '(?i)cgroup out of memory'
    replaces: [kernel-oom-kill]
    explains:
      - {rules: [oom-killed, node-silent, node-not-ready, runtime-hung], via: node}
    explanation: The whole machine was short of memory. The victim reads OOMKilled even if it was within its own limit.
    remedy: >-
      Compare limits with capacity in `kubectl describe node {{ node or name }}`. Bring requests closer to real use, and
      reserve memory for the system.
    examples:
      fires:
        - 'SystemOOM: System OOM encountered, victim process: java, pid: 4001'
        - 'oom-kill:constraint=CONSTRAINT_NONE,nodemask=(null),global_oom,task=java'
        - 'Out of memory: Killed process 4001 (java) total-vm:900000kB'
      quiet:
        - 'Memory cgroup out of memory: Killed process 4001 (java) total-vm:900000kB'

  - id: kernel-oom-kill
    title: "The kernel's OOM killer ended process {{ process }}"
    severity: warning
    role: symptom
    match:
      in: [log.node, event]
      regex: '(?i)killed process \d+ \((?P<process>[^)]+)\),? (?:UID \d+, )?total-vm'
    explanation: >-
      A memory cgroup or the whole node was out of memory. If the process was a child, its container may show no
      restart.
    remedy: Read the lines before it in `dmesg -T`, which name the cgroup and so the pod.
    examples:
      fires:
        - 'Memory cgroup out of memory: Killed process 4001 (java) total-vm:900000kB'
      quiet:
        - 'Killed process group 4001'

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
    title: "The kubelet refused the pod: it could not allocate the devices or CPUs requested"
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
    title: "The kubelet refused to admit the pod{% if predicate %}: its {{ predicate }} check failed{% endif %}"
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

  - id: threads-exhausted
    title: No more processes or threads can be created
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)failed to create new OS thread|unable to create (?:new )?native thread|fork: retry: |pthread_create failed: Resource temporarily unavailable|fork/exec \S+ resource temporarily unavailable|can''t start new thread|NodeHasInsufficientPID'
    replaces: [heap-exhausted]
    explanation: >-
      The pod's PID limit, the user's process limit or the node's pid_max is reached, usually through a leak of threads
      or zombies.
    remedy: >-
      Count threads with `ps -eo nlwp,pid,comm --sort=-nlwp` on the node, and compare with podPidsLimit and
      kernel.pid_max.
    examples:
      fires:
        - 'runtime: failed to create new OS thread (have 12 already; errno=11)'
        - 'java.lang.OutOfMemoryError: unable to create native thread'
        - 'sh: fork: retry: Resource temporarily unavailable'
        - 'Node node-1 status is now: NodeHasInsufficientPID'
      quiet:
        - 'Node node-1 status is now: NodeHasSufficientPID'

  - id: inotify-exhausted
    title: The node's inotify limit is reached
    severity: error
    shared: node
    match:
      in: [log, event, status]
      regex: '(?i)(?:inotify|fsnotify|watcher|failed complete).*too many open files|inotify_add_watch.*no space left on device|limit \(\d+\) on the number of inotify|inotify (?:watch|instance) limit reached|system limit for number of file watchers reached'
    replaces: [open-files-exhausted, volume-full]
    explanation: >-
      Inotify instances and watches are counted for each user across the whole node. The error speaks of open files or
      disk space, but neither is short.
    remedy: >-
      On the node, run `sysctl -w fs.inotify.max_user_instances=8192 fs.inotify.max_user_watches=524288`, and make it
      permanent.
    examples:
      fires:
        - 'failed to create fsnotify watcher: too many open files'
        - '"command failed" err="failed complete: too many open files"'
        - 'inotify_add_watch /sys/fs/cgroup/cpu: no space left on device'
        - 'The configured user limit (128) on the number of inotify instances has been reached'
        - 'ENOSPC: System limit for number of file watchers reached'
      quiet:
        - 'accept tcp [::]:80: accept4: too many open files'

  - id: open-files-exhausted
    title: The process has reached a limit on open files
    severity: error
    confidence: medium
    match:
      in: [log]
      regex: '(?i)too many open files'
    explanation: >-
      The process holds as many descriptors as it may, from load or a leak. Right at start, the node's inotify instance
      limit gives the same error.
    remedy: Compare `ls /proc/PID/fd | wc -l` with /proc/PID/limits, and check fs.inotify.max_user_instances.
    examples:
      fires:
        - 'accept tcp [::]:80: accept4: too many open files'
      quiet:
        - 'max open files: 1048576'

  - id: sandbox-keeps-changing
    title: The pod's sandbox keeps dying and being recreated
    severity: warning
    role: symptom
    shared: node
    match:
      in: [event]
      regex: '(?i)pod sandbox changed, it will be killed'
      min_count: 5
    explanation: >-
      Something outside the application keeps stopping the pause container, or its network never comes up. When
      host-network pods restart with clean logs, suspect differing cgroup drivers.
    remedy: "On node {{ node }}, compare `containerd config dump | grep SystemdCgroup` with the kubelet's cgroupDriver."
    examples:
      fires:
        - 'SandboxChanged: Pod sandbox changed, it will be killed and re-created.'
      quiet:
        - 'Stopping container app'
