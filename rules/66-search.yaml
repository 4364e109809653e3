# Elasticsearch and OpenSearch.
rules:
  - id: search-disk-flood-stage
    title: A search node's disk is nearly full, so its indices have been made read-only
    severity: error
    shared: cluster
    match:
      in: [log.container, status]
      regex: '(?i)flood stage disk watermark \[[^\]]+\] exceeded on|disk usage exceeded flood-stage watermark|FORBIDDEN/12/index read-only'
    explanation: >-
      At 95% full, by default, Elasticsearch and OpenSearch block writes to each index with a shard on that node.
    remedy: >-
      Enlarge the claim or delete old indices. Current versions lift the block once usage is below the high watermark.
    examples:
      fires:
        - 'flood stage disk watermark [95%] exceeded on [abc][search-0][/usr/share/elasticsearch/data] free: 1gb[3%]'
        - 'index [logs] blocked by: [TOO_MANY_REQUESTS/12/disk usage exceeded flood-stage watermark, index has read-only-allow-delete block]'
        - 'blocked by: [FORBIDDEN/12/index read-only / allow delete (api)]'
      quiet:
        - 'low disk watermark [85%] no longer exceeded on [abc][search-0]'

  - id: search-shard-limit
    title: "The search cluster has reached its limit of {{ limit }} shards, and creates no new index"
    severity: error
    shared: cluster
    match:
      in: [log.container, status]
      regex: '(?i)this cluster currently has \[\d+\]/\[(?P<limit>\d+)\] maximum (?:\w+ )?shards open'
    explanation: Each data node may hold 1000 shards by default. Daily indices that are never deleted use them up.
    remedy: Delete old indices and set a retention policy, or add data nodes.
    examples:
      fires:
        - 'this action would add [2] shards, but this cluster currently has [1000]/[1000] maximum normal shards open'
      quiet:
        - 'updating [cluster.max_shards_per_node] from [1000] to [2000]'

  - id: search-heap-breaker
    title: A search node's heap is too full, so its circuit breaker rejects requests
    severity: error
    shared: cluster
    match:
      in: [log.container, status]
      regex: '(?i)\[(?:parent|fielddata|request)\] Data too large, data for \['
    explanation: The heap is too small for the node's shards and queries.
    remedy: Raise the heap to half of the container's memory limit, raise both, or keep fewer shards.
    examples:
      fires:
        - 'CircuitBreakingException: [parent] Data too large, data for [<http_request>] would be [1020054528/972.7mb]'
      quiet:
        - "Data too long for column 'name' at row 1"

  - id: search-discovery-unset
    title: The search node has no discovery settings, and fails its bootstrap check
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)the default discovery settings are unsuitable for production use'
      unless: '\[WARN *\]\[o\.[eo]\.b\.BootstrapChecks'
      level: error
    explanation: A node that listens on a pod's address must be told how to form a cluster.
    remedy: "Set `discovery.type: single-node`, or `discovery.seed_hosts` and the initial master nodes."
    examples:
      fires:
        - '[1]: the default discovery settings are unsuitable for production use; at least one of [discovery.seed_hosts] must be configured'
      quiet:
        - 'using discovery type [single-node]'

  - id: search-never-bootstrapped
    title: The search node has never been in a cluster, and cannot find the nodes with which to form one
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)not discovered yet, this node has not previously joined a bootstrapped'
      min_count: 3
    explanation: >-
      The list of initial master nodes is empty or differs from the node names, or the other masters are down or
      unreachable.
    remedy: Compare `cluster.initial_master_nodes` with the pods' names, and check the headless Service and port 9300.
    examples:
      fires:
        - line: 'master not discovered yet, this node has not previously joined a bootstrapped cluster, and [cluster.initial_master_nodes] is empty'
          times: 3
      quiet:
        - 'elected-as-master ([2] nodes joined)'

  - id: search-no-quorum
    title: "The search cluster cannot elect a master: too few of its master-eligible nodes are present"
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)not discovered or elected yet, an election requires .* which is not a quorum'
      min_count: 3
    explanation: >-
      Votes belong to the data on the volumes. Half or more of the masters are down, were scaled away at once or lost
      their volumes.
    remedy: >-
      Bring the missing masters back with their old volumes. If those are gone, restore a snapshot into a new cluster.
    examples:
      fires:
        - line: 'master not discovered or elected yet, an election requires at least 2 nodes with ids from [a, b, c], have discovered [a] which is not a quorum'
          times: 3
      quiet:
        - 'master not discovered or elected yet, an election requires a node with id [a], have discovered [a] which is a quorum'

  - id: search-other-cluster
    title: The search node's data belongs to another cluster than the one it tries to join
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)with a different cluster uuid \S+ than local cluster uuid|This node previously joined a cluster with UUID .* and is now trying to join a different cluster'
    replaces: [search-no-quorum, search-never-bootstrapped]
    explanation: The masters lost their volumes and formed a new cluster, or this node once formed a cluster by itself.
    remedy: >-
      Bring back the old masters' volumes, or empty this node's if its data can be spared. Remove the initial master
      nodes setting once a cluster has formed.
    examples:
      fires:
        - 'join validation on cluster state with a different cluster uuid abc than local cluster uuid def, rejecting'
        - 'This node previously joined a cluster with UUID [abc] and is now trying to join a different cluster with UUID [def].'
      quiet:
        - 'cluster UUID set to [abc]'

  - id: search-version-mismatch
    title: "The search node cannot {{ direction }} its data from version {{ was }} to {{ now }}"
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)cannot (?P<direction>downgrade|upgrade) a node from version \[(?P<was>[^\]]+)\] (?:directly )?to version \[(?P<now>[^\]]+)\]'
    explanation: >-
      Data cannot go back to an older version, and reaches a new major version only from the last minor one before it.
    remedy: "Run version {{ was }} again, then upgrade in supported steps or restore a snapshot into a new cluster."
    examples:
      fires:
        - 'IllegalStateException: cannot downgrade a node from version [8.15.0] to version [8.12.2]'
        - 'cannot upgrade a node from version [7.10.2] directly to version [8.12.2], upgrade to version [7.17.0] first.'
      quiet:
        - 'version[8.12.2], pid[7]'

  - id: search-data-path-unusable
    title: The search node cannot lock its data directory, which another node uses or its user cannot write to
    severity: error
    confidence: medium
    match:
      in: [log.container, status]
      regex: '(?i)failed to obtain node locks, tried'
    explanation: >-
      A new volume belongs to root, and the server runs as user 1000. Less often, another pod uses the same volume.
    remedy: "Set `fsGroup: 1000`, or change the volume's owner in an init container, and give each pod its own claim."
    examples:
      fires:
        - 'IllegalStateException: failed to obtain node locks, tried [/usr/share/elasticsearch/data]'
      quiet:
        - 'using [1] data paths'

  - id: search-admin-password-unset
    title: OpenSearch will not start without a strong initial admin password
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)No custom admin password found|failed validation: .*Please re-try with a minimum \d+ character password'
    replaces: [environment-variable-missing]
    explanation: Since version 2.12 the demo security setup has no default password, and rejects weak ones.
    remedy: Set `OPENSEARCH_INITIAL_ADMIN_PASSWORD` from a Secret.
    examples:
      fires:
        - 'No custom admin password found. Please provide a password via the environment variable OPENSEARCH_INITIAL_ADMIN_PASSWORD.'
        - 'Password admin failed validation: "Password is too short". Please re-try with a minimum 8 character password'
      quiet:
        - 'Admin password set successfully.'

  - id: search-security-uninitialized
    title: OpenSearch's security index is not initialized, so it answers every request with 503
    severity: error
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)Not yet initialized \(you may need to run securityadmin'
      min_count: 3
    explanation: >-
      The index was never created, or cannot be read because the cluster has no manager or its shard is unassigned.
    remedy: Check that the cluster has formed, then run securityadmin.sh or the operator's security configuration Job.
    examples:
      fires:
        - line: '[ERROR][o.o.s.a.BackendRegistry] [search-0] Not yet initialized (you may need to run securityadmin)'
          times: 3
      quiet:
        - "Node 'search-0' initialized"

  - id: search-plain-http
    title: A client or probe speaks plain HTTP to the search node's HTTPS port
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)received plaintext http traffic on an https channel'
      min_count: 3
    explanation: Elasticsearch turns TLS on by default since version 8.
    remedy: "Use https and the cluster's CA in the client, or `scheme: HTTPS` in the probe."
    examples:
      fires:
        - line: 'received plaintext http traffic on an https channel, closing connection'
          times: 3
      quiet:
        - 'publish_address {10.1.2.3:9200}'

  - id: harmless-search-startup
    title: Elasticsearch or OpenSearch notes something at start that it does without
    severity: info
    role: harmless
    match:
      in: [log.container]
      regex: '(?i)A terminally deprecated method in java\.lang\.System has been called|System::setSecurityManager (?:has been called|will be removed)|(?:File|Directory) /usr/share/opensearch/config\S* has insecure file permissions'
    explanation: Healthy nodes print these lines each time that they start.
    remedy: Nothing needs doing.
    examples:
      fires:
        - 'WARNING: A terminally deprecated method in java.lang.System has been called'
        - 'WARNING: System::setSecurityManager will be removed in a future release'
        - 'Directory /usr/share/opensearch/config has insecure file permissions (should be 0700)'
      quiet:
        - 'AccessDeniedException: /usr/share/opensearch/config/opensearch.keystore'
