# The pod network, its plugins and agents, and connections that applications fail to make.
rules:
  - id: cni-config-missing
    title: The node has no CNI network configuration
    severity: critical
    needs: cni
    shared: node
    match:
      in: [event, status]
      regex: '(?i)NetworkPluginNotReady|cni plugin not initialized|no CNI configuration file in|cni config uninitialized'
    explains:
      - {rules: [node-not-ready, pod-not-starting], via: node}
      - {rules: [unschedulable-node-not-ready], via: cluster}
    explanation: >-
      The runtime found nothing usable in /etc/cni/net.d, so the node stays NotReady and only host-network pods start.
      No network add-on is installed, or its agent has not come up on this node.
    remedy: Look for the add-on's pod with `kubectl get pods -A -o wide`, and read its log or install one.
    examples:
      fires:
        - 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized'
        - 'No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?'
        - 'docker: network plugin is not ready: cni config uninitialized'
      quiet:
        - 'kubelet is posting ready status'

  - id: cni-binary-missing
    title: "CNI plugin binary {{ plugin }} is missing from the node"
    severity: error
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)failed to find plugin \\*"(?P<plugin>[\w.-]*\w)\\*" in path'
    explanation: >-
      The network configuration names a plugin that is not in the runtime's CNI directory. A leftover file from a
      removed add-on does this too.
    remedy: >-
      Compare `ls /opt/cni/bin /etc/cni/net.d` on node {{ node }}, then install the plugin or remove the stale file.
    examples:
      fires:
        - 'failed to setup network for sandbox "0a1b": failed to find plugin "bridge" in path [/opt/cni/bin]'
      quiet:
        - 'Add eth0 [10.1.2.3/24] from bridge'

  - id: cni-version-mismatch
    title: The CNI plugins do not support the version in the network configuration
    severity: error
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)incompatible CNI versions|unsupported CNI result version'
    explanation: The cniVersion in the configuration is one that the installed plugins or the runtime do not know.
    remedy: "Check `grep -r cniVersion /etc/cni/net.d` on node {{ node }}, and upgrade the plugins to match."
    examples:
      fires:
        - 'incompatible CNI versions; config is "1.0.0", plugin supports ["0.3.1" "0.4.0"]'
        - 'unsupported CNI result version "1.0.0"'
      quiet:
        - 'Add eth0 [10.1.2.3/24] from bridge'

  - id: cni-addresses-exhausted
    title: The node has no free pod IP address to assign
    severity: error
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)no IP addresses available in (?:range set|network)|failed to assign an IP address to container|InsufficientFreeAddressesInSubnet|(?:failed to allocate|unable to allocate|error allocating).*(?:range is full|no more IPs|no IPs (?:currently )?available)|could not allocate IP in range|all CIDR ranges are exhausted|assigned 0 out of \d+ requested IPv[46] addresses|failed to allocate (?:address|pool): no available address|not enough IPs available|no available IP/Prefix addresses|no IPs currently available on the node'
    explanation: The node's address range or its subnet is used up, or addresses of deleted pods were never released.
    remedy: >-
      Count the pods with `kubectl get pods -A --field-selector spec.nodeName={{ node }}`. If they are few, clear the
      leaked reservations; otherwise enlarge the range.
    examples:
      fires:
        - 'failed to allocate for range 0: no IP addresses available in range set: 10.1.2.1-10.1.2.254'
        - 'add cmd: failed to assign an IP address to container'
        - 'InsufficientFreeAddressesInSubnet: The specified subnet does not have enough free addresses'
        - 'unable to allocate IP via local cilium agent: range is full'
        - 'unable to allocate IP via local cilium agent: all CIDR ranges are exhausted'
        - 'Assigned 0 out of 1 requested IPv4 addresses; No IPs available in pools: [10.1.2.0/28]'
        - 'Failed to allocate address: No available addresses'
        - 'AllocateIPConfig failed: not enough IPs available'
        - 'AssignPodIPv4Address: no available IP/Prefix addresses'
        - 'No IPs currently available on the node, allocation will be retried'
      quiet:
        - '0/3 nodes are available: 3 Too many pods.'

  - id: cni-pod-cidr-missing
    title: The node has no pod CIDR assigned
    severity: critical
    match:
      in: [log.container, event, status]
      regex: '(?i)pod cidr not assigned|CIDRNotAvailable|required IPv[46] PodCIDR not available'
    explains:
      - {rules: [cni-agent-down, cni-config-missing, pod-not-starting], via: node}
    explanation: >-
      The network agent needs the node's spec.podCIDR. The controller manager sets it only when it has a cluster CIDR
      with room left.
    remedy: >-
      Check `kubectl get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR`, and the controller manager's
      --allocate-node-cidrs and --cluster-cidr.
    examples:
      fires:
        - 'Error registering network: failed to acquire lease: node "node-1" pod cidr not assigned'
        - 'Node node-1 status is now: CIDRNotAvailable'
        - 'required IPv4 PodCIDR not available'
      quiet:
        - 'attempting to acquire leader lease team/controller'

  - id: cni-pod-cidr-mismatch
    title: Flannel's network does not contain the node's pod CIDR
    severity: critical
    match:
      in: [log.container, status]
      regex: '(?i)specified in the flannel net config doesn''t contain'
    explains:
      - {rules: [cni-agent-down, cni-config-missing, pod-not-starting], via: node}
    explanation: >-
      The Network in flannel's net-conf.json differs from the cluster CIDR that the nodes' ranges were cut from.
    remedy: >-
      Set it to the cluster CIDR with `kubectl edit configmap kube-flannel-cfg -n {{ namespace }}`, and restart the
      flannel pods.
    examples:
      fires:
        - 'subnet "10.244.0.0/16" specified in the flannel net config doesn''t contain "10.1.0.0/24" PodCIDR of the "node-1" node'
      quiet:
        - 'Wrote subnet file to /run/flannel/subnet.env'

  - id: cni-bridge-stale
    title: The node's CNI bridge keeps an address from an earlier pod network
    severity: error
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)already has an IP address different from'
    explanation: The bridge was made for another pod range, typically before the node was reset or rejoined.
    remedy: "Drain node {{ node }}, then remove the bridge with `ip link delete cni0`. The plugin creates it again."
    examples:
      fires:
        - 'failed to set bridge addr: "cni0" already has an IP address different from 10.1.2.1/24'
      quiet:
        - 'Add eth0 [10.1.2.3/24] from bridge'

  - id: cni-credentials-stale
    title: The CNI plugin's API credentials on the node are no longer accepted
    severity: error
    shared: node
    match:
      in: [event, status, log.node]
      regex: '(?i)error getting ClusterInformation: (?:connection is )?unauthorized|Multus: .*error (?:getting|waiting for) pod: Unauthorized'
    replaces: [rbac-denied, token-rejected, cni-teardown-failed]
    explanation: >-
      The plugin uses a kubeconfig that its agent writes on the node, and the token there has expired or lost its
      rights.
    remedy: >-
      Delete the network agent's pod on that node so that it writes a new one; find it with `kubectl get pods -A
      --field-selector spec.nodeName={{ node }}`.
    examples:
      fires:
        - 'plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
        - 'Multus: [team/web-1]: error getting pod: Unauthorized'
      quiet:
        - 'Add eth0 [10.1.2.3/24] from bridge'

  - id: cni-agent-down
    title: "The CNI agent is not running or not ready on the node: {{ error }}"
    severity: error
    needs: cni
    shared: node
    match:
      in: [event, status]
      regex: '(?i)/run/flannel/subnet\.env: no such file|/var/lib/calico/nodename: no such file|unable to connect to Cilium (?:daemon|agent)|still waiting for readinessindicatorfile|failed to get pod annotation|Error while dialing:? dial tcp 127\.0\.0\.1:(?:50051|6784)\b.*connection refused|multus\.sock: connect: (?:no such file|connection refused)|ovn-cni-server\.sock: connect: (?:no such file|connection refused)'
      unless: '(?i)probe failed'
    explanation: >-
      The plugin relies on an agent pod on the same node, and the files, socket or answers that this agent provides are
      missing.
    remedy: >-
      Find the agent with `kubectl get pods -A --field-selector spec.nodeName={{ node }}` and read its log. If that
      add-on was removed, delete its file from /etc/cni/net.d.
    examples:
      fires:
        - 'loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
        - 'stat /var/lib/calico/nodename: no such file or directory'
        - 'unable to connect to Cilium daemon: failed to create cilium agent client'
        - 'still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn.conf'
        - 'failed to get pod annotation: timed out waiting for annotations'
        - 'add cmd: transport: Error while dialing: dial tcp 127.0.0.1:50051: connect: connection refused'
        - 'CmdAdd (shim): dial unix /run/multus/multus.sock: connect: no such file or directory'
        - 'failed to send CNI request: dial unix /var/run/ovn-kubernetes/cni/ovn-cni-server.sock: connect: connection refused'
      quiet:
        - 'Add eth0 [10.1.2.3/24] from bridge'

  - id: cni-bgp-down
    title: Calico has no BGP peering with other nodes
    severity: error
    match:
      in: [event]
      regex: '(?i)BGP not established with'
    replaces: [readiness-*, cni-bird-down]
    explanation: >-
      The node cannot exchange pod routes with its peers. Calico may have picked the wrong interface's address, TCP port
      179 may be blocked, or the peers are down.
    remedy: "Run `calicoctl node status` on node {{ node }}, then check IP_AUTODETECTION_METHOD and port 179."
    examples:
      fires:
        - 'Readiness probe failed: calico/node is not ready: BIRD is not ready: BGP not established with 192.0.2.11'
      quiet:
        - 'Number of node(s) with BGP peering established = 2'

  - id: cni-bird-down
    title: Calico's BGP daemon (BIRD) is not ready
    severity: error
    confidence: medium
    match:
      in: [event]
      regex: '(?i)BIRD is not ready'
      unless: '(?i)BGP not established'
      min_count: 3
    explanation: The readiness check cannot query BIRD. That is normal for a few seconds at start.
    remedy: "Read `kubectl logs -n {{ namespace }} {{ name }}` for errors from confd or BIRD."
    examples:
      fires:
        - line: 'Readiness probe failed: calico/node is not ready: BIRD is not ready: Error querying BIRD: unable to connect to BIRDv4 socket'
          times: 3
      quiet:
        - 'Number of node(s) with BGP peering established = 2'

  - id: cni-attachment-missing
    title: "NetworkAttachmentDefinition {% if network %}{{ network }} {% endif %}does not exist"
    severity: error
    match:
      in: [event, status, log.node.alone]
      regex: '(?i)cannot find a network-attachment-definition(?: \((?P<network>[\w.-]*\w)\))?'
      # Multus says this of its default network too, and then takes that from a file. A real lack fails the sandbox.
      unless: '^NoNetworkFound: '
    explanation: >-
      The pod's networks annotation asks Multus for a secondary network that is not defined in that namespace.
    remedy: Compare the annotation with `kubectl get network-attachment-definitions -A`.
    examples:
      fires:
        - 'cannot find a network-attachment-definition (storage) in namespace (team)'
      quiet:
        - 'Add net1 [10.9.0.4/24] from team/storage'

  - id: cni-api-service-unreachable
    title: "The API server's Service address {{ address or address2 }} is unreachable from the pod network"
    severity: error
    needs: api-server
    confidence: medium
    shared: node
    match:
      in: [log.container, event, status]
      regex: '(?i)dial tcp (?P<address>(?:10|172)\.\d+\.0\.1|10\.152\.183\.1|34\.118\.224\.1):443: i/o timeout|dial tcp (?P<address2>(?:10|172)\.\d+\.0\.1|10\.152\.183\.1|34\.118\.224\.1):443: (?:connect|getsockopt): no route to host'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source'
    replaces: [connect-*, dns-server-waiting-for-api]
    explanation: >-
      Packets to the kubernetes Service are dropped. If the API server answers elsewhere, suspect kube-proxy on this
      node, an egress policy or a host firewall.
    remedy: >-
      Check kube-proxy with `kubectl get pods -n kube-system -o wide`, and policies with `kubectl get networkpolicy -n
      {{ namespace }}`.
    examples:
      fires:
        - 'Get "https://10.96.0.1:443/version": dial tcp 10.96.0.1:443: i/o timeout'
        - 'dial tcp 10.43.0.1:443: connect: no route to host'
      quiet:
        - 'dial tcp 10.96.4.21:443: i/o timeout'

  - id: cni-teardown-failed
    title: "The CNI plugin fails to tear down the pod's network{% if error %}: {{ error }}{% endif %}"
    severity: error
    needs: cni
    confidence: medium
    shared: node
    match:
      in: [event, status]
      regex: '(?i)failed to destroy network for (?:pod )?sandbox|failed to teardown pod \S+ network'
    explanation: >-
      The kubelet cannot finish stopping a pod until the plugin's delete call succeeds, so the pod stays Terminating.
    remedy: >-
      Read the plugin's error with `kubectl describe pod {{ name }} -n {{ namespace }}`, and check the network agent on
      node {{ node }}.
    examples:
      fires:
        - 'KillPodSandboxError: "rpc error: failed to destroy network for sandbox \"0a1b\": plugin failed (delete)"'
        - 'networkPlugin cni failed to teardown pod "web-1_team" network: timeout'
      quiet:
        - 'Stopping container app'

  - id: cni-setup-failed
    title: "The CNI plugin fails to set up the pod's network{% if error %}: {{ error }}{% endif %}"
    severity: error
    needs: cni
    role: symptom
    shared: node
    match:
      in: [event, status]
      regex: '(?i)failed to setup network for sandbox|failed to create pod network sandbox|networkPlugin cni failed to set up pod'
    explanation: The plugin returned an error, so the pod has no sandbox and none of its containers was created.
    remedy: >-
      Read the error with `kubectl describe pod {{ name }} -n {{ namespace }}`, and check the network agent on node {{
      node }}.
    examples:
      fires:
        - 'failed to setup network for sandbox "0a1b": plugin type="bridge" failed (add): netplugin failed'
        - 'failed to create pod network sandbox k8s_web-1: error adding pod to CNI network'
        - 'networkPlugin cni failed to set up pod "web-1_team" network'
      quiet:
        - 'Pod sandbox changed, it will be killed and re-created.'

  - id: connect-refused
    title: >-
      Connections to {{ outside or localhost or address or address2 or address3 or address4 or address5 or address6 or
      address7 or address8 or address9 or address10 or 'a dependency' }}{% if outside %}, outside the cluster,{% elif
      localhost %}, in the pod itself,{% endif %} are refused
    severity: error
    needs: service
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)dial tcp[46]? (?P<address>\S+): (?:(?:connect|getsockopt): connection refused|connectex: No connection could be made)|connect ECONNREFUSED (?P<address2>[\w.:\[\]-]*\d)|ipv4:(?P<address3>[\d.:]+): .*connection refused|connection refused: (?:[\w.-]*/)?(?P<address4>[\d.]+:\d+)|connect to (?P<address5>[\w.-]+(?::| port )\d+).*connection refused|ConnectException: Connection refused|\[Errno 111\] Connection refused|connection refused - connect\(2\)(?: for \\*"?(?P<address6>[\w.:-]*\w))?|(?:HttpRequestException|SocketException \(111\)): Connection refused(?: \((?P<address7>[\w.-]+:\d+)\))?|\(111: Connection refused\) while connecting to upstream(?:.*upstream: \\*"(?:\w+://)?(?P<address8>[\w.-]+:\d+))?|(?:\[Errno 111\] Connect call failed \(''|Error 111 connecting to )(?P<address9>[\w.:-]*\w)|failed to connect to (?P<address10>[\w.-]+(?::| port )\d+) after 1?\d{1,3} ms: Could(?:n''t| not) connect to server|AggregateError \[ECONNREFUSED\]|(?:failed to open stream:|\[2002\]|RedisException:) Connection refused|Connection refused \(os error 111\)|can''t connect to remote host[^:]*: Connection refused'
    explanation: Nothing listens at that address and port. A Service with no ready pod refuses connections too.
    remedy: >-
      {% if outside %}Check that {{ outside }} is up and is the right address, and that its firewall admits the
      cluster's outgoing addresses.{% elif localhost %}In a pod, localhost is the pod itself. Give the program its
      server's Service name or, if the server is a sidecar, check that container.{% else %}Check the address and
      port, and that the server listens there on all interfaces.{% endif %}
    examples:
      fires:
        - 'dial tcp 10.96.4.4:8080: connect: connection refused'
        - 'Error: connect ECONNREFUSED 10.96.4.4:8080'
        - 'ipv4:10.96.4.4:50051: Failed to connect to remote host: Connection refused'
        - 'AnnotatedConnectException: Connection refused: api/10.96.4.4:8080'
        - 'curl: (7) Failed to connect to api.example.com port 80: Connection refused'
        - 'java.net.ConnectException: Connection refused'
        - 'ConnectionRefusedError: [Errno 111] Connection refused'
        - 'dial tcp 10.96.4.4:8080: connectex: No connection could be made because the target machine actively refused it.'
        - 'Errno::ECONNREFUSED: Connection refused - connect(2) for "api" port 8080'
        - 'System.Net.Http.HttpRequestException: Connection refused (api:8080)'
        - 'System.Net.Sockets.SocketException (111): Connection refused'
        - 'connect() failed (111: Connection refused) while connecting to upstream, upstream: "http://10.96.4.4:8080/"'
        - "ConnectionRefusedError: [Errno 111] Connect call failed ('10.96.4.4', 8080)"
        - 'Error 111 connecting to cache:6380. Connection refused.'
        - 'curl: (7) Failed to connect to api port 80 after 2 ms: Could not connect to server'
        - 'AggregateError [ECONNREFUSED]:'
        - 'file_get_contents(http://api/): Failed to open stream: Connection refused'
        - 'SQLSTATE[HY000] [2002] Connection refused'
        - 'tcp connect error: Connection refused (os error 111)'
        - "wget: can't connect to remote host (10.96.4.4): Connection refused"
      quiet:
        - "curl: (28) Failed to connect to api port 80 after 130000 ms: Couldn't connect to server"
        - 'connected to 10.96.4.4:8080'

  - id: connect-timeout
    title: >-
      Connections to {{ outside or address or address2 or address3 or address4 or address5 or address6 or address7 or
      address8 or address9 or 'a dependency' }}{% if outside %}, outside the cluster,{% endif %} get no answer
    severity: error
    needs: service
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)dial tcp (?P<address>\S+): i/o timeout|dial tcp (?P<address2>\S+): connect: (?:(?:connection|operation) timed out|no route to host|network is unreachable)|connect ETIMEDOUT (?P<address3>[\w.:\[\]-]*\d)|connect E(?:HOST|NET)UNREACH (?P<address4>[\w.:\[\]-]*\d)|connection to (?P<address5>[\w.-]*\w) timed out\. \(connect timeout|SocketTimeoutException: connect timed out|NoRouteToHostException|failed to connect to (?P<address6>[\w.-]+(?::| port )\d+)(?:(?: after \d+ ms)?: (?:(?:connection|operation) timed out|timeout was reached|no route to host)| after (?:[3-9]|\d{2,})\d{3} ms: Could(?:n''t| not) connect to server)|failed to open TCP connection to (?P<address7>[\w.-]+:\d+) \((?:execution expired|connection timed out|no route to host)|(?:timed out|no route to host|host is unreachable)\) while connecting to upstream(?:.*upstream: \\*"(?:\w+://)?(?P<address8>[\w.-]+:\d+))?|(?:HttpRequestException|SocketException \(11[03]\)): (?:connection timed out|no route to host)(?: \((?P<address9>[\w.-]+:\d+)\))?|ConnectTimeoutException|ConnectException: (?:connection|operation) timed out|UND_ERR_CONNECT_TIMEOUT|Net::OpenTimeout|\[Errno 113\] (?:No route to host|Host is unreachable|Connect call failed)|\[2002\] (?:(?:connection|operation) timed out|no route to host)'
    explanation: >-
      Packets to that address are dropped or have no route. A NetworkPolicy, a firewall or a host that is gone does
      this.
    remedy: >-
      {% if outside %}Check that {{ outside }} is up and is the right address, and that its firewall admits the
      cluster's outgoing addresses.{% else %}Check the address, and any NetworkPolicy or firewall at either end.{% endif %}
    examples:
      fires:
        - 'dial tcp 10.1.2.3:8080: i/o timeout'
        - 'dial tcp 10.1.2.3:8080: connect: no route to host'
        - 'Error: connect ETIMEDOUT 192.0.2.7:443'
        - 'Error: connect EHOSTUNREACH 192.0.2.7:443'
        - 'Connection to api.example.com timed out. (connect timeout=5)'
        - 'java.net.SocketTimeoutException: Connect timed out'
        - "curl: (28) Failed to connect to api port 80 after 130000 ms: Couldn't connect to server"
        - 'cURL error 28: Failed to connect to api port 80 after 5001 ms: Timeout was reached'
        - 'Failed to open TCP connection to api:80 (execution expired)'
        - 'upstream timed out (110: Connection timed out) while connecting to upstream, upstream: "http://10.1.2.3:8080/"'
        - 'System.Net.Http.HttpRequestException: No route to host (api:8080)'
        - 'io.netty.channel.ConnectTimeoutException: connection timed out: api/10.96.4.4:8080'
        - 'java.net.ConnectException: Connection timed out'
        - "code: 'UND_ERR_CONNECT_TIMEOUT'"
        - 'Net::OpenTimeout (execution expired)'
        - 'OSError: [Errno 113] No route to host'
        - 'SQLSTATE[HY000] [2002] Connection timed out'
      quiet:
        - 'upstream timed out (110: Connection timed out) while reading response header from upstream'
        - 'curl: (7) Failed to connect to api port 80 after 2 ms: Could not connect to server'
        - 'dial tcp: lookup api.example.com: i/o timeout'
