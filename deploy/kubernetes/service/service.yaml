# One pulsift process. Each folder beside this one gives it a name and says what it serves.
apiVersion: v1
kind: Service
metadata:
  name: pulsift
spec:
  # Callers spread their calls over the pods themselves.
  clusterIP: None
  ports:
    - { name: grpc, port: 50051 }
    - { name: http, port: 8080 }
    - { name: metrics, port: 9464 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pulsift
spec:
  replicas: 2
  template:
    spec:
      automountServiceAccountToken: false
      # Its variables would be taken for pulsift's own.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: pulsift
          image: pulsift
          args: [serve, $(SERVICE), --nats, "nats://nats-0.nats:4222,nats://nats-1.nats:4222,nats://nats-2.nats:4222"]
          envFrom:
            - secretRef: { name: pulsift }
          env:
            - name: SERVICE
              valueFrom: { fieldRef: { fieldPath: "metadata.labels['service']" } }
            - { name: PULSIFT_GRPC, value: "0.0.0.0:50051" }
            - { name: PULSIFT_HTTP, value: "0.0.0.0:8080" }
            - { name: PULSIFT_THREADS, value: "2" }
            - { name: OTEL_METRICS_EXPORTER, value: prometheus }
            - { name: OTEL_EXPORTER_PROMETHEUS_HOST, value: 0.0.0.0 }
          startupProbe:
            httpGet: { path: /healthz, port: 8080 }
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /healthz, port: 8080 }
          livenessProbe:
            httpGet: { path: /healthz, port: 8080 }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { cpu: "2", memory: 4Gi }
          securityContext:
            { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
