resources: [../service]
nameSuffix: -gateway
labels:
  - { pairs: { app: pulsift, service: gateway }, includeSelectors: true }
patches:
  - target: { kind: Deployment }
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/args
        value:
          - serve
          - gateway
          - simulation
          - --service=identification=pulsift-identification:50051
          - --service=features=pulsift-features:50051
          - --service=classification=pulsift-classification:50051
          - --service=sources=pulsift-sources:50051
          - --service=clustering=pulsift-clustering:50051
