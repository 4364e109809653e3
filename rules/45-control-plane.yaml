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
      regex: '(?i)walpb: crc mismatch|failed to recover v3 backend from snapshot|recovering backend from snapshot error|freepages: failed to get all reachable pages|was the raft log corrupted, truncated, or lost|etcdserver: corrupt cluster'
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
      quiet:
        - 'recovered v3 backend from snapshot'

  - id: etcd-membership-mismatch
    title: The etcd member's data does not match the cluster it tries to join
    severity: critical
    match:
      in: [log, status]
      regex: '(?i)cluster ID mismatch|member \S+ has already been bootstrapped|member has been permanently removed from the cluster'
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
      quiet:
        - 'added member 0a1b to cluster 2c3d'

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
        - '{"level":"warn","msg":"apply request took too long","took":"3.2s","expected-duration":"100ms"}'
        - 'read-only range request with result "size:6" took too long (3.2s) to execute'
      quiet:
        - '{"level":"warn","msg":"apply request took too long","took":"280.2ms","expected-duration":"100ms"}'

  - id: lease-lost
    title: Controller lost its leader lease
    severity: error
    needs: api-server
    shared: cluster
    match:
      in: [log, status]
      regex: '(?i)leaderelection lost|leader election lost|failed to renew lease(?: [\w.-]+/[\w.-]+: |\\*" (?:lock|logger|err)=)|leader_election\.go:\d+\] stopped leading'
      unless: '(?i)context canceled$|status_controller\.go|Event\(v1\.ObjectReference'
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
      quiet:
        - 'attempting to acquire leader lease team/controller...'
        - 'error retrieving resource lock team/controller: leases.coordination.k8s.io "controller" is forbidden'

  - id: etcd-no-quorum
    title: etcd has no leader
    severity: critical
    shared: cluster
    match:
      in: [log]
      regex: '(?i)etcdserver: no leader|stepped down to follower since quorum is not active'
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
        - '{"level":"warn","msg":"prober detected unhealthy status","remote-peer-id":"0a1b"}'
        - 'rafthttp: health check for peer 0a1b could not connect'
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

  - id: apiserver-overloaded
    title: The API server is overloaded or too slow to answer
    severity: error
    needs: api-server
    confidence: medium
    shared: cluster
    match:
      in: [log]
      regex: '(?i)the server has received too many requests|unable to return a response in the time allotted|http: Handler timeout'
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
      quiet:
        - 'Waited for 1.2s due to client-side throttling, not priority and fairness'

  - id: apiserver-unreachable
    title: The API server refuses connections or does not answer
    severity: error
    needs: api-server
    role: symptom
    confidence: medium
    shared: cluster
    match:
      in: [log]
      regex: '(?i)error retrieving resource lock.*(?:deadline exceeded|Client\.Timeout|i/o timeout)|the connection to the server \S+ was refused|dial tcp \S+:6443: connect: connection refused|dial tcp (?:10|172)\.\d+\.0\.1:443: connect: connection refused|/apis?/.*http2: client connection lost|watch .*http2: client connection lost'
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
      unless: '(?i)memcache\.go|garbagecollector\.go|resource_quota_controller\.go|\b(?:warn|warning|debug)\b|^W\d{4} '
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
      quiet:
        - 'unable to retrieve the complete list of server APIs: toys.example.com/v1: the server could not find the requested resource'
        - 'NamespaceDeletionDiscoveryFailure=False ResourcesDiscovered: All resources successfully discovered'

  - id: api-kind-missing
    title: >-
      The cluster does not serve {% if missing or missing2 %}kind {{ missing or missing2 }}{% else %}{{ api or 'an API
      that the client needs' }}{% endif %}: its CRD or API version is absent
    severity: error
    confidence: medium
    match:
      in: [log.container, event, status]
      regex: '(?i)no matches for kind \\*"(?P<missing>\w+)|failed to list \*(?:\w+\.)?(?P<missing2>\w+): the server could not find the requested resource|unable to retrieve the complete list of server APIs: (?P<api>[\w.-]+/v\w+): (?:the server could not find|no matches for)|if kind is a CRD, it should be installed before calling Start\\*"?$'
      unless: '(?i)memcache\.go|garbagecollector\.go|resource_quota_controller\.go'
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
      quiet:
        - 'failed to list *v1.Pod: too old resource version'
