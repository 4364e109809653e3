# kubopsy examples/shop --settings examples/settings.yaml
rules: [rules.yaml]
severity:
  oom-killed: critical
ignore:
  - rule: service-selector-mismatch
    namespace: shop
    name: billing
    reason: billing is being retired
    expires: 2099-01-01
