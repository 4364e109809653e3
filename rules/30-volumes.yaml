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
    title: "The storage backend denies the provisioner permission to create the volume: {{ error }}"
    severity: error
    match:
      in: [event, status]
      regex: '(?i)failed to provision volume.*(?:UnauthorizedOperation|AccessDenied|AuthorizationFailed|PermissionDenied|not authorized to perform|insufficient authentication scopes|Required \S+ permission for)'
    replaces: [volume-provisioning-failed, volume-provisioner-silent]
    explanation: >-
      The provisioner's identity at the cloud or storage provider lacks rights. Kubernetes RBAC plays no
      part.
    remedy: >-
      Grant the action that the message names to the driver's IAM role or account.
    examples:
      fires:
        - 'failed to provision volume with StorageClass "standard": could not create volume: UnauthorizedOperation'
        - 'failed to provision volume with StorageClass "standard": googleapi: Error 403: Request had insufficient authentication scopes.'
      quiet:
        - 'Successfully provisioned volume pvc-1'

  - id: volume-provisioning-capacity
    title: "The storage backend has no quota or capacity left for the volume: {{ error }}"
    severity: error
    match:
      in: [event, status]
      regex: '(?i)failed to provision volume.*(?:QUOTA_?EXCEEDED|quota \S+ exceeded|exceeding approved|LimitExceeded|insufficient (?:capacity|storage|free space)|not enough (?:free )?space|no enough space|out of space|no space left on device)'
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
      The provisioner {% if storage_class %}of StorageClass {{ storage_class }} {% endif %}fails to create the volume{%
      if error %}: {{ error }}{% endif %}
    severity: error
    match:
      in: [event, status]
      regex: '(?i)failed to provision volume(?: with StorageClass \\*"(?P<storage_class>[\w.-]*\w))?|^ProvisioningFailed: rpc error:'
    replaces: [volume-provisioner-silent]
    explanation: >-
      The provisioner took the claim and returned an error. The end of the message comes from the storage backend.
    remedy: >-
      Act on the backend's error at the end of the message. Check the class's parameters, and the log of the driver's
      controller.
    examples:
      fires:
        - 'ProvisioningFailed: rpc error: code = Internal desc = the pool is offline'
        - 'failed to provision volume with StorageClass "standard": rpc error: code = InvalidArgument desc = access mode not supported'
      quiet:
        - 'External provisioner is provisioning volume for claim "team/data"'

  - id: volume-provisioner-silent
    title: "External provisioner {% if provisioner %}{{ provisioner }} {% endif %}has not created the volume"
    severity: error
    confidence: medium
    role: symptom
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
        - line: 'waiting for a volume to be created, either by external provisioner "disk.example.com" or manually created by system administrator'
          times: 3
        - line: "Waiting for a volume to be created either by the external provisioner 'disk.example.com' or manually by the system administrator."
          times: 3
      quiet:
        - 'waiting for first consumer to be created before binding'

  - id: volume-binding-timed-out
    title: The scheduler gave up waiting for the pod's volume to be provisioned
    severity: error
    role: symptom
    match:
      in: [event, status]
      regex: '(?i)running PreBind plugin \\*"VolumeBinding|Failed to bind volumes: timed out'
    explanation: A node was chosen, but the claim was not bound in time. The reason is in the claim's events.
    remedy: >-
      Mend the provisioning of the pod's claims. The scheduler then tries again by itself.
    examples:
      fires:
        - 'FailedScheduling: Failed to bind volumes: timed out waiting for the condition'
        - 'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'
      quiet:
        - 'Successfully assigned team/web-1 to node-1'

  - id: volume-attached-elsewhere
    title: "ReadWriteOnce volume {% if volume %}{{ volume }} {% endif %}is still attached to another node"
    severity: error
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)(?:Multi-Attach error|waiting for detach) for volume \\*"(?P<volume>[\w.-]*\w)|Multi-Attach error|already exclusively attached to one node|VolumeInUse: \S+ is already attached to an instance|disk resource \S+ is already being used by|disk\S* (?:is )?already attached to node\S*,? could not be attached to'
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
        - 'AttachVolume.Attach failed for volume "pvc-1" : api error VolumeInUse: vol-0a1b is already attached to an instance'
        - "The disk resource 'projects/p/zones/z/disks/pvc-1' is already being used by 'projects/p/zones/z/instances/node-2'"
        - 'disk(/disks/pvc-1) already attached to node(/virtualMachines/2), could not be attached to node(node-1)'
      quiet:
        - 'AttachVolume.Attach succeeded for volume "pvc-1"'

  - id: volume-driver-missing
    title: "CSI driver {{ driver or driver2 }} is not registered on the node"
    severity: error
    needs: csi-driver
    shared: node
    match:
      in: [event, status, log.node.alone]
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
    title: >-
      Volume {% if volume %}{{ volume }} {% endif %}cannot be attached to the node{% if error %}: {{ error }}{% endif %}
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
      in: [event, status, log.node.alone]
      regex: '(?i)hostPath type check failed(?:: (?P<path>/\S*))?'
    replaces: [volume-mount-failed]
    explanation: The volume's type says what must already be at that path on the node, and it is not there.
    remedy: "Check `ls -ld {{ path }}` on node {{ node }}, then create it or use the type DirectoryOrCreate."
    examples:
      fires:
        - 'MountVolume.SetUp failed for volume "data" : hostPath type check failed: /srv/data is not a directory'
      quiet:
        - 'MountVolume.SetUp succeeded for volume "data"'

  - id: volume-local-path-missing
    title: "The local volume's path {{ path }} does not exist on its node"
    severity: error
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)NewMounter initialization failed for volume \S+ : path \\*"(?P<path>[^"\\]+)\\*" does not exist'
    replaces: [volume-mount-failed]
    explanation: >-
      A local PersistentVolume does not create its directory. It was never made, its disk is not mounted, or a kubelet
      in a container cannot see it.
    remedy: "Create or mount {{ path }} on the node that the volume's node affinity names."
    examples:
      fires:
        - 'MountVolume.NewMounter initialization failed for volume "pv-1" : path "/mnt/disks/a" does not exist'
      quiet:
        - 'MountVolume.SetUp succeeded for volume "pv-1"'

  - id: volume-propagation-unshared
    title: "Mount propagation needs {{ mount }} to be a shared mount on the node"
    severity: error
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)is mounted on \\*"?(?P<mount>/[^\s"\\]*)\\*"? but it is not a shared (?:or slave )?mount'
    explanation: >-
      The pod asks for mountPropagation, and the node's mount is private. Hosts without systemd, WSL and nodes inside
      containers start that way.
    remedy: "Run `mount --make-rshared {{ mount }}` on the node at each boot, or drop mountPropagation from the pod."
    examples:
      fires:
        - 'failed to generate spec: path "/var/lib/kubelet" is mounted on "/" but it is not a shared mount'
        - 'path / is mounted on / but it is not a shared or slave mount'
      quiet:
        - 'path "/data" is mounted on "/dev/sdb"'

  - id: volume-mount-helper-missing
    title: The node lacks the mount helper for this filesystem, such as mount.nfs
    severity: error
    shared: node
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)you might need a /sbin/mount\.|/sbin/mount\.<|unknown filesystem type ''(?:nfs4?|cifs|glusterfs|ceph)''|mount program didn''t pass remote address'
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
      in: [event, status, log.node.alone]
      regex: '(?i)access denied by server while mounting|mount\.nfs4?: access denied by server'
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
      in: [event, status, log.node.alone]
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
      in: [event, status, log.node.alone]
      regex: '(?i)mount\.nfs4?: (?:connection timed out|connection refused|no route to host|network is unreachable|failed to resolve server|mount to NFS server \S+ failed: (?:timed out|server is down))'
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

  - id: volume-nfs-version
    title: The NFS server does not offer the version that the node asks for
    severity: error
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)mount\.nfs4?: (?:protocol not supported|requested NFS version or transport protocol is not supported)'
    replaces: [volume-mount-failed]
    explanation: The server has that NFS version turned off, or its NFS service is not running.
    remedy: See the versions with `rpcinfo -p SERVER`, and set `nfsvers` in the volume's mountOptions.
    examples:
      fires:
        - 'mount.nfs: Protocol not supported'
        - 'mount.nfs: requested NFS version or transport protocol is not supported'
      quiet:
        - 'mount.nfs: Connection timed out'

  - id: volume-smb-denied
    title: The SMB server refuses the mount's credentials or its address
    severity: error
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)mount error\(13\): Permission denied'
    replaces: [volume-mount-failed, volume-permission-denied]
    explanation: >-
      The user name or key in the volume's Secret is wrong. Azure Files says the same when the storage account's
      firewall does not admit the node's subnet.
    remedy: Check the Secret that the volume names, and then the network rules of the server or storage account.
    examples:
      fires:
        - 'mount failed: exit status 32 Output: mount error(13): Permission denied'
      quiet:
        - 'mount error(2): No such file or directory'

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
      regex: '(?i)''fsck'' found errors on device|UNEXPECTED INCONSISTENCY|structure needs cleaning|can''t read superblock|bad magic number in super-block'
    replaces: [volume-mount-failed]
    explanation: The filesystem has errors that the automatic check will not repair, often after an unclean detach.
    remedy: Snapshot the disk, then run `fsck` or `xfs_repair` on it while it is unmounted.
    examples:
      fires:
        - "'fsck' found errors on device /dev/sdb but could not correct them"
        - '/dev/sdb: UNEXPECTED INCONSISTENCY; RUN fsck MANUALLY.'
        - 'mount(2) system call failed: Structure needs cleaning.'
        - 'fsck.ext4: Bad magic number in super-block while trying to open /dev/sdb'
      quiet:
        - 'MountVolume.MountDevice succeeded for volume "pvc-1"'

  - id: volume-device-held
    title: Something else on the node holds the volume's device, most often multipathd
    severity: error
    confidence: medium
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)/dev/\S+ already mounted or mount point busy|is apparently in use by the system; will not make a filesystem'
    replaces: [volume-mount-failed]
    explanation: >-
      multipathd claims new iSCSI devices, such as Longhorn's, unless told not to. A mount left behind by an earlier pod
      does the same.
    remedy: >-
      Look for an mpath device under the disk in `lsblk` on the node. If there is one, blacklist it in
      /etc/multipath.conf and restart multipathd.
    examples:
      fires:
        - 'mount: /var/lib/kubelet/plugins/a/globalmount: /dev/longhorn/pvc-1 already mounted or mount point busy.'
        - '/dev/longhorn/pvc-1 is apparently in use by the system; will not make a filesystem here!'
      quiet:
        - 'umount: /data: target is busy.'

  - id: volume-fuse-disconnected
    title: The process behind a FUSE mount has died, leaving the mount dead
    severity: error
    match:
      in: [event, status, log.container]
      regex: '(?i)(?:\b(?:l?stat|open|mkdir|statfs|readdirent) /\S+|cannot (?:access|open directory) \S+) transport endpoint is not connected|transport endpoint is not connected: ''/'
    replaces: [volume-mount-failed, mount-subpath-failed]
    explanation: >-
      Mounts of GlusterFS, S3, ceph-fuse and the like last only as long as their client. It usually runs in the CSI
      driver's pod, and ends when that restarts.
    remedy: Delete the pod so that its volume is mounted anew, and find why the driver's pod on that node restarted.
    examples:
      fires:
        - 'stat /var/lib/kubelet/pods/1/volumes/data/mount: transport endpoint is not connected'
        - "ls: cannot access '/data': Transport endpoint is not connected"
        - "OSError: [Errno 107] Transport endpoint is not connected: '/data'"
      quiet:
        - 'shutdown() failed (107: Transport endpoint is not connected)'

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
    title: "Volume {{ volume }} cannot be mounted{% if error %}: {{ error }}{% endif %}"
    severity: error
    needs: csi-driver
    role: symptom
    match:
      in: [event, status]
      regex: '(?i)(?:MountVolume\.(?:SetUp|NodeAffinity check|MountDevice|WaitForAttach|NewMounter initialization)|MapVolume\.\w+) failed for volume \\*"(?P<volume>[\w.-]*\w)'
      unless: '(?i)failed to sync \w+ cache|object \S+ not registered|(?:secret|configmap|serviceaccount)s? \\*"[\w.-]+\\*" not found|non-existent (?:secret|config) key'
    explanation: The kubelet or the storage driver returned an error while mounting. The end of the message is theirs.
    remedy: >-
      Act on the error at the end of the message, and read the log of the driver's pod on node {{ node }}.
    examples:
      fires:
        - 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Internal desc = device not ready'
        - 'MapVolume.MapPodDevice failed for volume "pvc-1" : rpc error: code = Internal desc = device not ready'
      quiet:
        - 'MountVolume.SetUp failed for volume "token" : object "team"/"kube-root-ca.crt" not registered'
        - 'MountVolume.SetUp failed for volume "token" : failed to sync configmap cache: timed out waiting for the condition'

  - id: volume-full
    title: "The container cannot write: no space is left on its volume or disk: {{ error }}"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)no space left on device|disk quota exceeded|not enough space on the disk'
      unless: '(?i)inotify|(?:add|create|creating|start|failed to|unable to|cannot) (?:a |file |fsnotify )?watch|file watchers|, watch ''|/dev/shm|shared memory|/sys/fs/cgroup|keyring|session key'
    explanation: A filesystem that the container writes to has run out of blocks or inodes.
    remedy: >-
      The path in the error tells which volume it is. If that is a claim, raise its spec.resources.requests.storage, which
      needs a class that allows expansion. Otherwise free space on the node, or raise the emptyDir's sizeLimit.
    examples:
      fires:
        - 'FATAL: could not write lock file "postmaster.pid": No space left on device'
        - 'write /data/segment: disk quota exceeded'
        - 'System.IO.IOException: There is not enough space on the disk.'
        - 'write /data/watchlist.db: no space left on device'
      quiet:
        - 'failed to watch /etc/app: no space left on device'
        - 'inotify_add_watch /etc/app: no space left on device'

  - id: volume-read-only
    title: "The container tries to write to a read-only filesystem: {{ error }}"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)read-only file system'
      unless: '(?i)/proc/|/sys/|sysctl: |\(read-only file system\?\)'
      level: error
    explanation: >-
      The path is on a read-only root filesystem, a ConfigMap or Secret mount, or a volume that was remounted read-only
      after errors.
    remedy: >-
      Mount a writable volume such as an emptyDir there. If a volume that should be writable has turned read-only, check
      its disk for errors.
    examples:
      fires:
        - "mkdir: cannot create directory '/var/cache/app': Read-only file system"
        - 'open /var/log/app/debug.log: read-only file system'
      quiet:
        - '10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)'
        - 'WARNING: cannot save history: Read-only file system'

  - id: volume-permission-denied
    title: >-
      Permission denied: the container's user cannot open or write {{ path or path2 or path3 or path4 or path5 or path6
      or path7 or 'its files' }}{% if not (path or path2 or path3 or path4 or path5 or path6 or path7) %}: {{ error }}{%
      endif %}
    severity: error
    match:
      in: [log.container]
      regex: '(?i)\b(?:open|mkdir|stat|write|create|chmod|chown|remove) (?P<path>[./][^\s:]*): permission denied|permission denied(?:: |, \w+ )\\*["''](?P<path2>[./][^"''\\]*)|AccessDeniedException: (?P<path3>/[^\s"\\]*)|FileNotFoundException: (?P<path4>/\S*) \(Permission denied|\b(?:can''t|cannot|can not|could not|couldn''t|unable to|failed(?: to)?|error) (?:open|creat|writ|access|touch|mkdir|read|chang|mak|lock)\w*\b.*permission denied|(?:mkdir|open)\(\) .*failed \(13: Permission denied|(?:chown|chmod|changing ownership|chang\w+ permissions).*operation not permitted|data directory .* has (?:wrong ownership|invalid permissions)|GF_PATHS_DATA=\S+ is not writable|Access to the path ''(?P<path5>/[^'']*)'' is denied|Permission denied @ \w+ - (?P<path6>[./][^\s"\\]*)|\((?P<path7>[./][^\s)]*)\): failed to open stream: Permission denied|Permissions should be u=rwx'
      unless: '(?i)\bbind(?:\(\)|:| to | socket| address)|\blisten(?:ing)? (?:tcp|udp|unix|on|EACCES)|\b(?:raw|create|creating|open|opening|daemon|a) socket\b|socket: |\bdial (?:tcp|udp|unix)|\(publickey|permission denied (?:for|to|on) |rpc error|code: 403|(?:read|access|get)(?:ing)? (?:the )?secrets?\b|/proc/|/sys/'
      level: error
    explanation: >-
      The user that the container runs as has no rights to this path. A new volume belongs to root unless the pod sets
      fsGroup, and hostPath and NFS volumes ignore fsGroup.
    remedy: >-
      Set fsGroup or runAsUser in the pod's securityContext to match the owner of the files.
    examples:
      fires:
        - 'DETAIL:  Permissions should be u=rwx (0700) or u=rwx,g=rx (0750).'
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
        - "System.UnauthorizedAccessException: Access to the path '/data/keys' is denied."
        - 'Errno::EACCES: Permission denied @ dir_s_mkdir - /app/tmp'
        - 'file_put_contents(/var/www/cache/a): Failed to open stream: Permission denied'
        - 'open /etc/secrets/tls.key: permission denied'
        - 'open /var/log/app/debug.log: permission denied'
      quiet:
        - 'WARNING: cannot open history file: Permission denied'
        - 'failed to read secret from the vault: permission denied'
        - 'listen tcp :80: bind: permission denied'
        - 'ERROR: could not read rows: permission denied for table orders'
