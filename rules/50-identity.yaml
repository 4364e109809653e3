# Certificates, tokens and permissions.
rules:
  - id: tls-kubelet-client-expired
    title: The kubelet's client certificate has expired
    severity: critical
    match:
      in: [log]
      regex: '(?i)bootstrap client certificate (?:in \S+ )?is expired'
    replaces: [tls-certificate-expired, kubelet-config-unusable, config-file-missing, apiserver-unreachable]
    explains:
      - {rules: [node-silent, node-not-ready, unit-*], via: node}
    explanation: >-
      The kubelet can no longer sign in or renew, and exits. Its complaint about a missing bootstrap kubeconfig follows
      from that.
    remedy: Issue a new kubelet.conf, with kubeadm by `kubeadm kubeconfig user`, or join the node again.
    examples:
      fires:
        - 'part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2024-01-01'
        - 'Part of the existing bootstrap client certificate is expired: 2024-01-01'
      quiet:
        - 'Certificate expiration is 2030-01-01, rotation deadline is 2029-10-01'

  - id: tls-clock-behind
    title: A certificate is not yet valid, so a clock is wrong
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)not yet valid: current time \S+ is before|CertificateNotYetValidException|certificate is not yet valid|invalid peer certificate: NotValidYet'
    replaces: [tls-certificate-expired]
    explanation: >-
      The certificate starts later than this machine's present time. Its clock is behind, or the issuer's was ahead.
    remedy: Compare `timedatectl` on both machines, and repair time synchronisation.
    examples:
      fires:
        - 'x509: certificate has expired or is not yet valid: current time 2024-01-01T00:00:00Z is before 2024-01-01T02:00:00Z'
        - 'curl: (60) SSL certificate problem: certificate is not yet valid'
        - 'invalid peer certificate: NotValidYet'
      quiet:
        - 'x509: certificate has expired or is not yet valid: current time 2024-02-01T00:00:00Z is after 2024-01-01T00:00:00Z'

  - id: tls-certificate-expired
    title: A TLS certificate has expired
    severity: error
    shared: cluster
    match:
      in: [log, event, status]
      regex: '(?i)certificate has expired|CertificateExpiredException|remote error: tls: expired certificate|alert certificate expired|fatal alert: certificate_expired|invalid peer certificate: (?:certificate )?expired'
      unless: '(?i)current time \S+ is before|pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook'
    explains:
      - {rules: [apiserver-*, node-silent, node-not-ready], via: node}
    explanation: One side presented a certificate past its end date. The certificates that kubeadm issues last a year.
    remedy: >-
      For the control plane, run `kubeadm certs check-expiration`. Otherwise renew the certificate of the peer named in
      the message.
    examples:
      fires:
        - '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid: current time 2024-02-01T00:00:00Z is after 2024-01-01T00:00:00Z"'
        - 'java.security.cert.CertificateExpiredException: NotAfter: Mon Jan 01 00:00:00 UTC 2024'
        - 'SSL routines::sslv3 alert certificate expired'
        - 'Received fatal alert: certificate_expired'
        - 'invalid peer certificate: Expired'
      quiet:
        - 'x509: certificate has expired or is not yet valid: current time 2024-01-01T00:00:00Z is before 2024-01-01T02:00:00Z'

  - id: tls-name-mismatch
    title: "The server's TLS certificate does not list the name or IP address used to reach it: {{ error }}"
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)doesn''t contain any IP SANs|x509: certificate is valid for|certificate is not valid for any names|relies on legacy Common Name|no subject alternative (?:DNS )?names? (?:matching|present)|does not match certificate''s altnames|certificate verify failed: (?:hostname|IP address) mismatch|no alternative certificate subject name matches|RemoteCertificateNameMismatch|invalid peer certificate: (?:NotValidForName|certificate not valid for name)'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook'
    explanation: >-
      The client checks its target against the certificate's subject alternative names, and it is not among them.
      Self-signed kubelet certificates have no IP addresses, which stops metrics-server.
    remedy: >-
      Connect by a listed name or reissue the certificate. For kubelets, set `serverTLSBootstrap: true` and approve
      their requests.
    examples:
      fires:
        - "x509: cannot validate certificate for 192.0.2.11 because it doesn't contain any IP SANs"
        - 'x509: certificate is valid for a.example.com, not b.example.com'
        - 'x509: certificate relies on legacy Common Name field, use SANs instead'
        - 'No subject alternative DNS name matching b.example.com found'
        - 'curl: (60) SSL: no alternative certificate subject name matches target host name ''b.example.com'''
        - 'The remote certificate is invalid according to the validation procedure: RemoteCertificateNameMismatch'
        - 'invalid peer certificate: NotValidForName'
      quiet:
        - 'certificate is valid for 364 more days'

  - id: tls-unknown-authority
    title: "A TLS certificate is signed by a CA that the other side does not trust: {{ error }}"
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)certificate signed by unknown authority|PKIX path building failed|unable to get local issuer certificate|self.signed certificate in certificate chain|certificate verify failed: self.signed|unable to verify the first certificate|certificate problem: self.signed|DEPTH_ZERO_SELF_SIGNED_CERT|unable to find valid certification path|invalid peer certificate: UnknownIssuer|certificate chain: UntrustedRoot|remote error: tls: unknown certificate authority|x509: .{1,100} certificate is not trusted'
      unless: '(?i)TLS handshake error from|pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook'
      level: warning
    explanation: >-
      The issuer is missing from the trust store. It is a private CA, a proxy that intercepts TLS, or a CA that was
      replaced.
    remedy: See the issuer with `openssl s_client -showcerts -connect HOST:PORT`, and add it to the client's CA bundle.
    examples:
      fires:
        - 'Get "https://api.example.com": x509: certificate signed by unknown authority'
        - 'ValidatorException: PKIX path building failed'
        - '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate'
        - 'Error: self-signed certificate in certificate chain'
        - 'curl: (60) SSL certificate problem: self-signed certificate'
        - 'code: ''DEPTH_ZERO_SELF_SIGNED_CERT'''
        - 'unable to find valid certification path to requested target'
        - 'invalid peer certificate: UnknownIssuer'
        - 'The remote certificate is invalid because of errors in the certificate chain: UntrustedRoot'
        - 'Get "https://api.example.com": remote error: tls: unknown certificate authority'
        - 'x509: "api.example.com" certificate is not trusted'
      quiet:
        - 'http: TLS handshake error from 10.1.2.3:40001: EOF'
        - 'level=info msg="trying the next mirror" error="x509: certificate signed by unknown authority"'

  - id: tls-kubelet-serving-missing
    title: "The kubelet has no serving certificate: its signing request is not approved"
    severity: error
    shared: cluster
    match:
      in: [log]
      regex: '(?i)no serving certificate available for the kubelet|:10250\b.*remote error: tls: internal error'
      min_count: 3
    explanation: >-
      Nothing approves kubelet serving requests by default. Until one is approved, logs, exec and metrics fail for that
      node.
    remedy: List them with `kubectl get csr`, check the requester, and run `kubectl certificate approve NAME`.
    examples:
      fires:
        - line: 'http: TLS handshake error from 10.1.2.3:40001: no serving certificate available for the kubelet'
          times: 3
        - line: 'Get "https://192.0.2.11:10250/metrics/resource": remote error: tls: internal error'
          times: 3
      quiet:
        - 'http: TLS handshake error from 10.1.2.3:40001: EOF'

  - id: token-rejected
    title: The API server rejects a client's token as invalid or expired
    severity: error
    confidence: medium
    match:
      in: [log]
      regex: '(?i)unable to authenticate the request.*invalid bearer token|\[invalid bearer token|service account token has (?:expired|been invalidated)|the server has asked for the client to provide credentials|you must be logged in to the server|failed to (?:list|watch) \*\S+: Unauthorized|error retrieving (?:resource|lease) lock.{1,120}\bUnauthorized|failed to get server groups: Unauthorized'
      unless: '(?i)tokenreviews|dial tcp|context canceled|deadline exceeded'
    explanation: >-
      Authentication failed before any permission was checked. The client kept an old token, its ServiceAccount or
      signing key was replaced, or a clock is wrong.
    remedy: Restart the client so that it gets a new token, and compare `date -u` across the nodes.
    examples:
      fires:
        - '"Unable to authenticate the request" err="[invalid bearer token, service account token has expired]"'
        - 'the server has asked for the client to provide credentials'
        - 'failed to list *v1.Pod: Unauthorized'
        - 'error retrieving resource lock team/widgets: Unauthorized'
        - 'failed to get server groups: Unauthorized'
      quiet:
        - 'pods is forbidden: User "web" cannot list resource "pods"'
        - 'GET /orders 401: invalid bearer token'

  - id: rbac-escalation-denied
    title: RBAC forbids granting permissions that the caller does not hold
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)attempting to grant RBAC permissions not currently held|attempt to grant extra privileges'
    explanation: A client may create or bind a role only if it has every permission in it, or the escalate or bind verb.
    remedy: >-
      If the caller is meant to have the permissions that the message lists, add them to its own role. Otherwise take
      them out of the role that it creates.
    examples:
      fires:
        - 'user "installer" is attempting to grant RBAC permissions not currently held'
      quiet:
        - 'clusterrole.rbac.authorization.k8s.io/web created'

  - id: autopilot-namespace-managed
    title: "GKE Autopilot allows no change in its managed namespace {{ managed }}"
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)authz(?: \[[^\]]*\])?: the namespace \\*"(?P<managed>[\w-]+)\\*" is managed'
    replaces: [rbac-denied]
    explanation: On Autopilot, Google keeps kube-system and its other namespaces to itself, whatever RBAC grants.
    remedy: Install into another namespace, and turn off the parts of the chart that create objects or leases there.
    examples:
      fires:
        - 'GKE Warden authz [denied by managed-namespaces-limitation]: the namespace "kube-system" is managed'
      quiet:
        - 'the namespace "shop" is managed by a team'

  - id: rbac-denied
    title: >-
      RBAC does not let {{ user | replace('system:serviceaccount:', 'ServiceAccount ') }} {{ verb }} {{ resource or
      resource2 }}
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)is forbidden: User \\*"(?P<user>[^"\\]+)\\*" cannot (?P<verb>\w+) (?:resource \\*"(?P<resource>[\w./-]+)(?:\\*" in API group \\*"(?P<api_group>[\w.-]*)\\*")?|(?P<resource2>[\w./-]+))(?: in the namespace \\*"(?P<within>[\w-]+)| at the (?P<wide>cluster) scope)?'
      unless: '(?i)system:anonymous|falling back|resource \\*"events\\*"|no relationship found between|User \\*"system:kube-(?:scheduler|controller-manager)\\*"'
    replaces: [cache-sync-timed-out]
    explanation: >-
      The caller is known, but no Role or ClusterRole bound to it allows this call. Controllers often wait two minutes
      for their caches and then exit.
    remedy: >-
      {% set parts = (resource or resource2) | split('/') | list %}If the call is meant to be made, allow it in a {% if
      wide %}ClusterRole with a ClusterRoleBinding{% else %}Role bound in {{ within or 'that namespace' }}{% endif %},
      or correct the subject of the binding. Then test it with `kubectl auth can-i {{ verb }} {{ parts[0] }}{% if
      api_group %}.{{ api_group }}{% endif %}{% if parts | length > 1 %} --subresource {{ parts[1] }}{% endif %} --as {{
      user }} {% if wide %}-A{% else %}-n {{ within or namespace }}{% endif %}`.
    examples:
      fires:
        - 'pods is forbidden: User "system:serviceaccount:team:web" cannot list resource "pods" in API group "" at the cluster scope'
        - 'err="pods is forbidden: User \"system:serviceaccount:team:web\" cannot watch resource \"pods\" in API group \"\""'
        - 'pods is forbidden: User "system:serviceaccount:team:web" cannot list pods in the namespace "team"'
      quiet:
        - 'nodes is forbidden: User "system:kube-scheduler" cannot list resource "nodes" in API group ""'
        - 'pods "web-1" is forbidden: exceeded quota: team'

  - id: rbac-kubelet-denied
    title: RBAC does not let {{ user | replace('system:serviceaccount:', 'ServiceAccount ') }} use the kubelet's API
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)Forbidden \(user=(?P<user>[^,\s]+), verb=\w+, resource=nodes, subresource'
      unless: '(?i)user=system:anonymous'
    explanation: >-
      The kubelet asks the API server whether its caller may use a subresource of nodes, such as metrics, stats or
      proxy.
    remedy: >-
      If the call is meant to be made, allow `nodes/SUBRESOURCE`, as the message names it, in a ClusterRole bound to {{
      user }}.
    examples:
      fires:
        - 'Forbidden (user=system:serviceaccount:team:agent, verb=get, resource=nodes, subresource=stats)'
      quiet:
        - 'Forbidden (user=system:anonymous, verb=get, resource=nodes, subresource=metrics)'

  - id: cache-sync-timed-out
    title: The controller gave up waiting for its caches to sync
    severity: error
    needs: api-server
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)timed out waiting for cache to be synced|failed to wait for (?:\S+ )?caches to sync'
    explanation: >-
      It could not list one of the kinds it watches. A missing permission, a missing CRD or an unreachable API server is
      behind it.
    remedy: >-
      Find the first failed list call in the log of its last run, and mend that. It is often a missing permission or
      CRD.
    examples:
      fires:
        - 'failed to wait for widget caches to sync: timed out waiting for cache to be synced'
        - 'error running the controller: failed to wait for caches to sync'
      quiet:
        - 'Waiting for caches to sync'

  - id: cloud-credentials-missing
    title: The cloud client has no usable credentials
    severity: error
    confidence: medium
    match:
      in: [log.container, event, status]
      regex: '(?i)NoCredentialProviders: no valid providers|unable to locate credentials|could not find default credentials|DefaultCredentialsError|no EC2 IMDS role found|could not load credentials from any providers|unable to load (?:AWS )?credentials from any (?:of the )?provider|could not load the default credentials|your default credentials were not found|application default credentials are not available|DefaultAzureCredential(?: failed to retrieve|: failed to acquire) a token'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source'
      level: warning
    replaces:
      - load-balancer-failed
      - volume-provisioning-failed
      - volume-attach-failed
      - external-secret-unreadable
      - keda-trigger-failing
      - velero-location-unavailable
      - acme-dns-record-refused
    explanation: >-
      The cloud SDK found no key, and workload identity is not set up for this pod's ServiceAccount. A pod gets that
      identity only when it is created.
    remedy: >-
      Give the ServiceAccount of the pod that makes the call a cloud identity, or give the pod a key. Then recreate the
      pod.
    examples:
      fires:
        - 'NoCredentialProviders: no valid providers in chain'
        - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
        - 'google: could not find default credentials'
        - 'get credentials: failed to refresh cached credentials, no EC2 IMDS role found, operation error ec2imds: GetMetadata'
        - 'CredentialsProviderError: Could not load credentials from any providers'
        - 'SdkClientException: Unable to load credentials from any of the providers in the chain'
        - 'Error: Could not load the default credentials.'
        - 'java.io.IOException: Your default credentials were not found.'
        - 'The Application Default Credentials are not available.'
        - 'DefaultAzureCredential failed to retrieve a token from the included credentials.'
        - 'DefaultAzureCredential: failed to acquire a token.'
      quiet:
        - 'Found credentials in environment variables.'

  - id: cloud-identity-untrusted
    title: The cloud role does not trust the pod's ServiceAccount
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)not authorized to perform:? sts:AssumeRoleWithWebIdentity|no OpenIDConnect provider found in your account|no matching federated identity record|iam\.serviceAccounts\.getAccessToken\W+denied'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source'
    replaces:
      - cloud-credentials-missing
      - load-balancer-failed
      - volume-provisioning-failed
      - volume-attach-failed
      - external-secret-unreadable
      - keda-trigger-failing
      - velero-location-unavailable
      - acme-dns-record-refused
    explanation: >-
      The pod presented its token, and the cloud would not exchange it. The role names another namespace, ServiceAccount
      or cluster issuer, or does not exist.
    remedy: >-
      Make the role's trust policy, federated credential or workloadIdentityUser binding name this cluster, and the
      pod's namespace and ServiceAccount.
    examples:
      fires:
        - 'api error AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity'
        - 'InvalidIdentityToken: No OpenIDConnect provider found in your account for https://oidc.example.com'
        - 'AADSTS700213: No matching federated identity record found for presented assertion subject'
        - 'Permission ''iam.serviceAccounts.getAccessToken'' denied on resource (or it may not exist).'
      quiet:
        - 'Assumed the role with sts:AssumeRoleWithWebIdentity'

  - id: cloud-credentials-rejected
    title: The cloud rejects the key as wrong or expired
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)security token included in the request is (?:invalid|expired)|AADSTS7000215|AADSTS7000222|invalid_grant.{1,60}invalid JWT signature'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source'
      level: warning
    replaces:
      - cloud-credentials-missing
      - load-balancer-failed
      - volume-provisioning-failed
      - volume-attach-failed
      - external-secret-unreadable
      - keda-trigger-failing
      - velero-location-unavailable
      - acme-dns-record-refused
    explanation: >-
      The key was mistyped, rotated or deleted, or was a temporary one. A newline at the end of a Secret's value has the
      same effect.
    remedy: Put a current key in the Secret, and restart the pods that read it.
    examples:
      fires:
        - 'InvalidClientTokenId: The security token included in the request is invalid.'
        - 'AADSTS7000215: Invalid client secret provided.'
        - 'AADSTS7000222: The provided client secret keys for app ''web'' are expired.'
        - '{"error":"invalid_grant","error_description":"Invalid JWT Signature."}'
      quiet:
        - 'Refreshed the security token'

  - id: cloud-permission-denied
    title: The cloud identity lacks permission {{ aws or azure or gcp or gcp2 }}
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)is not authorized to perform: (?P<aws>[\w-]+:\w+)|does not have authorization to perform action ''(?P<azure>[\w./]+)''|does not have (?P<gcp>\w+\.\w+\.\w+) access to|Required ''(?P<gcp2>\w+\.\w+\.\w+)'' permission'
      unless: '(?i)pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source'
      level: warning
    replaces:
      - cloud-credentials-missing
      - load-balancer-failed
      - volume-provisioning-failed
      - volume-attach-failed
      - external-secret-unreadable
      - keda-trigger-failing
      - velero-location-unavailable
      - acme-dns-record-refused
    explanation: >-
      The cloud knows the caller, and no policy of its role allows this call. If the message names the node's role, the
      pod's own identity is not in use.
    remedy: >-
      Check that the message names the identity that you expect, and grant it the permission if the call is meant to be
      made.
    examples:
      fires:
        - 'User: arn:aws:sts::111122223333:assumed-role/web/1 is not authorized to perform: secretsmanager:GetSecretValue on resource: db'
        - 'The client ''web'' with object id ''1'' does not have authorization to perform action ''Microsoft.Network/dnsZones/read'' over scope'
        - 'web@example.com does not have storage.objects.list access to the Google Cloud Storage bucket.'
        - 'googleapi: Error 403: Required ''compute.instances.get'' permission for ''projects/shop'''
      quiet:
        - 'User web is not authorized to perform this action'
