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
      regex: '(?i)not yet valid: current time \S+ is before|CertificateNotYetValidException'
    replaces: [tls-certificate-expired]
    explanation: >-
      The certificate starts later than this machine's present time. Its clock is behind, or the issuer's was ahead.
    remedy: Compare `timedatectl` on both machines, and repair time synchronisation.
    examples:
      fires:
        - 'x509: certificate has expired or is not yet valid: current time 2024-01-01T00:00:00Z is before 2024-01-01T02:00:00Z'
      quiet:
        - 'x509: certificate has expired or is not yet valid: current time 2024-02-01T00:00:00Z is after 2024-01-01T00:00:00Z'

  - id: tls-certificate-expired
    title: A TLS certificate has expired
    severity: error
    shared: cluster
    match:
      in: [log, event, status]
      regex: '(?i)certificate has expired|CertificateExpiredException|remote error: tls: expired certificate'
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
      quiet:
        - 'x509: certificate has expired or is not yet valid: current time 2024-01-01T00:00:00Z is before 2024-01-01T02:00:00Z'

  - id: tls-name-mismatch
    title: The server's TLS certificate does not list the name or IP address used to reach it
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)doesn''t contain any IP SANs|x509: certificate is valid for|certificate is not valid for any names|relies on legacy Common Name|no subject alternative (?:DNS )?names? (?:matching|present)|does not match certificate''s altnames|certificate verify failed: (?:hostname|IP address) mismatch'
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
      quiet:
        - 'certificate is valid for 364 more days'

  - id: tls-unknown-authority
    title: A TLS certificate is signed by a CA that the other side does not trust
    severity: error
    match:
      in: [log, event, status]
      regex: '(?i)certificate signed by unknown authority|PKIX path building failed|unable to get local issuer certificate|self.signed certificate in certificate chain|certificate verify failed: self.signed|unable to verify the first certificate'
      unless: '(?i)TLS handshake error from|level\\*":\\*"info|level=info|pull image|pulling image|unpack image|sandbox image|ErrImagePull|pinging container registry|initializing source|calling (?:admission )?webhook'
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
      quiet:
        - 'http: TLS handshake error from 10.1.2.3:40001: EOF'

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
        - 'http: TLS handshake error from 10.1.2.3:40001: no serving certificate available for the kubelet'
        - 'Get "https://192.0.2.11:10250/metrics/resource": remote error: tls: internal error'
      quiet:
        - 'http: TLS handshake error from 10.1.2.3:40001: EOF'

  - id: token-rejected
    title: The API server rejects a client's token as invalid or expired
    severity: error
    confidence: medium
    match:
      in: [log]
      regex: '(?i)invalid bearer token|service account token has (?:expired|been invalidated)|the server has asked for the client to provide credentials|you must be logged in to the server|failed to list \*\S+: Unauthorized'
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
      quiet:
        - 'pods is forbidden: User "web" cannot list resource "pods"'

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

  - id: cache-sync-timed-out
    title: The controller gave up waiting for its caches to sync
    severity: error
    needs: api-server
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)timed out waiting for cache to be synced'
    explanation: >-
      It could not list one of the kinds it watches. A missing permission, a missing CRD or an unreachable API server is
      behind it.
    remedy: >-
      Find the first failed list call in the log of its last run, and mend that. It is often a missing permission or
      CRD.
    examples:
      fires:
        - 'failed to wait for widget caches to sync: timed out waiting for cache to be synced'
      quiet:
        - 'Waiting for caches to sync'

  - id: cloud-credentials-missing
    title: The application has no usable cloud credentials
    severity: error
    confidence: medium
    match:
      in: [log.container]
      regex: '(?i)NoCredentialProviders: no valid providers|unable to locate credentials|not authorized to perform:? sts:AssumeRoleWithWebIdentity|could not find default credentials|DefaultCredentialsError|no matching federated identity record'
    explanation: >-
      The cloud SDK found no key, and workload identity is not set up for this pod's ServiceAccount or does not trust
      it.
    remedy: >-
      Check the identity annotations in `kubectl get serviceaccounts -n {{ namespace }} -o yaml`, and the trust policy
      of the role.
    examples:
      fires:
        - 'NoCredentialProviders: no valid providers in chain'
        - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
        - 'AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity'
        - 'google: could not find default credentials'
      quiet:
        - 'Found credentials in environment variables.'
