# Name resolution inside pods, and faults of the cluster DNS server.
rules:
  - id: dns-timeout
    title: "DNS lookups time out: the resolver gives no answer"
    severity: error
    needs: dns
    shared: cluster
    match:
      in: [log.container, event, status]
      regex: '(?i)lookup \S+ on \S+ (?:read|write|dial) (?:udp|tcp) \S+ i/o timeout|lookup \S+: i/o timeout|getaddrinfo EAI_AGAIN|temporary failure in name resolution|no servers could be reached|timeout while contacting DNS servers|DnsNameResolverTimeoutException|could not be resolved \(110:|\[Errno -3\] Try again|getaddrinfo(?:\(3\)| for \S+)?(?: failed)?: Try again|(?:to address|address information): Try again|UnknownHostException: \S+ Try again|server host ''[^'']+'' \(-3\)|HttpRequestException: Resource temporarily unavailable|resolving timed out after|The (?:DNS operation timed out|resolution lifetime expired)'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook|IP address \S+ could not be resolved'
    replaces: [connect-*, database-unreachable]
    explanation: >-
      Queries to the resolver go unanswered, so the host being looked up was never contacted. A NetworkPolicy without
      egress to port 53, a broken pod network or a cluster DNS with no ready pod all do this.
    remedy: >-
      Check the DNS pods with `kubectl get pods -n kube-system -l k8s-app=kube-dns -o wide`, then egress rules with
      `kubectl get networkpolicy -n {{ namespace }}`.
    examples:
      fires:
        - 'dial tcp: lookup db.example.com on 10.96.0.10:53: read udp 10.1.2.3:40001->10.96.0.10:53: i/o timeout'
        - 'dial tcp: lookup queue: i/o timeout'
        - 'Error: getaddrinfo EAI_AGAIN api.example.com'
        - 'socket.gaierror: [Errno -3] Temporary failure in name resolution'
        - ';; connection timed out; no servers could be reached'
        - 'DNS resolution failed for api:50051: Timeout while contacting DNS servers'
        - 'io.netty.resolver.dns.DnsNameResolverTimeoutException: query via UDP timed out'
        - 'api.example.com could not be resolved (110: Operation timed out)'
        - 'socket.gaierror: [Errno -3] Try again'
        - 'php_network_getaddresses: getaddrinfo for cache failed: Try again'
        - 'Failed to open TCP connection to api:80 (getaddrinfo: Try again)'
        - 'could not translate host name "db" to address: Try again'
        - 'java.net.UnknownHostException: db: Try again'
        - "ERROR 2005 (HY000): Unknown MySQL server host 'db' (-3)"
        - 'System.Net.Http.HttpRequestException: Resource temporarily unavailable (api:80)'
        - 'curl: (28) Resolving timed out after 5000 milliseconds'
        - 'dns.resolver.LifetimeTimeout: The resolution lifetime expired after 5.4 seconds'
      quiet:
        - 'fork: Resource temporarily unavailable'
        - 'dial tcp 10.1.2.3:5432: i/o timeout'

  - id: dns-refused
    title: DNS queries are refused or cannot reach the resolver
    severity: error
    needs: dns
    shared: cluster
    match:
      in: [log.container, event, status]
      regex: '(?i)lookup \S+ on \S+ (?:read|write|dial) (?:udp|tcp) \S+ \w+: connection refused|lookup \S+ on \S+ (?:read|write|dial) (?:udp|tcp) \S+ \w+: no route to host|lookup \S+ on \S+ (?:read|write|dial) (?:udp|tcp) \S+ \w+: operation not permitted|lookup \S+ on \S+ (?:read|write|dial) (?:udp|tcp) \S+ \w+: network is unreachable|could not contact DNS servers|connection refused\) while resolving|communications error to \S+#53: (?:connection refused|host unreachable)|query(?:A|AAAA|Srv|Txt) ECONNREFUSED'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook'
    replaces: [connect-*, database-unreachable]
    explanation: >-
      Nothing accepts queries at the resolver's address. A DNS Service with no ready pod rejects them, and so does a
      stopped node-local cache.
    remedy: >-
      Check that the DNS Service has backends with `kubectl get endpointslices -n kube-system -l k8s-app=kube-dns`.
    examples:
      fires:
        - 'lookup db on 10.96.0.10:53: read udp 10.1.2.3:40001->10.96.0.10:53: read: connection refused'
        - 'lookup db on 10.96.0.10:53: read udp 10.1.2.3:40001->10.96.0.10:53: read: no route to host'
        - 'lookup db on 10.96.0.10:53: write udp 10.1.2.3:40001->10.96.0.10:53: write: operation not permitted'
        - 'lookup db on 10.96.0.10:53: dial udp 10.96.0.10:53: connect: network is unreachable'
        - 'DNS resolution failed for api:50051: Could not contact DNS servers'
        - 'recv() failed (111: Connection refused) while resolving, resolver: 10.96.0.10:53'
        - ';; communications error to 10.96.0.10#53: connection refused'
        - 'Error: querySrv ECONNREFUSED _mongodb._tcp.db.example.com'
      quiet:
        - 'dial tcp 10.1.2.3:5432: connect: connection refused'

  - id: dns-no-such-host
    title: >-
      DNS cannot resolve {{ host or host2 or host3 or host4 or host5 or host6 or host7 or host8 or host9 or host10 or
      host11 or host12 or host13 or host14 or 'a host name that the application needs' }}
    severity: error
    needs: dns
    match:
      in: [log.container, event, status]
      regex: '(?i)lookup (?P<host>[\w.-]*\w)(?: on \S+)?: no such host|UnknownHostException: (?:failed to resolve ''|unable to resolve host \\*")?(?P<host2>[\w.-]*\w)|getaddrinfo ENOTFOUND (?P<host3>[\w.-]*\w)|could not translate host name \\*"(?P<host4>[\w.-]*\w)|host not found in (?:upstream|resolver) \\*"(?P<host5>[\w.-]*\w)|(?:(?:host=''|resolve ''|server on ''|connecting to |connect to host |TCP connection to |getaddrinfo for )(?P<host6>[\w.-]*\w).*)?(?:name or service not known|name does not resolve|no address associated with hostname|no such host is known)(?: \((?P<host12>[\w.-]*\w):\d+\))?|(?:could not resolve (?:host|proxy): |unable to resolve host address [^\w ]{1,3})(?P<host7>[\w.-]*\w)|unknown (?:MySQL )?server host ''(?P<host8>[\w.-]*\w)|: bad address ''(?P<host9>[\w.-]*\w)|server can''t find (?P<host10>[\w.-]*\w): NXDOMAIN|DNS resolution failed for (?P<host11>[\w.-]*\w).*not found|(?P<host13>[\w.-]*\w) could not be resolved \(3: Host not found|(?:query(?:A|AAAA|Srv|Txt) ENOTFOUND|DNS query name does not exist:) (?P<host14>[\w.-]*\w)|channels\.UnresolvedAddressException'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook|temporary failure in name resolution|IP address \S+ could not be resolved|(?:to address:|UnknownHostException: \S+) try again|server host \S+ \(-3\)'
    replaces: [connect-*, database-unreachable]
    explanation: >-
      The resolver has no address for this name. Usual reasons are a typo, a Service in another namespace named without
      that namespace, and a headless Service with no ready pod.
    remedy: Compare the name with `kubectl get services -A`, and correct the setting or create the Service.
    examples:
      fires:
        - 'dial tcp: lookup db.example.com on 10.96.0.10:53: no such host'
        - 'dial tcp: lookup db: no such host'
        - 'Caused by: java.net.UnknownHostException: db.example.com'
        - 'Error: getaddrinfo ENOTFOUND db.example.com'
        - 'could not translate host name "db.example.com" to address: Name or service not known'
        - 'nginx: [emerg] host not found in upstream "api:8080" in /etc/nginx/nginx.conf:12'
        - "HTTPConnectionPool(host='api.example.com', port=80): Max retries exceeded ([Errno -2] Name or service not known)"
        - 'socket.gaierror: [Errno -2] Name or service not known'
        - 'curl: (6) Could not resolve host: api.example.com'
        - "ERROR 2005 (HY000): Unknown MySQL server host 'db.example.com' (-2)"
        - "nc: bad address 'db.example.com'"
        - "** server can't find db.example.com: NXDOMAIN"
        - 'DNS resolution failed for api:50051: Domain name not found'
        - 'socket.gaierror: [Errno -2] Name does not resolve'
        - 'socket.gaierror: [Errno -5] No address associated with hostname'
        - 'php_network_getaddresses: getaddrinfo for cache failed: Name does not resolve'
        - 'Failed to open TCP connection to api:80 (getaddrinfo: Name or service not known)'
        - 'System.Net.Http.HttpRequestException: Name or service not known (api:80)'
        - 'System.Net.Sockets.SocketException (11001): No such host is known.'
        - "wget: unable to resolve host address 'api.example.com'"
        - 'nginx: [emerg] host not found in resolver "kube-dns.kube-system" in /etc/nginx/nginx.conf:9'
        - 'api.example.com could not be resolved (3: Host not found)'
        - 'Error: querySrv ENOTFOUND _mongodb._tcp.db.example.com'
        - 'dns.resolver.NXDOMAIN: The DNS query name does not exist: db.example.com.'
        - 'Caused by: java.nio.channels.UnresolvedAddressException'
        - 'dial tcp: lookup db: no such host, will try again in 5s'
      quiet:
        - "[Warning] IP address '10.1.2.3' could not be resolved: Name or service not known"
        - 'java.net.UnknownHostException: db: Try again'
        - "Unknown MySQL server host 'db' (-3)"
        - 'could not translate host name "db" to address: Temporary failure in name resolution'
        - '[INFO] 10.1.2.3:4000 - 7 "A IN api.example.com.svc.cluster.local. udp 51 false 512" NXDOMAIN'

  - id: dns-server-failure
    title: "The DNS server returns an error for {{ host or host2 or host3 or host4 }}"
    severity: error
    needs: dns
    match:
      in: [log.container, event, status]
      regex: '(?i)lookup (?P<host>[\w.-]*\w) on \S+ server misbehaving|server can''t find (?P<host2>[\w.-]*\w): (?:SERVFAIL|REFUSED)|(?P<host3>[\w.-]*\w) could not be resolved \((?:2: Server failure|5: Operation refused)|query(?:A|AAAA|Srv|Txt) ESERVFAIL (?P<host4>[\w.-]*\w)'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook'
    replaces: [connect-*, database-unreachable]
    explanation: >-
      The resolver answered SERVFAIL or REFUSED. The name is outside the zones it serves, and the server it forwards to
      gave no usable reply.
    remedy: Check the spelling of the name, then read `kubectl logs -n kube-system -l k8s-app=kube-dns`.
    examples:
      fires:
        - 'dial tcp: lookup api.example.com on 10.96.0.10:53: server misbehaving'
        - "** server can't find api.example.com: SERVFAIL"
        - 'api.example.com could not be resolved (2: Server failure)'
        - 'Error: queryA ESERVFAIL api.example.com'
      quiet:
        - 'dial tcp: lookup api.example.com on 10.96.0.10:53: no such host'

  - id: dns-forwarding-loop
    title: CoreDNS forwards queries to itself in a loop
    severity: critical
    match:
      in: [log.container, status]
      regex: '(?i)Loop \(\S+ -> \S+\) detected for zone|more than twice, loop detected|forwarding loop detected in'
    explanation: >-
      The upstream that CoreDNS took from the node's resolv.conf leads back to CoreDNS, so it exits. This happens when
      that file names a local stub such as 127.0.0.53.
    remedy: >-
      Set the kubelet's resolvConf to the file with the real servers (often /run/systemd/resolve/resolv.conf), or name
      an upstream with `kubectl edit configmap coredns -n kube-system`.
    examples:
      fires:
        - '[FATAL] plugin/loop: Loop (127.0.0.1:40001 -> :53) detected for zone "."'
        - '[FATAL] plugin/loop: Seen "HINFO IN 1.2." more than twice, loop detected'
        - '[FATAL] plugin/loop: Forwarding loop detected in "." zone. Exiting.'
      quiet:
        - '[INFO] plugin/reload: Running configuration MD5 = 0a1b'

  - id: dns-corefile-invalid
    title: "CoreDNS cannot parse its Corefile{% if problem %}: {{ problem }}{% endif %}"
    severity: critical
    match:
      in: [log.container, status]
      regex: '(?i)Corefile:\d+ - (?:error during parsing|syntax error)(?:: (?P<problem>[^"\\]{1,80}))?|Corefile:\d+: unknown directive|cannot serve dns://\S+ - it is already defined|plugin/\w+: this plugin can only be used once per Server Block|plugin/forward: not an IP address or file'
    explanation: >-
      The Corefile has a syntax error, or names a plugin that this build of CoreDNS lacks. Upgrades cause it when a
      removed plugin such as proxy stays in the file.
    remedy: "Correct the quoted line with `kubectl edit configmap coredns -n {{ namespace }}`."
    examples:
      fires:
        - "/etc/coredns/Corefile:9 - Error during parsing: Unknown directive 'proxy'"
        - '/etc/coredns/Corefile:9: unknown directive: proxy'
        - 'cannot serve dns://.:53 - it is already defined'
        - 'plugin/hosts: this plugin can only be used once per Server Block'
        - 'plugin/forward: not an IP address or file: "dns.example.com"'
      quiet:
        - '[WARNING] No files matching import glob pattern: custom/*.server'

  - id: dns-upstream-missing
    title: "CoreDNS has no upstream: the node's resolv.conf lists no name server"
    severity: critical
    match:
      in: [log.container, status]
      regex: '(?i)plugin/(?:forward|proxy): no nameservers found'
    explanation: >-
      CoreDNS forwards to the servers in the resolv.conf that it inherits from the node, and exits if there is none.
    remedy: >-
      Add a nameserver to the file that the kubelet's resolvConf names and delete the pod, or name a server after
      `forward` in the Corefile.
    examples:
      fires:
        - 'plugin/forward: no nameservers found'
      quiet:
        - 'plugin/forward: no healthy proxies'

  - id: dns-server-waiting-for-api
    title: CoreDNS cannot load Services from the API server
    severity: error
    needs: api-server
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)plugin/ready: (?:still waiting on|plugins not ready): \\*"kubernetes|waiting for Kubernetes API before starting server|starting server with unsynced Kubernetes API'
      min_count: 3
    explanation: >-
      CoreDNS stays unready until it has listed Services and their endpoints. A wait that goes on means it cannot reach
      the API Service address, or is not allowed to list them.
    remedy: >-
      Look for the failed list call in `kubectl logs -n {{ namespace }} {{ name }}`, then check kube-proxy and the
      firewall on that node.
    examples:
      fires:
        - line: '[INFO] plugin/ready: Still waiting on: "kubernetes"'
          times: 3
        - line: '[INFO] plugin/ready: Plugins not ready: "kubernetes"'
          times: 3
        - line: '[INFO] plugin/kubernetes: waiting for Kubernetes API before starting server'
          times: 3
        - line: '[WARNING] plugin/kubernetes: starting server with unsynced Kubernetes API'
          times: 3
      quiet:
        - '[INFO] plugin/ready: listening on :8181'

  - id: dns-upstream-silent
    title: CoreDNS gets no answer from its upstream DNS server
    severity: warning
    shared: cluster
    on_healthy: true
    match:
      in: [log.container]
      regex: '(?i)plugin/errors: .*(?:i/o timeout|connection refused|no route to host|network is unreachable)|no healthy proxies|unreachable backend: '
      unless: '(?i)\bHINFO\b'
      min_count: 3
    explains:
      - {rules: [dns-timeout, dns-server-failure], via: cluster}
    explanation: >-
      CoreDNS forwards names outside the cluster to an upstream server, and those queries fail. Names of Services still
      resolve.
    remedy: >-
      Find the forward target with `kubectl get configmap -n {{ namespace }} -o yaml`, and check that pods can reach it
      on port 53 over UDP and TCP.
    examples:
      fires:
        - line: '[ERROR] plugin/errors: 2 example.com. A: read udp 10.1.2.3:40001->192.0.2.53:53: i/o timeout'
          times: 3
        - line: '[ERROR] plugin/errors: 2 example.com. A: no healthy proxies'
          times: 3
        - line: '[ERROR] 2 example.com. A: unreachable backend: read udp 10.1.2.3:40001->192.0.2.53:53: i/o timeout'
          times: 3
      quiet:
        - '[ERROR] plugin/errors: 2 123.456. HINFO: read udp 10.1.2.3:40001->192.0.2.53:53: i/o timeout'

  - id: harmless-coredns-import
    title: CoreDNS finds no optional custom configuration to import
    severity: info
    role: harmless
    match:
      in: [log.container]
      regex: '(?i)No files matching import glob pattern'
    explanation: Several distributions import a folder of optional overrides, which is empty by default.
    remedy: Nothing needs doing.
    examples:
      fires:
        - '[WARNING] No files matching import glob pattern: custom/*.server'
      quiet:
        - '/etc/coredns/Corefile:9 - Error during parsing: File to import not found'
