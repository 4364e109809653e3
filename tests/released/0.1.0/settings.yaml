# Every field that settings could have in 0.1.0.
rules: [rules.yaml]
severity:
  oom-killed: critical
ignore:
  - rule: service-selector-mismatch
    namespace: shop
    name: bill*
    reason: billing is being retired
    expires: 2099-01-01
