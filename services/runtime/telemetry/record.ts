import {
  type Context,
  context,
  type HrTime,
  metrics,
  propagation,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { PulsiftError } from "../../domain/error.ts";
import { VERSION } from "../../domain/version.ts";
import type { Timing } from "../task.ts";
import type { Operation, TraceHeaders } from "./observe.ts";

const KINDS = {
  server: SpanKind.SERVER,
  client: SpanKind.CLIENT,
  consumer: SpanKind.CONSUMER,
  producer: SpanKind.PRODUCER,
  internal: SpanKind.INTERNAL,
};
const SECONDS = {
  unit: "s",
  advice: { explicitBucketBoundaries: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60] },
};

const tracer = trace.getTracer("pulsift", VERSION);

/** For further instruments. Import this file only where `isObserved()`. */
export const meter = metrics.getMeter("pulsift", VERSION);

const callSeconds = meter.createHistogram("pulsift.call.duration", { description: "Calls, by outcome", ...SECONDS });
const activeCalls = meter.createUpDownCounter("pulsift.call.active", { description: "Calls in flight" });
const stepSeconds = meter.createHistogram("pulsift.step.duration", { description: "Stages and kernels", ...SECONDS });
const items = meter.createCounter("pulsift.step.items", { description: "Events, candidates and rows handled" });

export function recordOperation<Result>(
  { name, kind, transport, headers = {}, attributes }: Operation,
  work: (headers: TraceHeaders) => Promise<Result>,
): Promise<Result> {
  const labels = { call: name, kind, transport };
  const options = { kind: KINDS[kind], attributes: { "pulsift.transport": transport, ...attributes } };
  return tracer.startActiveSpan(name, options, propagation.extract(context.active(), headers), async (span) => {
    const startMs = performance.now();
    const outgoing: TraceHeaders = {};
    propagation.inject(context.active(), outgoing);
    let code = "ok";
    activeCalls.add(1, labels);
    try {
      return await work(outgoing);
    } catch (cause) {
      const error = PulsiftError.from(cause);
      code = error.code;
      span.setAttribute("error.type", code).setStatus({ code: SpanStatusCode.ERROR, message: error.message });
      throw cause;
    } finally {
      activeCalls.add(-1, labels);
      callSeconds.record((performance.now() - startMs) / 1000, { ...labels, code });
      span.end();
    }
  });
}

export function recordTimings(timings: Timing[]): void {
  // Steps are timed on the monotonic clock, which drifts from the spans' wall clock as a server runs for weeks.
  const driftMs = Date.now() - (performance.timeOrigin + performance.now());
  // In whole microseconds: Jaeger drops a batch of Zipkin spans in which a time has a fraction.
  const spanTime = (ms: number): HrTime => {
    const us = Math.round((ms + driftMs) * 1000);
    return [Math.floor(us / 1e6), (us % 1e6) * 1000];
  };
  const contexts: Context[] = [];
  for (const { name, parent, startMs, durationMs, counts } of timings) {
    const within = contexts[parent] ?? context.active();
    const span = tracer.startSpan(name, { startTime: spanTime(startMs) }, within);
    for (const [item, count] of Object.entries(counts)) {
      span.setAttribute(`pulsift.${item}`, count);
      items.add(count, { step: name, item });
    }
    stepSeconds.record(durationMs / 1000, { step: name });
    span.end(spanTime(startMs + durationMs));
    contexts.push(trace.setSpan(within, span));
  }
}
