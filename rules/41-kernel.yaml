# What a node's kernel reports: crashes, failing hardware, and limits that are reached.
rules:
  - id: kernel-machine-check
    title: The node's hardware reported an error that it could not correct
    severity: critical
    match:
      in: [log.node, event, status]
      regex: '(?i)uncorrected hardware memory error|Memory failure: 0x[0-9a-f]+: recovery action|Machine Check Exception: |Hardware Error\]: .*event severity: fatal|EDAC MC\d+: \d+ UE |not syncing: Fatal (?:local )?machine check'
    replaces: [kernel-panic]
    explains:
      - {rules: [node-silent, node-not-ready, node-rebooted, runtime-hung], via: node}
    explanation: >-
      A machine check comes from the memory, a CPU or a bus. The kernel kills what used the damaged data, or halts.
    remedy: Drain the node. Find the part with `ras-mc-ctl --errors` or the BMC's event log, or replace the instance.
    examples:
      fires:
        - 'mce: Uncorrected hardware memory error in user-access at 1a2b3c00'
        - 'Memory failure: 0x1a2b3: recovery action for dirty LRU page: Recovered'
        - 'mce: [Hardware Error]: CPU 4: Machine Check Exception: 5 Bank 1: bd80000000100134'
        - '{1}[Hardware Error]: event severity: fatal'
        - 'EDAC MC0: 1 UE memory read error on DIMM_A1'
        - 'Kernel panic - not syncing: Fatal machine check'
      quiet:
        - '{1}[Hardware Error]: event severity: corrected'
        - 'EDAC MC0: 1 CE memory read error on DIMM_A1'

  - id: kernel-panic
    title: "The node's kernel panicked: {{ why }}"
    severity: critical
    match:
      in: [log.node, event, status]
      regex: '(?i)Kernel panic - not syncing: (?P<why>[^\\"!]{1,80})'
    explains:
      - {rules: [node-silent, node-not-ready, node-rebooted, runtime-hung], via: node}
    explanation: >-
      The kernel halted, and everything on the node stopped at once. The lines before the panic say what led to it.
    remedy: >-
      Read the console log or the dump in /var/crash, and look up the top of the call trace for this kernel version.
    examples:
      fires:
        - 'Kernel panic - not syncing: Fatal exception in interrupt'
      quiet:
        - 'Command line: root=/dev/sda1 panic=10'

  - id: kernel-oops
    title: "The node's kernel hit a bug{% if fault or place %}: {{ fault or place }}{% endif %}"
    severity: critical
    match:
      in: [log.node, event, status]
      regex: '(?i)(?:BUG: |Unable to handle )(?P<fault>kernel NULL pointer dereference|unable to handle (?:page fault|kernel paging request|kernel NULL pointer)|kernel paging request|scheduling while atomic|Bad page (?:state|map))|kernel BUG at (?P<place>[\w./-]+:\d+)|general protection fault[,:].* \[#\d+\]|Internal error: Oops|\bKernelOops: '
    replaces: [kernel-panic]
    explains:
      - {rules: [node-silent, node-not-ready, node-rebooted, runtime-hung, kernel-task-hung], via: node}
    explanation: >-
      Kernel or driver code failed. The node may run on with locks held for good, so that processes hang later.
    remedy: Drain and reboot the node. The RIP line and the call trace in `dmesg -T` name the module to update.
    examples:
      fires:
        - 'BUG: kernel NULL pointer dereference, address: 0000000000000008'
        - 'BUG: unable to handle page fault for address: ffff9a0000001000'
        - 'Unable to handle kernel paging request at virtual address ffff000000001000'
        - 'kernel BUG at mm/slub.c:300!'
        - 'general protection fault, probably for non-canonical address 0xdead000000000100: 0000 [#1] SMP'
        - 'Internal error: Oops: 96000004 [#1] SMP'
        - 'KernelOops: divide error: 0000 [#1] SMP'
      quiet:
        - 'traps: app[4001] general protection fault ip:55d0 sp:7ffc error:0 in app'

  - id: kernel-filesystem-fault
    title: The node's kernel reports filesystem errors
    severity: critical
    on_healthy: true
    match:
      in: [log.node, event, status]
      regex: '(?i)remounting filesystem read-only|EXT4-fs error|XFS \(\S+\): (?:corruption|metadata corruption|metadata I/O error|log I/O error)|\bFilesystemIsReadOnly|filesystem has been shut down due to log error|BTRFS \w+ \(device [^)]+\): forced readonly'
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
        - 'XFS (sdb): Filesystem has been shut down due to log error (0x2).'
        - 'BTRFS info (device sda2): forced readonly'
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

  - id: kernel-nvme-timeout
    title: "NVMe device {{ device }} on the node stopped answering"
    severity: error
    match:
      in: [log.node, event, status]
      regex: '(?i)nvme (?P<device>nvme\d+): (?:controller is down; will reset|I/O .*timeout, (?:reset controller|aborting|disable controller)|Device not ready; aborting)'
    explains:
      - {rules: [runtime-hung, node-not-ready, kernel-task-hung, kernel-disk-errors, etcd-slow-disk], via: node}
    explanation: >-
      Requests went unanswered until the driver gave up on them. The disk is failing or, in a cloud, the volume is
      stalled or throttled.
    remedy: "Check `nvme smart-log /dev/{{ device }}`, or the volume's status and throughput limits at the provider."
    examples:
      fires:
        - 'nvme nvme0: controller is down; will reset: CSTS=0xffffffff'
        - 'nvme nvme1: I/O 12 QID 2 timeout, aborting'
        - 'nvme nvme0: Device not ready; aborting reset, CSTS=0x1'
      quiet:
        - 'nvme nvme0: Shutdown timeout set to 8 seconds'

  - id: kernel-nfs-silent
    title: "The NFS server {{ server }} has left the node without an answer for over five minutes"
    severity: warning
    on_healthy: true
    sequence:
      by: node
      within: 5m
      steps:
        - {in: [log.node], regex: 'nfs: server (?P<server>\S+) not responding, still trying'}
        - {in: [log.node], regex: 'nfs: server (?P<server>\S+) OK', absent: true}
    explains:
      - {rules: [kernel-task-hung], via: object}
    explanation: >-
      A busy server makes the kernel say this and then "OK" within seconds. Here no "OK" followed. Every process that
      touches a hard mount of that server waits and cannot be killed, so its pods hang and cannot be deleted.
    remedy: From the node, run `rpcinfo -t {{ server }} nfs`, and check the server and the firewall on port 2049.
    examples:
      fires:
        - dump: |
            Mar 04 10:00:00 node-1 kernel: nfs: server files-1 not responding, still trying
            Mar 04 10:00:20 node-1 kernel: nfs: server files-2 OK
            Mar 04 10:06:00 node-1 kernel: INFO: task postgres:812 blocked for more than 120 seconds.
          leads: kernel-nfs-silent
      quiet:
        - dump: |
            2026-03-04T10:00:00+0000 node-1 kernel: nfs: server files-1 not responding, still trying
            2026-03-04T10:00:20+0000 node-1 kernel: nfs: server files-1 OK
            2026-03-04T10:06:00+0000 node-1 systemd[1]: Started Session 4 of user core.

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

  - id: kernel-rcu-stall
    title: The node's CPUs stalled for many seconds (RCU stall)
    severity: error
    match:
      in: [log.node, event, status]
      regex: '(?i)detected (?:expedited )?stalls on CPUs|kthread starved for \d+ jiffies|BUG: workqueue lockup'
    explains:
      - {rules: [runtime-hung, node-not-ready, node-silent], via: node}
    explanation: >-
      The kernel's own housekeeping got no CPU time. A paused or starved virtual machine, a real-time task or a driver
      does this.
    remedy: Read the stacks in `dmesg -T`, and check the hypervisor for steal time, snapshots and migrations.
    examples:
      fires:
        - 'rcu: INFO: rcu_sched detected stalls on CPUs/tasks:'
        - 'rcu: rcu_preempt kthread starved for 15002 jiffies!'
        - 'BUG: workqueue lockup - pool cpus=1 node=0 flags=0x0 nice=0 stuck for 54s!'
      quiet:
        - 'rcu: Hierarchical RCU implementation.'

  - id: kernel-nic-hung
    title: A network card of the node stopped sending
    severity: error
    match:
      in: [log.node, event, status]
      regex: '(?i)NETDEV WATCHDOG: .*transmit queue \d+ timed out|Detected (?:Hardware|Tx) Unit Hang'
    explains:
      - {rules: [node-silent, node-not-ready, connect-timeout], via: node}
    explanation: The card's transmit queue stood still, so the driver resets it. The node is cut off meanwhile.
    remedy: Update the driver and firmware. Turning offloads off with `ethtool -K DEVICE tso off gso off` often helps.
    examples:
      fires:
        - 'NETDEV WATCHDOG: eth0 (virtio_net): transmit queue 0 timed out'
        - 'e1000e 0000:00:1f.6 eno1: Detected Hardware Unit Hang:'
      quiet:
        - 'eth0: NIC Link is Up 1000 Mbps Full Duplex'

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

  - id: kernel-tcp-memory
    title: The node's TCP buffers have reached their memory limit
    severity: error
    match:
      in: [log.node, event, status]
      regex: '(?i)out of memory -- consider tuning tcp_mem'
    explains:
      - {rules: [connect-timeout], via: node}
    explanation: >-
      All sockets together hold as much as net.ipv4.tcp_mem allows, so connections stall. Often one process does not
      read or close its sockets.
    remedy: Find the sockets with long queues in `ss -tmp`, and restart their owner or raise the limit.
    examples:
      fires:
        - 'TCP: out of memory -- consider tuning tcp_mem'
      quiet:
        - 'TCP: Hash tables configured (established 65536 bind 65536)'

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
    title: "The kernel's OOM killer ended {% if process %}process {{ process }}{% else %}a process at the memory limit of its cgroup{% endif %}"
    severity: warning
    role: symptom
    match:
      in: [log.node, event]
      regex: '(?i)killed process \d+ \((?P<process>[^)]+)\),? (?:UID \d+, )?total-vm|killed as a result of limit of /'
    explanation: >-
      A memory cgroup or the whole node was out of memory. If the process was a child, its container may show no
      restart.
    remedy: Read the lines before it in `dmesg -T`, which name the cgroup and so the pod.
    examples:
      fires:
        - 'Task in /kubepods/pod1/a killed as a result of limit of /kubepods/pod1'
        - 'Memory cgroup out of memory: Killed process 4001 (java) total-vm:900000kB'
      quiet:
        - 'Killed process group 4001'

  - id: threads-exhausted
    title: No more processes or threads can be created
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)failed to create new OS thread|unable to create (?:new )?native thread|fork: retry: |pthread_create failed: Resource temporarily unavailable|fork/exec \S+ resource temporarily unavailable|can''t start new thread|NodeHasInsufficientPID|fork rejected by pids controller'
      # An invalid argument, as under emulation of another processor. A limit gives errno 11.
      unless: 'errno=22\b'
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
        - 'cgroup: fork rejected by pids controller in /kubepods.slice/pod1'
      quiet:
        - 'Node node-1 status is now: NodeHasSufficientPID'

  - id: inotify-exhausted
    title: The node's inotify limit is reached
    severity: error
    shared: node
    match:
      in: [log, event, status]
      regex: '(?i)(?:inotify|fsnotify|watcher|failed complete).*too many open files|inotify_add_watch.*no space left on device|limit \(\d+\) on the number of inotify|inotify (?:watch|instance) limit reached|system limit for number of file watchers reached|failed to allocate directory watch: too many open files'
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
        - 'Failed to allocate directory watch: Too many open files'
      quiet:
        - 'accept tcp [::]:80: accept4: too many open files'

  - id: kernel-file-table-full
    title: The node as a whole has reached its limit on open files
    severity: error
    shared: node
    match:
      in: [log, event, status]
      regex: '(?i)VFS: file-max limit \d+ reached|too many open files in system'
    replaces: [open-files-exhausted, inotify-exhausted]
    explanation: All processes together hold fs.file-max descriptors, so any of them may fail to open another.
    remedy: Compare `sysctl fs.file-nr` with the largest counts under /proc/*/fd, and restart what leaks them.
    examples:
      fires:
        - 'VFS: file-max limit 800000 reached'
        - 'open /etc/hosts: too many open files in system'
      quiet:
        - 'accept4: too many open files'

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
