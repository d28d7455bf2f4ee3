resources: [../service]
nameSuffix: -clustering
labels:
  - { pairs: { app: pulsift, service: clustering }, includeSelectors: true }
