import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { PulsiftError } from "../../../services/domain/error.ts";
import { SERVER_FULL } from "../../../services/runtime/admission.ts";
import type { CallContext } from "../../../services/runtime/service.ts";
import { createExecutor } from "../../../services/runtime/task.ts";
import { connect } from "../remote.ts";
import type { SiftRequest, SiftResponse } from "../stages.ts";
import { type BeamOrder, type BeamResult, siftInput } from "./sift-input.ts";
import type { Sifter } from "./sifter.ts";

const PAUSES_S = [0.1, 0.5, 1, 2, 5, 10, 20, 20];

/** Reads beams here and has a server sift them, `size` at a time. */
export function createServerSifter(server: string, size: number): Sifter {
  const remote = connect(server);
  const limit = pLimit(size);
  const closed = new AbortController();
  const { signal } = closed;
  setMaxListeners(0, signal);

  // A full server is no fault of the beam, so it must not get the beam refused.
  async function send(request: SiftRequest): Promise<SiftResponse> {
    for (const pauseS of PAUSES_S) {
      try {
        return await remote.pipeline("sift", request, { signal });
      } catch (error) {
        if (!PulsiftError.from(error).message.startsWith(SERVER_FULL)) throw error;
      }
      await sleep(pauseS * 1000, undefined, { signal });
    }
    throw new PulsiftError("unavailable", `the server at ${server} has been full for a minute`);
  }
  const sift = (order: BeamOrder, context: CallContext) =>
    siftInput(order, context, (request) => context.timed("sift on the server", () => send(request)));
  const execute = createExecutor({ sift: async () => sift });

  return {
    size,
    sift: (order, onTimings) =>
      limit(async () => {
        const outcome = await execute({ task: "sift", input: order, cancelled: Int32Array.of(signal.aborted ? 1 : 0) });
        onTimings(outcome.timings);
        if ("code" in outcome) throw new PulsiftError(outcome.code, outcome.message);
        return outcome.output as BeamResult;
      }),
    close() {
      closed.abort();
      remote.close();
    },
  };
}
