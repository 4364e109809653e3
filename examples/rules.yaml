# Two rules of your own: kubopsy examples/shop --rules examples/rules.yaml
rules:
  - id: queue-lost
    title: "Lost the connection to queue {{ queue }}"
    severity: warning
    match:
      in: [log]
      regex: 'lost connection to (?P<queue>\S+)'
      min_count: 2
    remedy: Check the broker, then restart {{ workload }}.
    examples:
      fires: [{line: "lost connection to orders", times: 2}]
      quiet: ["connected to orders"]

  - id: floating-tag
    title: "Container {{ container }} runs {{ image }}, which can change under it"
    severity: info
    kinds: [Pod]
    when: image and image is endingwith(':latest')
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web}
            spec: {containers: [{name: app, image: "app:latest"}]}
