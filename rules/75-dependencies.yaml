# Faults in the way between two objects: policies that block, and routes and references that lead nowhere.
rules:
  - id: policy-blocks-dns
    title: "NetworkPolicy {{ name }} blocks DNS lookups: no {{ direction }} rule allows them"
    severity: error
    check: policy-blocks
    when: "callee == 'DNS'"
    explanation: >-
      Once a policy selects a pod, only what some rule allows gets through. That goes for queries to the cluster's DNS
      too, so every name fails to resolve.
    remedy: >-
      Add an {{ direction }} rule to {{ name }} in {{ namespace }} that allows the DNS pods' port over UDP and TCP. It is 53,
      or 5353 on OpenShift.
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: till, namespace: shop, uid: till, labels: {app: till}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: false, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]}}
            - {kind: Pod, metadata: {name: ledger-0, namespace: shop, uid: ledger-0, labels: {app: ledger}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {}}}]}}
            - {kind: Service, metadata: {name: ledger, namespace: shop, uid: s}, spec: {selector: {app: ledger}, ports: [{port: 80, targetPort: 8080}]}}
            - {kind: NetworkPolicy, metadata: {name: guard, namespace: shop, uid: p}, spec: {podSelector: {}, policyTypes: [Egress], egress: [{ports: [{port: 8080}]}]}}
            $ kubectl logs till -n shop --previous
            fatal: dial tcp: lookup ledger: i/o timeout
          leads: policy-blocks-dns
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: till, namespace: shop, uid: till, labels: {app: till}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: false, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]}}
            - {kind: Pod, metadata: {name: ledger-0, namespace: shop, uid: ledger-0, labels: {app: ledger}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {}}}]}}
            - {kind: Service, metadata: {name: ledger, namespace: shop, uid: s}, spec: {selector: {app: ledger}, ports: [{port: 80, targetPort: 8080}]}}
            - {kind: NetworkPolicy, metadata: {name: guard, namespace: shop, uid: p}, spec: {podSelector: {}, policyTypes: [Egress], egress: [{ports: [{port: 53, protocol: UDP}]}]}}
            $ kubectl logs till -n shop --previous
            fatal: dial tcp: lookup ledger: i/o timeout

  - id: policy-blocks-call
    title: "NetworkPolicy {{ name }} blocks calls to {{ callee }}{% if port %} on port {{ port }}{% endif %}: no {{ direction }} rule allows them"
    severity: error
    check: policy-blocks
    explanation: >-
      Once a policy selects a pod, only what some rule allows gets through, and the rest is usually dropped without an
      answer. A rule's port is the pod's own, and not the Service's.
    remedy: >-
      If the call is meant to work, add an {{ direction }} rule for it to {{ name }} in {{ namespace }}, or give the pod the
      labels that a rule already asks for.
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: till, namespace: shop, uid: till, labels: {app: till}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: false, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]}}
            - {kind: Pod, metadata: {name: ledger-0, namespace: shop, uid: ledger-0, labels: {app: ledger}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {}}}]}}
            - {kind: Service, metadata: {name: ledger, namespace: shop, uid: s}, spec: {selector: {app: ledger}, ports: [{port: 80, targetPort: 8080}]}}
            - {kind: NetworkPolicy, metadata: {name: guard, namespace: shop, uid: p}, spec: {podSelector: {matchLabels: {app: ledger}}, ingress: [{ports: [{port: 80}]}]}}
            $ kubectl logs till -n shop --previous
            fatal: dial tcp ledger:80: i/o timeout
            $ kubectl get pods -n shop
            NAME     READY   STATUS      RESTARTS   AGE
            mailer   0/1     OOMKilled   4          9m
          apart: Pod/mailer
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: till, namespace: shop, uid: till, labels: {app: till}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: false, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]}}
            - {kind: Pod, metadata: {name: ledger-0, namespace: shop, uid: ledger-0, labels: {app: ledger}}, spec: {containers: [{name: app}]}, status: {phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {}}}]}}
            - {kind: Service, metadata: {name: ledger, namespace: shop, uid: s}, spec: {selector: {app: ledger}, ports: [{port: 80, targetPort: 8080}]}}
            - {kind: NetworkPolicy, metadata: {name: guard, namespace: shop, uid: p}, spec: {podSelector: {matchLabels: {app: ledger}}, ingress: [{ports: [{port: 8080}]}]}}
            $ kubectl logs till -n shop --previous
            fatal: dial tcp ledger:80: i/o timeout

  - id: route-port-missing
    title: "{{ kind }} {{ name }} sends to port {{ port }} of Service {{ service }}, which has only {{ ports }}"
    severity: warning
    check: route-backend
    when: port
    explanation: The controller finds no endpoints for that port, so it answers those requests with an error.
    remedy: "Name one of the Service's ports in {{ kind }} {{ name }}, or add the port to the Service."
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Service, metadata: {name: web, namespace: shop, uid: s}, spec: {ports: [{port: 80}]}}
            - {kind: Ingress, metadata: {name: front, namespace: shop, uid: i}, spec: {defaultBackend: {service: {name: web, port: {number: 8080}}}}}
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Service, metadata: {name: web, namespace: shop, uid: s}, spec: {ports: [{port: 80}]}}
            - {kind: Ingress, metadata: {name: front, namespace: shop, uid: i}, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}}

  - id: route-service-missing
    title: "{{ kind }} {{ name }} sends to Service {{ service }}, which does not exist"
    severity: warning
    check: route-backend
    explanation: The controller has no backend for those requests, so it answers them with an error.
    remedy: "Create Service {{ service }} in {{ namespace }}, or correct the name in {{ kind }} {{ name }}."
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Service, metadata: {name: web, namespace: shop, uid: s}, spec: {ports: [{port: 80}]}}
            - {kind: Ingress, metadata: {name: front, namespace: shop, uid: i}, spec: {defaultBackend: {service: {name: site, port: {number: 80}}}}}
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Service, metadata: {name: web, namespace: shop, uid: s}, spec: {ports: [{port: 80}]}}
            - {kind: Ingress, metadata: {name: front, namespace: shop, uid: i}, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}}

  - id: reference-object-absent
    title: "{{ missing_kind }} {{ missing_name }} does not exist, and {{ kind }} {{ name }} needs it"
    severity: warning
    confidence: medium
    check: reference-missing
    blames: "{{ missing_kind }}/{{ missing_name }}"
    explanation: The resource has failed, and its spec refers to an object that is not there.
    remedy: "Create the {{ missing_kind }}, or correct its name and kind in {{ kind }} {{ name }}."
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: house, namespace: shop, uid: i}, status: {conditions: [{type: Ready, status: "True"}]}}
            - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web, namespace: shop, uid: c}, spec: {issuerRef: {name: hose}}, status: {conditions: [{type: Ready, status: "False"}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: house, namespace: shop, uid: i}, status: {conditions: [{type: Ready, status: "True"}]}}
            - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web, namespace: shop, uid: c}, spec: {issuerRef: {name: house}}, status: {conditions: [{type: Ready, status: "False"}]}}
