resources: [nats.yaml, identification, features, classification, sources, clustering, gateway]
images:
  # Where you have pushed the image.
  - { name: pulsift, newName: pulsift, newTag: 0.1.0 }
