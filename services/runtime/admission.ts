import { EventEmitter, once } from "node:events";
import { PulsiftError } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { untilAborted } from "./abort.ts";

/** A request up to this size never waits for room, and may take the quick lane: about 10,000 events. */
export const SMALL_BYTES = 256 << 10;

/** How the message begins when a call is refused for no fault of its own. */
export const SERVER_FULL = "the server is full";

const STALL_MS = 60_000;

/** A call's place among those in flight. */
export interface Ticket {
  /** Reads a request of at most `limitBytes`, pausing the sender while the server holds too much. */
  receive(parts: AsyncIterable<Uint8Array>, limitBytes: number, cancel: AbortController): Promise<Uint8Array[]>;
  leave(): void;
}

export interface Admission {
  /** Throws if the server is full or stopping. */
  enter(): Ticket;
  /** Admits no more, and resolves when the calls in flight have left. */
  drain(): Promise<void>;
}

/** Bounds the calls in flight, and the bytes of request that they hold. */
export function createAdmission(maxCalls: number, budgetBytes: number = LIMITS.bytesInFlight): Admission {
  const calls = new Set<{ bytes: number }>();
  const departures = new EventEmitter().setMaxListeners(0);
  let [heldBytes, isDraining] = [0, false];

  // The oldest large call always goes on, or all might wait for one another.
  const mustWait = (call: { bytes: number }) =>
    heldBytes > budgetBytes && call.bytes > SMALL_BYTES && call !== [...calls].find(({ bytes }) => bytes > SMALL_BYTES);

  function enter(): Ticket {
    if (isDraining) throw new PulsiftError("unavailable", "the server is stopping");
    if (calls.size >= maxCalls) {
      throw new PulsiftError("resource_exhausted", `${SERVER_FULL}: ${maxCalls} calls are in flight. Try again soon.`);
    }
    const call = { bytes: 0 };
    calls.add(call);
    return {
      async receive(parts, limitBytes, cancel) {
        const stalled = () =>
          cancel.abort(new PulsiftError("deadline_exceeded", "no more of the request came for 60 s"));
        const received: Uint8Array[] = [];
        for (const reader = parts[Symbol.asyncIterator](); ; ) {
          const timer = setTimeout(stalled, STALL_MS);
          const { done, value } = await untilAborted(reader.next(), cancel.signal).finally(() => clearTimeout(timer));
          if (done) return received;
          call.bytes += value.length;
          heldBytes += value.length;
          if (call.bytes > limitBytes || received.push(value) > LIMITS.messagesInCall) {
            const limit = call.bytes > limitBytes ? `${limitBytes} bytes` : `${LIMITS.messagesInCall} parts`;
            throw new PulsiftError("resource_exhausted", `the request is over the limit of ${limit}`);
          }
          while (mustWait(call)) await untilAborted(once(departures, "left"), cancel.signal);
        }
      },
      leave() {
        calls.delete(call);
        heldBytes -= call.bytes;
        departures.emit("left");
      },
    };
  }

  async function drain(): Promise<void> {
    isDraining = true;
    while (calls.size > 0) await once(departures, "left");
  }
  return { enter, drain };
}
