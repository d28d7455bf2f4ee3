resources: [../service]
nameSuffix: -classification
labels:
  - { pairs: { app: pulsift, service: classification }, includeSelectors: true }
