import { observe } from "../../services/runtime/telemetry/observe.ts";
import { startTelemetry } from "../../services/runtime/telemetry/start.ts";

/** Runs a command as one span, within the trace that TRACEPARENT names if it is set. */
export async function traced(command: string, run: () => Promise<unknown>): Promise<void> {
  const stopTelemetry = await startTelemetry("pulsift-cli");
  const { TRACEPARENT: traceparent, TRACESTATE: tracestate = "" } = process.env;
  const headers = traceparent ? { traceparent, tracestate } : undefined;
  await observe({ name: `pulsift ${command}`, kind: "internal", transport: "local", headers }, run).finally(
    stopTelemetry,
  );
}
