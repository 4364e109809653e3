# Provisioning, attaching, mounting and using volumes.
rules:
  - id: storage-class-missing
    title: "StorageClass {{ storage_class }} does not exist"
    severity: error
    blames: "StorageClass/{{ storage_class }}"
    match:
      in: [event, status]
      regex: '(?i)storageclass(?:es)?\.storage\.k8s\.io \\*"(?P<storage_class>[\w.-]*\w)\\*" not found'
    explanation: The claim names a class that the cluster lacks, so nothing provisions a volume for it.
    remedy: >-
      Compare the name with `kubectl get storageclasses`. Create the class, or recreate the claim with one that exists.
    examples:
      fires:
        - 'ProvisioningFailed: storageclass.storage.k8s.io "premium" not found'
      quiet:
        - 'waiting for first consumer to be created before binding'

  - id: volume-provisioning-denied
    title: The storage backend denies the provisioner permission to create the volume
    severity: error
    match:
      in: [event, status]
      regex: '(?i)failed to provision volume.*(?:UnauthorizedOperation|AccessDenied|AuthorizationFailed|PermissionDenied|not authorized to perform|NoCredentialProviders|failed to refresh cached credentials|no EC2 IMDS role|could not get credentials)'
    replaces: [volume-provisioning-failed, volume-provisioner-silent]
    explanation: >-
      The provisioner's identity at the cloud or storage provider is missing or lacks rights. Kubernetes RBAC plays no
      part.
    remedy: >-
      Grant the action that the message names to the driver's IAM role or account.
    examples:
      fires:
        - 'failed to provision volume with StorageClass "standard": could not create volume: UnauthorizedOperation'
      quiet:
        - 'Successfully provisioned volume pvc-1'

  - id: volume-provisioning-capacity
    title: The storage backend has no quota or capacity left for the volume
    severity: error
    match:
      in: [event, status]
      regex: '(?i)failed to provision volume.*(?:QUOTA_?EXCEEDED|quota \S+ exceeded|exceeding approved|LimitExceeded|insufficient (?:capacity|storage|free space)|not enough (?:free )?space|no enough space)'
      unless: '(?i)RequestLimitExceeded'
    replaces: [volume-provisioning-failed, volume-provisioner-silent]
    explanation: The provider refused to create the disk because an account limit or the storage pool is used up.
    remedy: >-
      Raise the limit that the message names at the storage provider, or ask for a smaller volume.
    examples:
      fires:
        - 'failed to provision volume with StorageClass "standard": googleapi: Error 403: QUOTA_EXCEEDED'
      quiet:
        - 'Successfully provisioned volume pvc-1'

  - id: volume-provisioning-failed
    title: >-
      The provisioner {% if storage_class %}of StorageClass {{ storage_class }} {% endif %}fails to create the volume
    severity: error
    match:
      in: [event, status]
      regex: '(?i)failed to provision volume(?: with StorageClass \\*"(?P<storage_class>[\w.-]*\w))?'
    replaces: [volume-provisioner-silent]
    explanation: >-
      The provisioner took the claim and returned an error. The end of the message comes from the storage backend.
    remedy: >-
      Act on the backend's error at the end of the message. Check the class's parameters, and the log of the driver's
      controller.
    examples:
      fires:
        - 'failed to provision volume with StorageClass "standard": rpc error: code = InvalidArgument desc = access mode not supported'
      quiet:
        - 'External provisioner is provisioning volume for claim "team/data"'

  - id: volume-provisioner-silent
    title: "External provisioner {% if provisioner %}{{ provisioner }} {% endif %}has not created the volume"
    severity: error
    confidence: medium
    match:
      in: [event, status]
      regex: '(?i)waiting for a volume to be created,? either by (?:the )?external provisioner(?: \\*["''](?P<provisioner>[\w./-]+))?'
      min_count: 3
    explanation: >-
      The claim was handed to a provisioner that has not acted on it. After more than a minute or so, that driver is
      probably not installed or not running.
    remedy: >-
      Install {{ provisioner or 'the provisioner' }} or mend its controller pod. If the name is wrong, create the
      StorageClass and the claim again.
    examples:
      fires:
        - 'waiting for a volume to be created, either by external provisioner "disk.example.com" or manually created by system administrator'
        - "Waiting for a volume to be created either by the external provisioner 'disk.example.com' or manually by the system administrator."
      quiet:
        - 'waiting for first consumer to be created before binding'

  - id: volume-binding-timed-out
    title: The scheduler gave up waiting for the pod's volume to be provisioned
    severity: error
    role: symptom
    match:
      in: [event, status]
      regex: '(?i)running PreBind plugin \\*"VolumeBinding'
    explanation: A node was chosen, but the claim was not bound in time. The reason is in the claim's events.
    remedy: >-
      Mend the provisioning of the pod's claims. The scheduler then tries again by itself.
    examples:
      fires:
        - 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'
      quiet:
        - 'Successfully assigned team/web-1 to node-1'

  - id: volume-attached-elsewhere
    title: "ReadWriteOnce volume {% if volume %}{{ volume }} {% endif %}is still attached to another node"
    severity: error
    match:
      in: [event, status]
      regex: '(?i)(?:Multi-Attach error|waiting for detach) for volume \\*"(?P<volume>[\w.-]*\w)|Multi-Attach error|already exclusively attached to one node'
    replaces: [volume-attach-failed]
    explanation: >-
      The volume can be attached to one node at a time. Either the old pod of a rolling update still uses it, or its
      last node died without releasing it.
    remedy: >-
      Find the holder with `kubectl get volumeattachments`. Use the Recreate strategy for a Deployment with such a
      volume.
    examples:
      fires:
        - 'Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) web-0'
        - "Volume is already exclusively attached to one node and can't be attached to another"
        - 'Waiting for detach for volume "pvc-1" Volume is already used by pod(s) web-0'
      quiet:
        - 'AttachVolume.Attach succeeded for volume "pvc-1"'

  - id: volume-driver-missing
    title: "CSI driver {{ driver or driver2 }} is not registered on the node"
    severity: error
    needs: csi-driver
    shared: node
    match:
      in: [event, status]
      regex: '(?i)driver name (?P<driver>\S+) not found in the list of registered CSI drivers|does not contain driver (?P<driver2>[\w.-]*\w)'
    replaces: [volume-attach-failed, volume-mount-failed]
    explanation: >-
      The driver's node plugin has not registered with this kubelet. That is normal for a moment after a node starts;
      otherwise its pod is absent or failing there.
    remedy: "Check `kubectl get csinode {{ node }} -o yaml`, and the driver's DaemonSet with its tolerations."
    examples:
      fires:
        - 'driver name disk.example.com not found in the list of registered CSI drivers'
        - 'AttachVolume.Attach failed for volume "pvc-1" : CSINode node-1 does not contain driver disk.example.com'
      quiet:
        - 'AttachVolume.Attach succeeded for volume "pvc-1"'

  - id: volume-attach-failed
    title: "Volume {% if volume %}{{ volume }} {% endif %}cannot be attached to the node"
    severity: error
    match:
      in: [event, status]
      regex: '(?i)AttachVolume\.Attach failed(?: for volume \\*"(?P<volume>[\w.-]*\w))?|timed out waiting for external-attacher'
    explanation: >-
      The storage driver did not attach the disk. It may have been deleted, be in another zone or be held by another
      machine, or the driver's controller may be down.
    remedy: Read the error in `kubectl describe volumeattachments` and in the driver's controller log.
    examples:
      fires:
        - 'AttachVolume.Attach failed for volume "pvc-1" : timed out waiting for external-attacher of disk.example.com CSI driver'
      quiet:
        - 'AttachVolume.Attach succeeded for volume "pvc-1"'

  - id: volume-host-path-missing
    title: "hostPath {% if path %}{{ path }} {% endif %}is absent from the node or of the wrong type"
    severity: error
    match:
      in: [event, status]
      regex: '(?i)hostPath type check failed(?:: (?P<path>/\S*))?'
    replaces: [volume-mount-failed]
    explanation: The volume's type says what must already be at that path on the node, and it is not there.
    remedy: "Check `ls -ld {{ path }}` on node {{ node }}, then create it or use the type DirectoryOrCreate."
    examples:
      fires:
        - 'MountVolume.SetUp failed for volume "data" : hostPath type check failed: /srv/data is not a directory'
      quiet:
        - 'MountVolume.SetUp succeeded for volume "data"'

  - id: volume-mount-helper-missing
    title: The node lacks the mount helper for this filesystem, such as mount.nfs
    severity: error
    shared: node
    match:
      in: [event, status]
      regex: '(?i)you might need a /sbin/mount\.|unknown filesystem type ''(?:nfs4?|cifs|glusterfs|ceph)''|mount program didn''t pass remote address'
    replaces: [volume-mount-failed, volume-filesystem-damaged]
    explanation: >-
      Network filesystems are mounted by a helper program on the node. The words "bad option" in the message are only
      mount's guess.
    remedy: >-
      Install the client on every node, for NFS with `apt install nfs-common` or `dnf install nfs-utils`, for SMB with
      cifs-utils.
    examples:
      fires:
        - 'mount: /mnt/x: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.'
        - "mount: unknown filesystem type 'glusterfs'"
        - "mount: /mnt/x: fsconfig() failed: NFS: mount program didn't pass remote address."
      quiet:
        - 'mount.nfs: Connection timed out'

  - id: volume-nfs-denied
    title: The NFS server denies the node access to the export
    severity: error
    match:
      in: [event, status]
      regex: '(?i)access denied by server'
    replaces: [volume-mount-failed]
    explanation: >-
      The server answered, but does not export this path to the node's address. Some servers say the same of a path that
      does not exist.
    remedy: "Compare `showmount -e SERVER` with the volume's path and the address of node {{ node }}."
    examples:
      fires:
        - 'mount.nfs: access denied by server while mounting 192.0.2.20:/exports/a'
      quiet:
        - 'mount.nfs: Connection timed out'

  - id: volume-nfs-path-missing
    title: The exported path does not exist on the NFS server
    severity: error
    match:
      in: [event, status]
      regex: '(?i)reason given by server: No such file or directory'
    replaces: [volume-mount-failed]
    explanation: The server has no such directory. Under NFSv4 the path is relative to the export root.
    remedy: Compare the volume's path with `showmount -e SERVER`.
    examples:
      fires:
        - 'mount.nfs: mounting 192.0.2.20:/exports/a failed, reason given by server: No such file or directory'
      quiet:
        - 'mount.nfs: Connection timed out'

  - id: volume-nfs-unreachable
    title: The node cannot reach the NFS server
    severity: error
    match:
      in: [event, status]
      regex: '(?i)mount\.nfs4?: (?:connection timed out|connection refused|no route to host|network is unreachable|failed to resolve server)'
    replaces: [volume-mount-failed, dns-*]
    explanation: >-
      The node got no connection to the server. Mounts use the node's network and resolver, so a Service name usually
      does not work as the address.
    remedy: "From node {{ node }}, try `nc -vz SERVER 2049`, and check firewalls on the way."
    examples:
      fires:
        - 'mount.nfs: Connection timed out'
        - 'mount.nfs: Failed to resolve server nfs.example.com: Name or service not known'
      quiet:
        - 'mount.nfs: access denied by server while mounting 192.0.2.20:/exports/a'

  - id: volume-stale-handle
    title: A network volume has a stale file handle
    severity: error
    match:
      in: [event, status, log.container]
      regex: '(?i)stale file handle|stale NFS file handle'
    replaces: [volume-mount-failed, mount-subpath-failed]
    explanation: >-
      The directory behind the mount was removed or exported anew on the server while the node had it mounted.
    remedy: "Check the export, then remount with `kubectl delete pod {{ name }} -n {{ namespace }}`."
    examples:
      fires:
        - 'open /data/index: stale file handle'
        - 'ls: /data: Stale NFS file handle'
      quiet:
        - 'open /data/index: no such file or directory'

  - id: volume-filesystem-damaged
    title: The volume's filesystem is damaged
    severity: error
    match:
      in: [event, status]
      regex: '(?i)''fsck'' found errors on device|UNEXPECTED INCONSISTENCY|structure needs cleaning|can''t read superblock'
    replaces: [volume-mount-failed]
    explanation: The filesystem has errors that the automatic check will not repair, often after an unclean detach.
    remedy: Snapshot the disk, then run `fsck` or `xfs_repair` on it while it is unmounted.
    examples:
      fires:
        - "'fsck' found errors on device /dev/sdb but could not correct them"
        - '/dev/sdb: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.'
        - 'mount(2) system call failed: Structure needs cleaning.'
      quiet:
        - 'MountVolume.MountDevice succeeded for volume "pvc-1"'

  - id: volume-ownership-slow
    title: Changing the owner of every file on the volume for fsGroup delays the start
    severity: warning
    match:
      in: [event, status]
      regex: '(?i)VolumePermissionChangeInProgress|setting volume ownership for'
    explanation: >-
      With fsGroup set, the kubelet walks the whole volume at each mount, which takes long when it holds many files.
    remedy: "Set `securityContext.fsGroupChangePolicy: OnRootMismatch` on the pod."
    examples:
      fires:
        - 'VolumePermissionChangeInProgress: Setting volume ownership for /var/lib/kubelet/pods/1/volumes/data is taking longer than expected'
      quiet:
        - 'MountVolume.SetUp succeeded for volume "data"'

  - id: volume-mount-failed
    title: "Volume {{ volume }} cannot be mounted"
    severity: error
    needs: csi-driver
    role: symptom
    match:
      in: [event, status]
      regex: '(?i)(?:MountVolume\.(?:SetUp|MountDevice|WaitForAttach|NewMounter initialization)|MapVolume\.\w+) failed for volume \\*"(?P<volume>[\w.-]*\w)'
      unless: '(?i)failed to sync \w+ cache|not registered|(?:secret|configmap|serviceaccount)s? \\*"[\w.-]+\\*" not found|non-existent (?:secret|config) key'
    explanation: The kubelet or the storage driver returned an error while mounting. The end of the message is theirs.
    remedy: >-
      Act on the error at the end of the message, and read the log of the driver's pod on node {{ node }}.
    examples:
      fires:
        - 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Internal desc = device not ready'
        - 'MapVolume.MapPodDevice failed for volume "pvc-1" : rpc error: code = Internal desc = device not ready'
      quiet:
        - 'MountVolume.SetUp failed for volume "token" : failed to sync configmap cache: timed out waiting for the condition'

  - id: volume-full
    title: "The container cannot write: no space is left on its volume or disk"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)no space left on device|disk quota exceeded'
      unless: '(?i)inotify|watch|/dev/shm|shared memory|cgroup|keyring|session key'
    explanation: A filesystem that the container writes to has run out of blocks or inodes.
    remedy: >-
      The path in the error tells which volume it is. If that is a claim, raise its spec.resources.requests.storage, which
      needs a class that allows expansion. Otherwise free space on the node, or raise the emptyDir's sizeLimit.
    examples:
      fires:
        - 'FATAL: could not write lock file "postmaster.pid": No space left on device'
        - 'write /data/segment: disk quota exceeded'
      quiet:
        - 'inotify_add_watch /etc/app: no space left on device'

  - id: volume-read-only
    title: The container tries to write to a read-only filesystem
    severity: error
    match:
      in: [log.container]
      regex: '(?i)read-only file system'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} |\binfo\b|/proc/|/sys/|sysctl'
    explanation: >-
      The path is on a read-only root filesystem, a ConfigMap or Secret mount, or a volume that was remounted read-only
      after errors.
    remedy: >-
      Mount a writable volume such as an emptyDir there. If a volume that should be writable has turned read-only, check
      its disk for errors.
    examples:
      fires:
        - "mkdir: cannot create directory '/var/cache/app': Read-only file system"
      quiet:
        - 'WARNING: cannot save history: Read-only file system'

  - id: volume-permission-denied
    title: >-
      Permission denied: the container's user cannot open or write {{ path or path2 or path3 or path4 or 'its files' }}
    severity: error
    match:
      in: [log.container]
      regex: '(?i)\b(?:open|mkdir|stat|write|create|chmod|chown|remove) (?P<path>[./][^\s:]*): permission denied|permission denied(?:: |, \w+ )\\*["''](?P<path2>[./][^"''\\]*)|AccessDeniedException: (?P<path3>/[^\s"\\]*)|FileNotFoundException: (?P<path4>/\S*) \(Permission denied|\b(?:can''t|cannot|can not|could not|couldn''t|unable to|failed(?: to)?|error) (?:open|creat|writ|access|touch|mkdir|read|chang|mak|lock)\w*\b.*permission denied|(?:mkdir|open)\(\) .*failed \(13: Permission denied|(?:chown|chmod|changing ownership|chang\w+ permissions).*operation not permitted|data directory .* has (?:wrong ownership|invalid permissions)|GF_PATHS_DATA=\S+ is not writable'
      unless: '(?i)\b(?:warn|warning|debug)\b|^W\d{4} |\bbind\b|listen|socket|dial |publickey|permission denied (?:for|to|on) |rpc error|code: 403|secret|/proc/|/sys/'
    explanation: >-
      The user that the container runs as has no rights to this path. A new volume belongs to root unless the pod sets
      fsGroup, and hostPath and NFS volumes ignore fsGroup.
    remedy: >-
      Set fsGroup or runAsUser in the pod's securityContext to match the owner of the files.
    examples:
      fires:
        - 'open /data/queries.active: permission denied'
        - "PermissionError: [Errno 13] Permission denied: '/data/cache'"
        - "Error: EACCES: permission denied, mkdir '/data/cache'"
        - 'java.nio.file.AccessDeniedException: /data/nodes'
        - 'java.io.FileNotFoundException: /data/app.log (Permission denied)'
        - "mkdir: cannot create directory '/data/db': Permission denied"
        - "Can't open the append-only file: Permission denied"
        - 'nginx: [emerg] mkdir() "/var/cache/nginx/temp" failed (13: Permission denied)'
        - "chown: changing ownership of '/data': Operation not permitted"
        - 'FATAL: data directory "/data/pg" has wrong ownership'
        - "GF_PATHS_DATA='/var/lib/grafana' is not writable."
      quiet:
        - 'listen tcp :80: bind: permission denied'
        - 'ERROR: could not read rows: permission denied for table orders'
