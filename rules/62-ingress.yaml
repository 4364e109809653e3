# ingress-nginx, the Gateway API and Istio.
rules:
  - id: ingress-class-unmatched
    title: ingress-nginx ignores Ingress {{ ingress }}, which is not of its class
    severity: warning
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)Ignoring ingress because of error while validating ingress class(?:\\*")? ingress=\\*"(?P<ingress>[\w./-]+)'
    explanation: >-
      The Ingress names no class, or one of another controller. If no controller takes it, it gets no address and
      requests get a 404.
    remedy: If this controller should serve it, set `spec.ingressClassName` to its name in `kubectl get ingressclasses`.
    examples:
      fires:
        - '"Ignoring ingress because of error while validating ingress class" ingress="team/web" error="ingress does not contain a valid IngressClass"'
      quiet:
        - '"Found valid IngressClass" ingress="team/web" ingressclass="nginx"'

  - id: ingress-snippet-forbidden
    title: ingress-nginx refuses the Ingress for a snippet or another risky annotation
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)contains risky annotation|Snippet directives are disabled by the Ingress administrator'
    replaces: [webhook-denied]
    explanation: >-
      Snippets are off by default since version 1.9, and since 1.12 annotations of critical risk are too. The whole
      Ingress is left out.
    remedy: >-
      Use ordinary annotations in its place. If all authors of Ingresses are trusted, set `allow-snippet-annotations`
      and `annotations-risk-level` in the controller's ConfigMap.
    examples:
      fires:
        - 'annotation group ConfigurationSnippet contains risky annotation based on ingress configuration'
        - 'nginx.ingress.kubernetes.io/server-snippet annotation cannot be used. Snippet directives are disabled by the Ingress administrator'
      quiet:
        - 'successfully validated configuration, accepting'

  - id: ingress-path-taken
    title: Ingress {{ other }} already serves this host and path
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)is already defined in ingress (?P<other>[\w./-]*\w)'
    replaces: [webhook-denied]
    explanation: >-
      ingress-nginx admits only one Ingress for each host and path, in any namespace, unless the second is a canary.
    remedy: Change the host or path, or delete {{ other }} if the new Ingress takes its place.
    examples:
      fires:
        - 'admission webhook "validate.nginx.ingress.kubernetes.io" denied the request: host "shop.example.com" and path "/" is already defined in ingress team/web'
      quiet:
        - 'successfully validated configuration, accepting'

  - id: ingress-path-type-wrong
    title: ingress-nginx allows the Ingress's path only with pathType ImplementationSpecific
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)ingress contains invalid paths: .*cannot be used with pathType'
    replaces: [webhook-denied]
    explanation: >-
      With strict validation, the default since version 1.12, Exact and Prefix paths may not hold a regex. Some versions
      refuse a dot too, which stops ACME challenges.
    remedy: >-
      Set `pathType: ImplementationSpecific`, or turn off `strict-validate-path-type` in the controller's ConfigMap.
    examples:
      fires:
        - 'denied the request: ingress contains invalid paths: path /api(/|$)(.*) cannot be used with pathType Prefix'
      quiet:
        - 'Warning: path /index.html cannot be used with pathType Prefix'

  - id: ingress-service-missing
    title: An Ingress routes to Service {{ service }}, which does not exist
    severity: warning
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)Error obtaining Endpoints for Service \\*"(?P<service>[\w./-]+)\\*": no object matching key'
    explanation: A backend must be in the Ingress's own namespace. Requests for it get a 503.
    remedy: Create the Service, or correct the backend's name.
    examples:
      fires:
        - 'Error obtaining Endpoints for Service "team/web": no object matching key "team/web" in local store'
      quiet:
        - 'Service "team/web" does not have any active Endpoint.'

  - id: ingress-certificate-unusable
    title: ingress-nginx serves its default certificate in place of Secret {{ secret or secret2 }}
    severity: warning
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)Error getting SSL certificate \\*"(?P<secret>[\w./-]+)|SSL certificate \\*"(?P<secret2>[\w./-]+)\\*" does not contain a Common Name or Subject Alternative Name'
    explanation: >-
      The Secret is not in the Ingress's namespace, is malformed, or is for other names. Clients see the fake
      certificate.
    remedy: Put a certificate for the host in that Secret. If cert-manager should issue it, check the Certificate.
    examples:
      fires:
        - 'Error getting SSL certificate "team/web-tls": local SSL certificate team/web-tls was not found. Using default certificate'
        - 'SSL certificate "team/web-tls" does not contain a Common Name or Subject Alternative Name for server "shop.example.com"'
      quiet:
        - '"Adding secret to local store" name="team/web-tls"'

  - id: ingress-body-too-large
    title: nginx refuses a request body over its size limit
    severity: warning
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)client intended to send too large (?:chunked )?body'
    explanation: The limit is 1 MiB by default, and the client gets a 413.
    remedy: >-
      Raise `client_max_body_size`, for an Ingress with the annotation `nginx.ingress.kubernetes.io/proxy-body-size`.
    examples:
      fires:
        - '[error] 31#31: *7 client intended to send too large body: 5242880 bytes'
      quiet:
        - 'a client request body is buffered to a temporary file'

  - id: gateway-route-not-allowed
    title: No listener of the Gateway allows routes of this namespace or kind
    severity: error
    match:
      in: [status]
      regex: '(?i)^NotAllowedByListeners\b'
    explanation: By default a listener takes routes only from the Gateway's own namespace.
    remedy: Set the listener's `allowedRoutes`, or give {{ namespace }} the label that it selects.
    examples:
      fires:
        - 'NotAllowedByListeners: No listeners included by this parent ref allowed this attachment.'
      quiet:
        - 'Accepted: Route is accepted'

  - id: gateway-route-no-listener
    title: The route matches no listener of its Gateway
    severity: error
    match:
      in: [status]
      regex: '(?i)^NoMatchingListenerHostname\b|^NoMatchingParent\b'
    explanation: >-
      Its hostnames lie outside those of the listeners, or its parentRef names a section or port that the Gateway lacks.
    remedy: Compare the route's `hostnames` and `parentRefs` with the Gateway's listeners.
    examples:
      fires:
        - 'NoMatchingListenerHostname: no hostnames matched parent hostname "*.example.com"'
        - 'NoMatchingParent: sectionName "https" not found'
      quiet:
        - 'Accepted: Route is accepted'

  - id: gateway-reference-not-granted
    title: A reference to another namespace has no ReferenceGrant
    severity: error
    match:
      in: [status]
      regex: '(?i)^RefNotPermitted\b'
    explanation: >-
      A route may use a Service, and a Gateway a Secret, of another namespace only if that namespace allows it.
    remedy: Create a ReferenceGrant in the namespace of the target, from this {{ kind }}'s kind and namespace.
    examples:
      fires:
        - 'RefNotPermitted: Backend ref to Service other/web not permitted by any ReferenceGrant.'
      quiet:
        - 'ResolvedRefs: Resolved all the Object references for the Route'

  - id: gateway-backend-missing
    title: >-
      A backend of the route does not exist{% if error %}: {{ error }}{% endif %}
    severity: error
    match:
      in: [status]
      regex: '(?i)^BackendNotFound: '
    explanation: Its backendRefs name a Service or port that is not there, so those requests get a 500.
    remedy: Create the Service, or correct the name, namespace and port in `backendRefs`.
    examples:
      fires:
        - 'BackendNotFound: Service team/web not found'
      quiet:
        - 'ResolvedRefs: All references resolved'

  - id: gateway-certificate-unusable
    title: A listener's TLS Secret is missing or malformed
    severity: error
    needs: reference
    match:
      in: [status]
      regex: '(?i)^InvalidCertificateRef\b'
    explanation: The listener is not served until its certificateRefs lead to a Secret with a certificate and its key.
    remedy: Create the Secret in the Gateway's namespace. If cert-manager should issue it, check the Certificate.
    examples:
      fires:
        - 'InvalidCertificateRef: Secret team/web-tls does not exist.'
      quiet:
        - 'ResolvedRefs: Listener references have been resolved'

  - id: gateway-no-controller
    title: No controller has taken up the {{ kind }}
    severity: warning
    kinds: [Gateway, GatewayClass]
    confidence: medium
    match:
      in: [condition]
      regex: '(?i)^(?:Accepted|Programmed|Scheduled)=Unknown \w+: Waiting for controller'
    explanation: >-
      The status is still the CRD's default. The class is misspelt, or its controller is not running or has Gateway API
      support off.
    remedy: >-
      Compare `gatewayClassName` with `kubectl get gatewayclasses`, and check that controller. Restart it if the CRDs
      were installed after it.
    examples:
      fires:
        - 'Accepted=Unknown Pending: Waiting for controller'
      quiet:
        - 'Accepted=True Accepted: Resource accepted'

  - id: istio-control-plane-unreachable
    title: The Istio proxy gets no configuration from istiod
    severity: error
    role: symptom
    needs: service
    match:
      in: [log.container]
      regex: '(?i)config not received from (?:Pilot|XDS server)|gRPC config stream (?:to xds-grpc )?closed.*:15012: '
      min_count: 3
    explanation: >-
      The proxy stays unready until it has reached istiod on port 15012. istiod is down, is of another revision, or is
      cut off by a NetworkPolicy or by DNS.
    remedy: Check istiod's pods, and that this pod may reach them on port 15012.
    examples:
      fires:
        - line: 'Envoy proxy is NOT ready: config not received from XDS server (is Istiod running?): cds updates: 0 successful, 0 rejected'
          times: 3
        - line: 'DeltaAggregatedResources gRPC config stream to xds-grpc closed since 40s ago: 14, connection error: dial tcp 192.0.2.9:15012: i/o timeout'
          times: 3
      quiet:
        - 'Envoy proxy is ready'

  - id: istio-config-rejected
    title: The Istio proxy rejects the configuration that istiod sent
    severity: error
    shared: cluster
    match:
      in: [log.container]
      regex: '(?i)config received from XDS server, but was rejected'
    replaces: [istio-control-plane-unreachable]
    explanation: >-
      An EnvoyFilter, Gateway or other resource yields configuration that Envoy cannot load. Running proxies keep their
      old one, and new ones never get ready.
    remedy: >-
      Find the reason on the earlier line that says `rejected:`, and correct the resource that changed last. `istioctl
      analyze` may name it.
    examples:
      fires:
        - 'Envoy proxy is NOT ready: config received from XDS server, but was rejected: cds updates: 1 successful, 0 rejected; lds updates: 0 successful, 1 rejected'
      quiet:
        - 'Envoy proxy is ready'

  - id: istio-cni-not-applied
    title: Istio's CNI plugin did not set up the pod's traffic redirection
    severity: error
    shared: node
    match:
      in: [log.container, status]
      regex: '(?i)iptables validation failed; workload is not ready for Istio'
    replaces: [connect-*]
    explanation: >-
      The pod started before the istio-cni agent on its node was ready, or another CNI plugin removed Istio's entry from
      the node's configuration.
    remedy: Check the istio-cni-node pod on that node, then delete this pod. With Cilium, set `cni.exclusive=false`.
    examples:
      fires:
        - 'error iptables validation failed; workload is not ready for Istio.'
      quiet:
        - 'Validation passed, iptables rules established'

  - id: istio-not-injected
    title: Istio's injector did not replace the placeholder image `auto`
    severity: error
    match:
      in: [event, status]
      regex: '(?i)(?:failed to pull|back-off pulling) image \\*"auto(?::latest)?\\*"'
    replaces: [pull-*]
    explanation: >-
      Gateway pods name the image `auto`, and the injection webhook fills in the real one. istiod was not running yet,
      or injection is off for this namespace or revision.
    remedy: Check istiod and the namespace's injection labels, then delete the pod.
    examples:
      fires:
        - 'Failed: Failed to pull image "auto": pull access denied, repository does not exist'
        - 'Back-off pulling image "auto"'
      quiet:
        - 'Failed to pull image "example.com/auto:1"'

  - id: harmless-ingress-nginx-starting
    title: ingress-nginx waits for nginx to start
    severity: info
    role: harmless
    match:
      in: [log.container]
      regex: '(?i)Dynamic reconfiguration failed \(retrying; (?:[5-9]|1\d) retries left'
    explanation: The controller's first calls to nginx may come before it listens.
    remedy: Nothing needs doing.
    examples:
      fires:
        - 'Dynamic reconfiguration failed (retrying; 15 retries left): connection refused'
      quiet:
        - 'Unexpected failure reconfiguring NGINX'

  - id: harmless-istio-stream-renewed
    title: An Istio proxy renews its connection to istiod
    severity: info
    role: harmless
    match:
      in: [log.container]
      regex: '(?i)gRPC config stream (?:to xds-grpc )?closed: (?:0,|13,)\s*(?:thread=\d+)?$'
    explanation: istiod closes each connection after half an hour, to spread the load.
    remedy: Nothing needs doing.
    examples:
      fires:
        - 'StreamAggregatedResources gRPC config stream to xds-grpc closed: 0,'
        - 'DeltaAggregatedResources gRPC config stream to xds-grpc closed: 13, thread=14'
      quiet:
        - 'gRPC config stream to xds-grpc closed: 14, connection error'
