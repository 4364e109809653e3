# etcd, the API server, leader election and API discovery.
rules:
  - id: etcd-out-of-space
    title: etcd has reached its space quota and refuses writes
    severity: critical
    shared: cluster
    on_healthy: true
    match:
      in: [log, event, status]
      regex: '(?i)mvcc: database space exceeded|alarm:NOSPACE|alarm NOSPACE raised|alarm raised.*NOSPACE'
    explains:
      - {rules: [lease-lost, apiserver-*], via: cluster}
    explanation: The database grew past quota-backend-bytes, so etcd raised an alarm and serves only reads and deletes.
    remedy: Compact, run `etcdctl defrag` on each member and then `etcdctl alarm disarm`. Find which objects grew.
    examples:
      fires:
        - 'etcdserver: mvcc: database space exceeded'
        - 'memberID:101 alarm:NOSPACE'
        - '{"level":"warn","msg":"alarm raised","alarm":"NOSPACE"}'
      quiet:
        - 'etcdserver: mvcc: required revision has been compacted'

  - id: etcd-data-damaged
    title: etcd's data on disk is damaged
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)walpb: crc mismatch|failed to recover v3 backend from snapshot|recovering backend from snapshot error|freepages: failed to get all reachable pages|was the raft log corrupted, truncated, or lost|etcdserver: corrupt cluster|snap: crc mismatch|wal: max entry size limit exceeded|failed to find database snapshot file|found data inconsistency with peers|alarm:CORRUPT'
    explains:
      - {rules: [lease-lost, apiserver-*, etcd-no-quorum, etcd-peer-unreachable], via: cluster}
    explanation: >-
      The write-ahead log, a snapshot or the database file fails its checks, often after a power loss or a full disk.
    remedy: >-
      Copy the data directory first. Replace the member if the others are healthy; otherwise use `etcdutl snapshot
      restore`.
    examples:
      fires:
        - '{"level":"fatal","msg":"failed to read WAL","error":"walpb: crc mismatch"}'
        - 'panic: failed to recover v3 backend from snapshot'
        - 'panic: freepages: failed to get all reachable pages'
        - 'failed to read snapshot: snap: crc mismatch'
        - 'wal: max entry size limit exceeded, recBytes: 900'
        - 'failed to find database snapshot file (snap: snapshot file doesn''t exist)'
        - '0a1b found data inconsistency with peers'
        - 'memberID:101 alarm:CORRUPT'
      quiet:
        - 'recovered v3 backend from snapshot'

  - id: etcd-membership-mismatch
    title: The etcd member's data does not match the cluster it tries to join
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)cluster ID mismatch|member \S+ has already been bootstrapped|member has been permanently removed from the cluster|error validating peerURLs'
    explains:
      - {rules: [etcd-no-quorum, etcd-peer-unreachable], via: cluster}
    explanation: The member was wiped, removed or started as a new cluster while its peers remember the old one.
    remedy: >-
      Check `etcdctl member list`, then remove the member and add it again with an empty data directory and
      initial-cluster-state existing.
    examples:
      fires:
        - 'request cluster ID mismatch (got 0a1b want 2c3d)'
        - 'member 0a1b has already been bootstrapped'
        - 'error validating peerURLs {ClusterID:0a1b}: member count is unequal'
      quiet:
        - 'added member 0a1b to cluster 2c3d'

  - id: etcd-downgraded
    title: etcd is older than the version that last wrote its data
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)is lower than determined cluster version'
    explains:
      - {rules: [lease-lost, apiserver-*, etcd-no-quorum, etcd-peer-unreachable], via: node}
    explanation: Once every member has run a newer minor version, an older one cannot read the data.
    remedy: Run the newer etcd again, or restore a snapshot taken before the upgrade.
    examples:
      fires:
        - '{"level":"panic","msg":"invalid downgrade; server version is lower than determined cluster version"}'
      quiet:
        - 'updated cluster version from 3.5 to 3.6'

  - id: etcd-v2-data-left
    title: etcd cannot start because keys of the v2 API remain in its data
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)illegal v2store content|disallowed custom content in v2store'
    explains:
      - {rules: [lease-lost, apiserver-*, etcd-no-quorum, etcd-peer-unreachable], via: node}
    explanation: etcd 3.6 dropped the v2 store, and refuses data that still holds keys written through it.
    remedy: Start 3.5 again, delete the v2 keys, and confirm with `etcdutl check v2store` before you upgrade.
    examples:
      fires:
        - '{"level":"error","msg":"illegal v2store content"}'
        - 'detected disallowed custom content in v2store for stage --v2-deprecation=write-only'
      quiet:
        - 'recovered v2 store from snapshot'

  - id: etcd-data-locked
    title: etcd cannot get the lock on its database file
    severity: critical
    confidence: medium
    match:
      in: [log, status]
      regex: '(?i)db file is flocked by another process|another etcd process is using'
    explains:
      - {rules: [lease-lost, apiserver-*, etcd-no-quorum, etcd-peer-unreachable], via: node}
    explanation: >-
      Another etcd still runs on this data directory. A very large database on a slow disk gives the same message while
      it opens.
    remedy: See who holds it with `fuser -v /var/lib/etcd/member/snap/db`, and stop the stray process.
    examples:
      fires:
        - '{"level":"info","msg":"db file is flocked by another process, or taking too long"}'
        - 'another etcd process is using "/var/lib/etcd/member/snap/db" and holds the file lock'
      quiet:
        - 'opened backend db'

  - id: etcd-clock-drift
    title: The clocks of etcd's members differ by more than a second
    severity: warning
    confidence: medium
    match:
      in: [log]
      regex: '(?i)prober found high clock drift|the clock difference against peer \S+ is too high'
      min_count: 3
    explanation: A host's time is not synchronized. A peer that answers very slowly gives the same reading.
    remedy: Check `chronyc tracking` or `timedatectl` on each control-plane node.
    examples:
      fires:
        - line: '{"level":"warn","msg":"prober found high clock drift","clock-drift":"42s"}'
          times: 3
        - line: 'the clock difference against peer 0a1b is too high [42s > 1s]'
          times: 3
      quiet:
        - 'prober detected unhealthy status'

  - id: etcd-slow-disk
    title: etcd is stalled by a slow disk
    severity: critical
    match:
      in: [log]
      regex: '(?i)slow fdatasync|sync duration of \S+, expected less than|leader is overloaded likely from slow disk|failed to send out heartbeat on time'
    replaces: [etcd-slow-requests]
    explains:
      - {rules: [lease-lost, apiserver-*, etcd-no-quorum, etcd-request-timeout, unit-*], via: node}
    explanation: >-
      etcd flushes every write to disk before it answers, and those flushes are taking too long. API calls then time out
      and controllers lose their leases.
    remedy: Measure the disk with `iostat -x 5`, and give etcd an SSD that nothing else writes to.
    examples:
      fires:
        - '{"level":"warn","msg":"slow fdatasync","took":"2.4s","expected-duration":"1s"}'
        - 'wal: sync duration of 2.4s, expected less than 1s'
        - 'leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk'
      quiet:
        - '{"level":"warn","msg":"apply request took too long","took":"180.2ms","expected-duration":"100ms"}'

  - id: etcd-election-after-slow-disk
    title: etcd lost its leader just after its disk stalled
    severity: warning
    confidence: medium
    on_healthy: true
    sequence:
      by: container
      within: 10s
      steps:
        - {in: [log], regex: 'slow fdatasync|sync duration of \S+, expected less than'}
        - {in: [log], regex: 'lost leader \w+ at term'}
    explains:
      - {rules: [etcd-slow-requests], via: object}
    explanation: >-
      A member that waits for its disk sends and answers no heartbeats, and the others then hold an election. Writes to the
      API fail until that is over. An election with no slow flush just before it points at the network or at a restart.
    remedy: Measure the disk with `iostat -x 5`, and give etcd an SSD that nothing else writes to.
    examples:
      fires:
        - dump: |
            $ kubectl logs etcd-a -n kube-system
            {"level":"warn","ts":"2026-03-04T10:00:00.100Z","msg":"slow fdatasync","took":"2.4s"}
            {"level":"info","ts":"2026-03-04T10:00:00.900Z","msg":"raft.node: 1a lost leader 1a at term 7"}
      quiet:
        - dump: |
            $ kubectl logs etcd-a -n kube-system
            {"level":"info","ts":"2026-03-04T10:00:00.100Z","msg":"raft.node: 1a lost leader 1a at term 7"}
            {"level":"warn","ts":"2026-03-04T10:00:00.900Z","msg":"slow fdatasync","took":"2.4s"}

  - id: etcd-slow-requests
    title: "etcd is slow: requests take seconds"
    severity: error
    confidence: medium
    match:
      in: [log]
      regex: '(?i)apply request took too long.*took\\*":\\*"(?:\d+m)?[\d.]+s\b|took too long \((?:\d+m)?[\d.]+s\) to execute'
      min_count: 3
    explains:
      - {rules: [lease-lost, apiserver-*, etcd-request-timeout], via: node}
    explanation: >-
      Requests that should take under 100 ms take over a second. A slow disk is the usual reason; starved CPU, a missing
      leader and very large lists are others.
    remedy: Check `etcdctl endpoint status --cluster -w table`, and the node's disk latency and CPU.
    examples:
      fires:
        - line: '{"level":"warn","msg":"apply request took too long","took":"3.2s","expected-duration":"100ms"}'
          times: 3
        - line: 'read-only range request with result "size:6" took too long (3.2s) to execute'
          times: 3
      quiet:
        - '{"level":"warn","msg":"apply request took too long","took":"280.2ms","expected-duration":"100ms"}'

  - id: lease-lost
    title: Controller lost its leader lease
    severity: error
    needs: api-server
    shared: cluster
    match:
      in: [log, status]
      regex: '(?i)leaderelection lost|leader election lost|failed to renew lease(?: [\w.-]+/[\w.-]+: |\\*" (?:lock|logger|err)=|\\*"?[,\s].*"lock\\*"[:=])|\] lost master$|leader_election\.go:\d+\] stopped leading'
      unless: '(?i)context canceled\\*"?$|\berr(?:or)?\\*"?[:=] ?\\*"context canceled|status_controller\.go|Event\(v1\.ObjectReference'
    replaces: [connect-*, apiserver-unreachable, apiserver-overloaded, etcd-request-timeout, cni-api-service-unreachable]
    explanation: >-
      A leader that cannot renew its lease exits on purpose, so that two never act at once. The fault is nearly always
      in the API server, etcd or the path to them.
    remedy: Check `kubectl get --raw '/readyz?verbose'`, and read the API server and etcd logs from the same minute.
    examples:
      fires:
        - 'F0102 10:00:00.000000 1 server.go:200] leaderelection lost'
        - 'problem running manager: leader election lost'
        - 'failed to renew lease team/controller: timed out waiting for the condition'
        - '"Failed to renew lease" lock="team/controller" err="context deadline exceeded"'
        - '{"level":"info","msg":"Failed to renew lease","lock":"team/controller","err":"context deadline exceeded"}'
        - 'INFO leaderelection Failed to renew lease {"lock": "team/controller", "err": "context deadline exceeded"}'
        - 'F0102 10:00:00.000000 1 main.go:500] lost master'
      quiet:
        - 'attempting to acquire leader lease team/controller...'
        - 'error retrieving resource lock team/controller: leases.coordination.k8s.io "controller" is forbidden'
        - '"Failed to renew lease" err="context canceled" lock="team/controller"'

  - id: etcd-no-quorum
    title: etcd has no leader
    severity: critical
    shared: cluster
    match:
      in: [log]
      regex: '(?i)etcdserver: no leader|stepped down to follower since quorum is not active|failed to publish local member to cluster through raft|serving /health false; no leader'
      unless: '(?i)status_controller\.go|Event\(v1\.ObjectReference'
    replaces: [etcd-request-timeout]
    explains:
      - {rules: [lease-lost, apiserver-*], via: cluster}
    explanation: Without a majority of its members in contact, etcd elects no leader and serves nothing.
    remedy: Find the missing members with `etcdctl endpoint health --cluster`, and check port 2380 between them.
    examples:
      fires:
        - 'rpc error: code = Unavailable desc = etcdserver: no leader'
        - '0a1b stepped down to follower since quorum is not active'
        - '{"level":"warn","msg":"failed to publish local member to cluster through raft","error":"etcdserver: request timed out"}'
        - '{"level":"warn","msg":"serving /health false; no leader"}'
      quiet:
        - '0a1b became leader at term 4'

  - id: etcd-peer-unreachable
    title: An etcd member cannot reach one of its peers
    severity: error
    confidence: medium
    match:
      in: [log]
      regex: '(?i)prober detected unhealthy status|health check for peer \S+ could not connect'
      min_count: 3
    explanation: Another member is down or cut off. The cluster works only while a majority remains.
    remedy: Find it with `etcdctl endpoint health --cluster`, and check that host and port 2380.
    examples:
      fires:
        - line: '{"level":"warn","msg":"prober detected unhealthy status","remote-peer-id":"0a1b"}'
          times: 3
        - line: 'rafthttp: health check for peer 0a1b could not connect'
          times: 3
      quiet:
        - 'established TCP streaming connection with remote peer'

  - id: etcd-request-timeout
    title: Requests to etcd time out or are cut short by leader changes
    severity: error
    needs: etcd
    confidence: medium
    shared: cluster
    match:
      in: [log]
      regex: '(?i)etcdserver: request timed out|etcdserver: leader changed'
      unless: '(?i)status_controller\.go|Event\(v1\.ObjectReference'
    explanation: etcd could not commit in time. Its disk is slow, or its members are losing contact with each other.
    remedy: Check `etcdctl endpoint status --cluster -w table`, and etcd's log for slow writes and elections.
    examples:
      fires:
        - 'rpc error: code = Unavailable desc = etcdserver: request timed out'
        - 'etcdserver: leader changed'
      quiet:
        - 'finished scheduled compaction'

  - id: apiserver-etcd-unreachable
    title: The API server cannot use etcd
    severity: critical
    needs: etcd
    confidence: medium
    match:
      in: [log, event, status]
      regex: '(?i)\[-\]etcd(?:-readiness)? failed|unable to create storage backend|error creating leases: error creating storage factory'
    replaces: [connect-*]
    explains:
      - {rules: [lease-lost, apiserver-unreachable], via: node}
    explanation: >-
      The API server's storage check fails, because etcd is down, too slow or refusing its client certificate.
    remedy: On the control-plane node, run `crictl ps -a --name etcd` and read that container's log.
    examples:
      fires:
        - '[-]etcd failed: reason withheld'
        - 'Unable to create storage backend: context deadline exceeded'
        - 'Error creating leases: error creating storage factory: context deadline exceeded'
      quiet:
        - '[+]etcd ok'

  - id: etcd-local-down
    title: "The node's own etcd is not running: nothing listens on 127.0.0.1:2379"
    severity: error
    role: symptom
    match:
      in: [log.node.alone]
      regex: '127\.0\.0\.1:2379: connect: connection refused'
    replaces: [connect-refused]
    explanation: k3s and RKE2 wait for their etcd before they start the API server. Why it is down is in its own log.
    remedy: Read etcd's log under /var/log/pods or, if there is none, the kubelet's and containerd's.
    examples:
      fires:
        - 'transport: Error while dialing: dial tcp 127.0.0.1:2379: connect: connection refused'
      quiet:
        - 'listening for client requests on 127.0.0.1:2379'

  - id: apiserver-cannot-decrypt
    title: The API server lacks the key with which stored objects were encrypted
    severity: critical
    shared: cluster
    match:
      in: [log, event, status]
      regex: '(?i)(?:unable to transform key|Internal error occurred).*no matching prefix found|no matching key was found for the provided \w+ transformer|identity transformer tried to read encrypted data'
    explains:
      - {rules: [lease-lost, apiserver-unreachable, cache-sync-timed-out], via: cluster}
    explanation: >-
      A key or provider was dropped from the encryption configuration too soon, or the API servers do not all have the
      same file.
    remedy: >-
      Put the old key back in `--encryption-provider-config` on every API server. Rewrite all Secrets before you remove
      it.
    examples:
      fires:
        - 'unable to transform key "/registry/secrets/team/login": no matching prefix found'
        - 'no matching key was found for the provided AES transformer'
        - 'identity transformer tried to read encrypted data'
      quiet:
        - 'successfully rotated DEK'

  - id: apiserver-kms-failing
    title: The API server cannot use its KMS plugin, so it cannot read or write Secrets
    severity: critical
    shared: cluster
    match:
      in: [log, event, status]
      regex: '(?i)\[-\]kms-provider[\w-]* failed|failed to (?:de|en)crypt DEK'
    explains:
      - {rules: [lease-lost, apiserver-unreachable], via: node}
    explanation: The plugin is down, or the key service behind it is unreachable or has disabled the key.
    remedy: Read the KMS plugin's log on the control-plane node, and check the key's state and permissions.
    examples:
      fires:
        - '[-]kms-providers failed: reason withheld'
        - 'failed to decrypt DEK, error: rpc error: code = Unavailable'
      quiet:
        - '[+]kms-providers ok'

  - id: apiserver-audit-policy-unusable
    title: "The API server cannot load its audit policy{% if error %}: {{ error }}{% endif %}"
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)loading audit policy file: '
    replaces: [config-file-missing]
    explains:
      - {rules: [lease-lost, apiserver-unreachable], via: node}
    explanation: The file is invalid, or it is on the host and not mounted into the static pod.
    remedy: Check the policy, and that the manifest has a hostPath volume and a volumeMount for it.
    examples:
      fires:
        - 'loading audit policy file: failed to read file path "/etc/kubernetes/audit.yaml": open /etc/kubernetes/audit.yaml: no such file or directory'
      quiet:
        - 'FLAG: --audit-policy-file="/etc/kubernetes/audit.yaml"'

  - id: apiserver-admission-plugin-unknown
    title: "The API server is given admission plugin {{ plugin or plugin2 }}, which this version lacks"
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)able-admission-plugins plugin \\*"(?P<plugin>[^"\\]+)\\*" is unknown|unknown admission plugin: (?P<plugin2>\w+)'
    explains:
      - {rules: [lease-lost, apiserver-unreachable], via: node}
    explanation: The name is mistyped, or the plugin was removed, as PodSecurityPolicy was in 1.25.
    remedy: >-
      Take it out of the admission flags in the API server's manifest, and out of the configuration that generates it.
    examples:
      fires:
        - 'enable-admission-plugins plugin "PodSecurityPolicy" is unknown'
        - 'failed to initialize admission: unknown admission plugin: PodPreset'
      quiet:
        - 'Loaded 12 mutating admission controller(s) successfully'

  - id: feature-gate-unknown
    title: "Feature gate {{ gate or gate2 }} cannot be set in this version"
    severity: error
    match:
      in: [log, status]
      regex: '(?i)unrecognized feature gate: (?P<gate>\w+)|cannot set feature gate (?P<gate2>\w+) to \w+, feature is locked'
      unless: '(?i)feature_gate\.go:\d+\] unrecognized'
      level: error
    replaces: [kubelet-config-unusable, unknown-command-or-flag]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*, apiserver-unreachable], via: node}
    explanation: >-
      A gate is locked once its feature is stable, and removed a few releases later. The component then refuses to start
      with it.
    remedy: Remove the gate from `--feature-gates` or from featureGates in the configuration file.
    examples:
      fires:
        - 'invalid argument "TTLAfterFinished=true" for "--feature-gates" flag: unrecognized feature gate: TTLAfterFinished'
        - 'cannot set feature gate CSIMigration to false, feature is locked to true'
      quiet:
        - 'W0102 10:00:00.000000 1 feature_gate.go:9] unrecognized feature gate: Example'

  - id: controller-manager-cidr-mismatch
    title: A node's pod CIDR lies outside the controller manager's cluster CIDR
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)failed to mark cidr.* as occupied.*is out the range of cluster cidr'
    explanation: >-
      The cluster CIDR was changed after nodes got their ranges, and the controller manager exits when it meets such a
      node.
    remedy: Restore `--cluster-cidr`, or delete the nodes with old ranges and let them register again.
    examples:
      fires:
        - 'failed to mark cidr[10.244.1.0/24] at idx [0] as occupied for node: node-1: cidr 10.244.1.0/24 is out the range of cluster cidr 10.42.0.0/16'
      quiet:
        - 'Set node PodCIDR node-1 10.244.1.0/24'

  - id: apiserver-cannot-reach-kubelet
    title: The API server cannot reach a kubelet, so logs, exec and port-forward fail
    severity: error
    role: symptom
    match:
      in: [log.container, status]
      regex: '(?i)error dialing backend: (?:dial tcp \S+:10250: |No agent available)|:10250/containerLogs/.*(?:i/o timeout|no route to host|connection refused|No agent available)|proxy error from \S+ while dialing \S+:10250'
    replaces: [connect-*]
    explanation: >-
      These requests go from the API server to port 10250 of the node, directly or through a tunnel such as
      Konnectivity.
    remedy: Check the node's InternalIP, the firewall for port 10250, and the tunnel's agents if there are any.
    examples:
      fires:
        - 'error dialing backend: dial tcp 192.0.2.7:10250: i/o timeout'
        - 'error dialing backend: No agent available'
        - 'Get "https://192.0.2.7:10250/containerLogs/team/web/app": dial tcp 192.0.2.7:10250: connect: no route to host'
        - 'proxy error from 127.0.0.1:6443 while dialing 192.0.2.7:10250, code 502: 502 Bad Gateway'
      quiet:
        - 'error dialing backend: context canceled'

  - id: object-too-large
    title: An object is too large for the API server or etcd to store
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)etcdserver: request is too large|Request entity too large: limit is \d+'
    explanation: >-
      etcd takes about 1.5 MiB in one request, and the API server 3 MiB. Embedded files or a status that keeps growing
      get there.
    remedy: Move the bulky data to a volume or an object store, or split the object.
    examples:
      fires:
        - 'etcdserver: request is too large'
        - 'Request entity too large: limit is 3145728'
      quiet:
        - '413 Request Entity Too Large'

  - id: apiserver-overloaded
    title: The API server is overloaded or too slow to answer
    severity: error
    needs: api-server
    confidence: medium
    shared: cluster
    match:
      in: [log]
      regex: '(?i)the server has received too many requests|unable to return a response in the time allotted|http: Handler timeout|\(TooManyRequests\): Too many requests, please try again'
      unless: '(?i)status_controller\.go|Event\(v1\.ObjectReference'
    explanation: >-
      The API server turned requests away or ran out of time for them. A client flooding it or a slow etcd is the usual
      reason.
    remedy: >-
      See who is queued with `kubectl get --raw /debug/api_priority_and_fairness/dump_priority_levels`, and check etcd's
      latency.
    examples:
      fires:
        - 'the server has received too many requests and has asked us to try again later'
        - 'the server was unable to return a response in the time allotted, but may still be processing the request'
        - 'apiserver was unable to write a JSON response: http: Handler timeout'
        - 'Error from server (TooManyRequests): Too many requests, please try again later.'
      quiet:
        - 'Waited for 1.2s due to client-side throttling, not priority and fairness'

  - id: kubeconfig-missing
    title: "The client has no kubeconfig, so it asks localhost:8080 and is refused"
    severity: error
    role: symptom
    match:
      in: [log]
      regex: '(?i)connection to the server localhost:8080 was refused|http://localhost:8080/(?:api\?|apis?/(?:v1/n|apps/)|version\b|openapi/v).*connection refused'
    replaces: [apiserver-unreachable, connect-refused]
    explanation: With no kubeconfig, Kubernetes' clients fall back to that address, at which no API server listens.
    remedy: Set KUBECONFIG, or copy the cluster's kubeconfig to ~/.kube/config of the user who runs the command.
    examples:
      fires:
        - 'Get "http://localhost:8080/apis/apps/v1/deployments": dial tcp 127.0.0.1:8080: connect: connection refused'
      quiet:
        - 'Get "http://localhost:8080/api/v1/orders": dial tcp 127.0.0.1:8080: connect: connection refused'

  - id: apiserver-unreachable
    title: The API server refuses connections or does not answer
    severity: error
    needs: api-server
    role: symptom
    confidence: medium
    shared: cluster
    match:
      in: [log]
      regex: '(?i)error retrieving (?:resource|lease) lock.*(?:deadline exceeded|Client\.Timeout|i/o timeout)|the connection to the server \S+ was refused|dial tcp \S+:6443: (?:connect|getsockopt): connection refused|dial tcp (?:10|172)\.\d+\.0\.1:443: connect: connection refused|/apis?/.*http2: client connection lost|watch .*http2: client connection lost'
      unless: '(?i)localhost:8080'
    replaces: [connect-*]
    explanation: >-
      Nothing answers at the API server's address. It is stopped or restarting, often because of etcd, an expired
      certificate or its node's kubelet.
    remedy: On a control-plane node, run `crictl ps -a --name kube-apiserver` and read that container's log.
    examples:
      fires:
        - 'The connection to the server 192.0.2.10:6443 was refused - did you specify the right host or port?'
        - 'dial tcp 192.0.2.10:6443: connect: connection refused'
        - 'error retrieving resource lock team/controller: context deadline exceeded'
        - 'dial tcp 10.96.0.1:443: connect: connection refused'
        - 'Get "https://192.0.2.10:6443/api/v1/nodes": http2: client connection lost'
        - '"Error retrieving lease lock" err="context deadline exceeded" lock="team/controller"'
      quiet:
        - 'dial tcp 10.96.4.4:443: connect: connection refused'

  - id: aggregated-api-down
    title: >-
      Aggregated API {{ api or (name if kind == 'APIService' else 'service') }} is unavailable, so API discovery fails
    severity: error
    needs: aggregated-api
    shared: cluster
    match:
      in: [condition, log.container]
      regex: '(?i)unable to retrieve the complete list of server APIs: (?P<api>[\w-]+\.[\w.-]+/v\w+): (?:the server is currently unable|stale GroupVersion|an error on the server|received empty response)|^Available=False (?:FailedDiscoveryCheck|MissingEndpoints: endpoint|EndpointsNotFound: cannot find|ServiceNotFound: service/|ServicePortError: service/)|^NamespaceDeletionDiscoveryFailure=True .*(?:stale GroupVersion discovery|the server could not find)'
      unless: '(?i)memcache\.go|garbagecollector\.go|resource_quota_controller\.go'
      level: error
    replaces: [finalizer-stuck, api-kind-missing]
    explains:
      - {rules: [finalizer-stuck], via: object}
    explanation: >-
      An APIService points at a backend that does not answer. Clients that list every API then fail, and no namespace
      can finish deleting.
    remedy: >-
      Find it with `kubectl get apiservices | grep False`. Repair its backend, or delete the APIService if that was
      uninstalled.
    examples:
      fires:
        - 'NamespaceDeletionDiscoveryFailure=True DiscoveryFailed: unable to retrieve the complete list of server APIs: stats.example.com/v1: the server is currently unable to handle the request'
        - 'unable to retrieve the complete list of server APIs: stats.example.com/v1: stale GroupVersion discovery: stats.example.com/v1'
        - 'Available=False MissingEndpoints: endpoints for service/stats in "team" have no addresses'
        - 'Available=False FailedDiscoveryCheck: failing or missing response from https://10.1.2.3:4443/apis'
        - 'E0102 10:00:00.000000 1 main.go:9] run --debug: unable to retrieve the complete list of server APIs: stats.example.com/v1: stale GroupVersion discovery'
      quiet:
        - 'unable to retrieve the complete list of server APIs: toys.example.com/v1: the server could not find the requested resource'
        - 'NamespaceDeletionDiscoveryFailure=False ResourcesDiscovered: All resources successfully discovered'
        - 'W0102 10:00:00.000000 1 main.go:9] unable to retrieve the complete list of server APIs: stats.example.com/v1: stale GroupVersion discovery'

  - id: api-kind-missing
    title: >-
      The cluster does not serve {% if missing or missing2 %}kind {{ missing or missing2 }}{% else %}{{ api or api2 or
      api3 or 'an API that the client needs' }}{% endif %}: its CRD or API version is absent
    severity: error
    confidence: medium
    match:
      in: [log.container, event, status]
      regex: '(?i)no matches for kind \\*"(?P<missing>\w+)|failed to (?:list|watch) (?:\*unstructured\.Unstructured|(?:\*(?:\w+\.)?|\S+, (?:Kind|Resource)=)(?P<missing2>\w+)): the server could not find the requested resource|unable to retrieve the complete list of server APIs: (?P<api>[\w.-]+/v\w+): (?:the server could not find|no matches for)|if kind is a CRD, it should be installed before calling Start\\*"?$|no matches for (?P<api2>[\w.-]+/v\w+), Resource=|failed to get restmapping: failed to find API group \\*"(?P<api3>[\w.-]+)'
      unless: '(?i)memcache\.go|garbagecollector\.go|resource_quota_controller\.go|metadatainformer/informer\.go'
    replaces: [cache-sync-timed-out]
    explanation: >-
      The CustomResourceDefinition is not installed, or the client asks for a version that this cluster has removed or
      does not have yet.
    remedy: Check `kubectl api-resources`, then install the CRD or use a release made for this Kubernetes version.
    examples:
      fires:
        - 'unable to retrieve the complete list of server APIs: toys.example.com/v1: the server could not find the requested resource'
        - 'no matches for kind "Widget" in version "example.com/v1"'
        - 'failed to list *v1beta1.Ingress: the server could not find the requested resource'
        - '"Failed to watch" err="failed to list *v1.Widget: the server could not find the requested resource (get widgets.example.com)"'
        - 'failed to list example.com/v1, Resource=widgets: the server could not find the requested resource'
        - 'Failed to watch *v1beta1.CronJob: the server could not find the requested resource'
        - 'failed to get restmapping: no matches for toys.example.com/v1, Resource='
        - 'failed to get restmapping: failed to find API group "toys.example.com"'
      quiet:
        - 'failed to list *v1.Pod: too old resource version'
        - '"Failed to watch" err="failed to list *v1.PartialObjectMetadata: the server could not find the requested resource" reflector="k8s.io/client-go/metadata/metadatainformer/informer.go:138"'

  - id: scheme-kind-unregistered
    title: "The controller uses type {{ type }} without adding it to its client's scheme"
    severity: error
    match:
      in: [log.container]
      regex: '(?i)no kind is registered for the type (?P<type>[\w.]+) in scheme'
      unless: '(?i)could not construct reference to'
      level: error
    explanation: >-
      This is a fault in the program: its client cannot map the Go type to an API kind, whatever the cluster serves.
    remedy: Call that API's AddToScheme at start, or use a release in which this is mended.
    examples:
      fires:
        - 'unable to create controller: no kind is registered for the type v1.Widget in scheme "pkg/runtime/scheme.go:100"'
      quiet:
        - 'no matches for kind "Widget" in version "example.com/v1"'
