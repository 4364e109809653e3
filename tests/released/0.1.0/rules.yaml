# Every field that a rule could have in 0.1.0.
rules:
  - id: team-out-of-memory
    title: "{{ workload }} ran out of {{ what }}"
    severity: error
    match:
      in: [log, log.container, log.node, log.previous, log.current, event, status, condition]
      regex: 'ran out of (?P<what>heap|stack)'
      unless: 'in a test'
      min_count: 1
    when: namespace != 'sandbox'
    kinds: [Pod]
    role: cause
    confidence: medium
    on_healthy: false
    blames: "Deployment/{{ workload }}"
    shared: node
    replaces: [container-crashes]
    explains:
      - via: object
        rules: ["pod-*"]
    explanation: The process needs more memory than it was given.
    remedy: Raise the limit of {{ container }}.
    examples:
      fires: ["ran out of heap"]
      quiet: ["ran out of heap in a test"]

  - id: team-request-pending
    title: "A certificate request awaits approval"
    severity: warning
    check: request-pending
    role: symptom
    shared: cluster
    examples:
      fires:
        - dump: |
            kind: CertificateSigningRequest
            metadata: {name: csr-1, uid: a}

  - id: team-image
    title: "Runs {{ image }}"
    severity: info
    kinds: Pod
    role: suspect
    match:
      in: object.spec.containers.image
      regex: 'orders'
