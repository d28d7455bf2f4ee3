resources: [../service]
nameSuffix: -identification
labels:
  - { pairs: { app: pulsift, service: identification }, includeSelectors: true }
