resources: [../service]
nameSuffix: -features
labels:
  - { pairs: { app: pulsift, service: features }, includeSelectors: true }
