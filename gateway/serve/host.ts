import { LIMITS } from "../../services/domain/limits.ts";
import { untilAborted } from "../../services/runtime/abort.ts";
import { createAdmission, SMALL_BYTES } from "../../services/runtime/admission.ts";
import { totalBytes } from "../../services/runtime/codec/wire.ts";
import { serviceName } from "../../services/runtime/descriptors.ts";
import { type Incoming, methodName } from "../../services/runtime/hosting.ts";
import { type Log, observeAndLog } from "../../services/runtime/telemetry/log.ts";
import { createLocalPool } from "../pipeline/local-pool.ts";
import { isQuickWhenSmall } from "../pipeline/quick-calls.ts";
import type { Routes } from "./route.ts";

export interface HostSettings {
  threads: number;
  maxCalls: number;
  routes: Routes;
  log: Log;
}

/** What stands behind every transport. */
export interface Host {
  answer(incoming: Incoming): Promise<Uint8Array>;
  /** Refuses new calls, lets those in flight finish, and ends the threads. */
  drain(): Promise<void>;
}

/** Admits each call, and hands its bytes to a thread: one of `threads`, or one more that only small calls use. */
export async function startHost({ threads, maxCalls, routes, log }: HostSettings): Promise<Host> {
  // A thread that waits for other processes can take further calls meanwhile.
  const tasksPerWorker = Object.keys(routes.addresses).length > 0 ? maxCalls : 1;
  const [quick, general] = [createLocalPool(1, tasksPerWorker), createLocalPool(threads, tasksPerWorker)];
  const admission = createAdmission(maxCalls);
  await Promise.all([quick, general].map((pool) => pool.run("prepareToAnswer", undefined)));

  function answer({ method, form, query, parts, transport, headers, cancel, deadlineMs }: Incoming) {
    const operation = { name: methodName(method), kind: "server", transport, headers } as const;
    return observeAndLog(log, operation, async (headers) => {
      const ticket = admission.enter();
      const { signal } = cancel;
      const work = async () => {
        const received = await ticket.receive(
          parts,
          form === "json" ? LIMITS.messageBytes : LIMITS.streamBytes,
          cancel,
        );
        const isCompressed = form === "file" && received[0]?.[0] === 0x1f;
        const isQuick = isQuickWhenSmall(method) && totalBytes(received) <= SMALL_BYTES && !isCompressed;
        const owned = received.map(ownMemory);
        const called = { service: serviceName(method.parent), method: method.localName };
        const question = { ...called, form, query, parts: owned, routes, headers, deadlineMs };
        const handOver = owned.map(({ buffer }) => buffer as ArrayBuffer);
        return (isQuick ? quick : general).run("answer", question, { signal, handOver });
      };
      // The caller hears at once of a deadline, and the place is freed when the thread has let go.
      return untilAborted(work().finally(ticket.leave), signal);
    });
  }

  async function drain() {
    await admission.drain();
    await Promise.all([quick.close(), general.close()]);
  }
  return { answer, drain };
}

/** Bytes whose memory can be handed to a thread. A large message has its own, and a small one shares it with others. */
function ownMemory(bytes: Uint8Array): Uint8Array {
  const FRAMING_BYTES = 128;
  const isAlone = bytes.length > SMALL_BYTES && bytes.buffer.byteLength - bytes.length <= FRAMING_BYTES;
  return isAlone ? bytes : new Uint8Array(bytes);
}
