import { setTimeout as sleep } from "node:timers/promises";
import { JetStreamApiError } from "@nats-io/jetstream";
import { type NatsConnection, PermissionViolationError } from "@nats-io/transport-node";
import { PulsiftError } from "../../domain/error.ts";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [20, 1000];
const [QUIET_MS, REPEAT_MS] = [3000, 30_000];
// A cluster that is still forming says this of a stream with replicas.
const NO_PEERS_YET = 10005;

/** Repeats a request to the broker until it succeeds. `purpose` completes "waiting to". */
export type Patiently = <Result>(purpose: string, request: () => Promise<Result>) => Promise<Result>;

function isFinal(error: Error): boolean {
  if (error instanceof JetStreamApiError) return error.status === 400 && error.code !== NO_PEERS_YET;
  return error instanceof PermissionViolationError || error.cause instanceof PermissionViolationError;
}

/** A broker that is full, restarting or choosing a leader is waited for: that is the back-pressure. */
export function createPatience(connection: NatsConnection, notice: (message: string) => void): Patiently {
  let noticedMs = 0;
  return async (purpose, request) => {
    const startMs = Date.now();
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await request();
      } catch (cause) {
        if (cause instanceof PulsiftError) throw cause;
        const { message } = cause as Error;
        if (connection.isClosed() || isFinal(cause as Error)) {
          throw new PulsiftError("unavailable", `the broker did not let us ${purpose}: ${message}`, { cause });
        }
        if (Date.now() - startMs > QUIET_MS && Date.now() - noticedMs > REPEAT_MS) {
          noticedMs = Date.now();
          notice(`waiting to ${purpose}: ${message}`);
        }
      }
      await sleep(pauseMs);
    }
  };
}
