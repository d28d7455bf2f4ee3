import { EventEmitter, once } from "node:events";
import pLimit from "p-limit";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { CallContext } from "../../../services/runtime/service.ts";
import { createExecutor } from "../../../services/runtime/task.ts";
import type { SiftRequest, SiftResponse } from "../stages.ts";
import { type BeamOrder, type BeamResult, siftInput } from "./sift-input.ts";
import type { Sifter } from "./sifter.ts";

// No further beam is read while those that are out hold this many, so that memory does not grow with `size`.
const EVENTS_OUT = 4_000_000;

/** Reads beams here, one by one, and has `send` sift up to `size` of them at a time. `step` names that in timings. */
export function createRemoteSifter(
  size: number,
  step: string,
  send: (request: SiftRequest) => Promise<SiftResponse>,
  close: Sifter["close"],
): Sifter {
  const [limit, turns, returns] = [pLimit(size), pLimit(1), new EventEmitter()];
  const cancelled = new Int32Array(1);
  let eventsOut = 0;

  async function sift(order: BeamOrder, context: CallContext): Promise<BeamResult> {
    const endTurn = await new Promise<() => void>((start) => turns(() => new Promise<void>(start)));
    try {
      while (eventsOut > EVENTS_OUT) await once(returns, "return");
      context.checkpoint();
      return await siftInput(order, context, async (request) => {
        const { length } = request.beam.events.dm;
        eventsOut += length;
        endTurn();
        return context
          .timed(step, () => send(request))
          .finally(() => {
            eventsOut -= length;
            returns.emit("return");
          });
      });
    } finally {
      endTurn();
    }
  }
  const execute = createExecutor({ sift: async () => sift });

  return {
    size,
    sift: (order, onTimings) =>
      limit(async () => {
        const outcome = await execute({ task: "sift", input: order, cancelled });
        onTimings(outcome.timings);
        if ("code" in outcome) throw new PulsiftError(outcome.code, outcome.message);
        return outcome.output as BeamResult;
      }),
    close() {
      cancelled[0] = 1;
      return close();
    },
  };
}
