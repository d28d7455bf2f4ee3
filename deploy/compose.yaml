# PULSIFT_TOKEN and NATS_TOKEN must be set, here in .env or in the shell. See docs/deploy.md.
name: pulsift

x-environment: &environment
  PULSIFT_GRPC: 0.0.0.0:50051
  PULSIFT_HTTP: 0.0.0.0:8080
  PULSIFT_TOKEN: ${PULSIFT_TOKEN:?set it to a secret}
  PULSIFT_THREADS: ${PULSIFT_THREADS:-2}
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: http://jaeger:4318/v1/traces
  OTEL_METRICS_EXPORTER: prometheus
  OTEL_EXPORTER_PROMETHEUS_HOST: 0.0.0.0

x-pulsift: &pulsift
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 15s
    start_period: 20s

x-worker: &worker
  <<: *pulsift
  environment:
    <<: *environment
    PULSIFT_NATS: nats://nats:4222
    NATS_TOKEN: ${NATS_TOKEN:?set it to a secret}
  depends_on:
    nats: { condition: service_healthy }

services:
  nats:
    image: nats:2.10-alpine
    command: [--config, /etc/nats/pulsift.conf, --store_dir, /data, --http_port, "8222", --auth, "${NATS_TOKEN}"]
    volumes: [./nats.conf:/etc/nats/pulsift.conf:ro, nats:/data]
    ports: ["127.0.0.1:4222:4222"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -qO-, http://127.0.0.1:8222/healthz]
      interval: 5s

  identification: { <<: *worker, command: [serve, identification] }
  features: { <<: *worker, command: [serve, features] }
  classification: { <<: *worker, command: [serve, classification] }
  sources: { <<: *worker, command: [serve, sources] }
  clustering: { <<: *worker, command: [serve, clustering] }

  gateway:
    <<: *pulsift
    command: [serve, gateway, simulation]
    environment:
      <<: *environment
      PULSIFT_IDENTIFICATION_ADDRESS: identification:50051
      PULSIFT_FEATURES_ADDRESS: features:50051
      PULSIFT_CLASSIFICATION_ADDRESS: classification:50051
      PULSIFT_SOURCES_ADDRESS: sources:50051
      PULSIFT_CLUSTERING_ADDRESS: clustering:50051
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]

  jaeger:
    image: jaegertracing/all-in-one:1.62.0
    ports: ["127.0.0.1:16686:16686"]
    restart: unless-stopped

volumes:
  nats:
