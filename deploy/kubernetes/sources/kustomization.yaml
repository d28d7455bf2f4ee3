resources: [../service]
nameSuffix: -sources
labels:
  - { pairs: { app: pulsift, service: sources }, includeSelectors: true }
