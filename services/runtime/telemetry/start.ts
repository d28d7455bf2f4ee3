/** Sends what is still held, and stops. It never fails: a collector that is down must not fail the work. */
export type StopTelemetry = () => Promise<void>;

/**
 * Starts the OpenTelemetry SDK if the standard OTEL_* variables name an endpoint or an exporter, and otherwise loads
 * nothing. OTEL_SERVICE_NAME overrides `serviceName`.
 */
export async function startTelemetry(serviceName = "pulsift"): Promise<StopTelemetry> {
  const { env } = process;
  const exporterOf = (signal: string) =>
    env[`OTEL_${signal}_EXPORTER`] ||
    (env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`] || env.OTEL_EXPORTER_OTLP_ENDPOINT ? "otlp" : "none");
  const exporters = { OTEL_TRACES_EXPORTER: exporterOf("TRACES"), OTEL_METRICS_EXPORTER: exporterOf("METRICS") };
  const isOff = Object.values(exporters).every((exporter) => exporter === "none");
  if (isOff || env.OTEL_SDK_DISABLED?.trim().toLowerCase() === "true") return async () => {};

  // Left alone, the SDK would send a signal that nobody asked for to localhost, and open Prometheus's port to all.
  Object.assign(env, exporters);
  env.OTEL_EXPORTER_PROMETHEUS_HOST ||= "127.0.0.1";
  const { NodeSDK, resources } = await import("@opentelemetry/sdk-node");
  const sdk = new NodeSDK({
    resource: resources.defaultResource().merge(resources.resourceFromAttributes({ "service.name": serviceName })),
    // The process detector would export the command line, with any credentials in it.
    ...(env.OTEL_NODE_RESOURCE_DETECTORS ? {} : { resourceDetectors: [resources.envDetector, resources.hostDetector] }),
    logRecordProcessors: [],
  });
  sdk.start();
  return () => sdk.shutdown().catch(() => {});
}
