import type { Timing } from "../task.ts";

/** Trace context, as it travels in gRPC metadata and in HTTP or NATS headers. */
export type TraceHeaders = Record<string, string>;

/** A call or a message that is handled or sent. */
export interface Operation {
  /** One of a fixed few, such as "pulsift.v1.PipelineService/Sift": it also labels the metrics. */
  name: string;
  kind: "server" | "client" | "consumer" | "producer" | "internal";
  /** "grpc", "http", "nats" or "local". */
  transport: string;
  /** The caller's headers. Without a trace in them, the operation joins the trace that is active here. */
  headers?: TraceHeaders;
  /** For the span alone. */
  attributes?: Record<string, string | number>;
}

/** Whether an OpenTelemetry SDK, ours or the host program's, is running. Asking the API would load it. */
export function isObserved(): boolean {
  return Symbol.for("opentelemetry.js.api.1") in globalThis;
}

/** Runs `work` in a span, and counts and times it. `work` gets the headers to send on with its own calls. */
export async function observe<Result>(
  operation: Operation,
  work: (headers: TraceHeaders) => Promise<Result>,
): Promise<Result> {
  if (isObserved()) return (await import("./record.ts")).recordOperation(operation, work);
  const passedOn = Object.entries(operation.headers ?? {}).filter(([name]) => /^trace(parent|state)$/.test(name));
  return work(Object.fromEntries(passedOn));
}

/** Adds a task's timed steps to the active trace and to the metrics. Threads thus need no SDK of their own. */
export async function observeTimings(timings: Timing[]): Promise<void> {
  if (isObserved()) (await import("./record.ts")).recordTimings(timings);
}

/** The id of the trace that headers belong to. */
export function traceIdOf(headers: TraceHeaders): string | undefined {
  return /^[\da-f]{2}-([\da-f]{32})-/.exec(headers.traceparent ?? "")?.[1];
}
