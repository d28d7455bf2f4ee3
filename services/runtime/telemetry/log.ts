import { destination, type Logger, pino, stdTimeFunctions } from "pino";
import { PulsiftError } from "../../domain/error.ts";
import { type Operation, observe, type TraceHeaders, traceIdOf } from "./observe.ts";

export type Log = Logger;

/** JSON lines on standard error. */
export function createLog(service: string, level: string): Log {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino(
    { level, base: { service, pid: process.pid }, timestamp: stdTimeFunctions.isoTime, formatters },
    destination(2),
  );
}

/** As `observe`, and logs one line with the outcome and the trace id. */
export function observeAndLog<Result>(
  log: Log,
  operation: Operation,
  work: (headers: TraceHeaders) => Promise<Result>,
): Promise<Result> {
  return observe(operation, async (headers) => {
    const startMs = performance.now();
    const line = (code: string) => ({
      call: operation.name,
      transport: operation.transport,
      ...operation.attributes,
      code,
      duration_ms: Math.round((performance.now() - startMs) * 100) / 100,
      trace_id: traceIdOf(headers),
    });
    try {
      const result = await work(headers);
      log.info(line("ok"), "done");
      return result;
    } catch (cause) {
      const { code, message } = PulsiftError.from(cause);
      log[code === "internal" ? "error" : "warn"](line(code), message);
      throw cause;
    }
  });
}
