import { setImmediate } from "node:timers/promises";
import { type ErrorCode, PulsiftError } from "../../../services/domain/error.ts";
import type { Timing } from "../../../services/runtime/task.ts";
import { type Refusal, refusal } from "../../formats/events/beam-input.ts";
import type { PlacedBeam } from "./place-beams.ts";
import type { BeamOrder, BeamResult } from "./sift-input.ts";
import type { Sifter } from "./sifter.ts";

// Enough that the others stay busy while one beam takes long.
const BEAMS_AHEAD = 8;
// Any other failure, such as a full disk or a server that is down, would befall every beam.
const FAULTS_OF_ONE_BEAM: ErrorCode[] = ["invalid_argument", "resource_exhausted", "internal"];

export interface SiftedBeam extends BeamResult {
  found: PlacedBeam;
  files: number;
}

export interface SiftListener {
  refuse(refusal: Refusal): void;
  /** Beams that are done or refused. */
  progress(done: number, total: number): void;
  /** Called once in a run of several beams, when no more threads will start. */
  warm(): Promise<void>;
  timings(timings: Timing[]): void;
}

/** Sifts the beams, and yields their results in order. Only a few wait at a time, however many there are. */
export async function* siftInOrder(
  beams: readonly PlacedBeam[],
  orderFor: (beam: PlacedBeam) => BeamOrder,
  sifter: Sifter,
  listener: SiftListener,
): AsyncGenerator<SiftedBeam> {
  const waiting: Promise<SiftedBeam | PulsiftError>[] = [];
  const ahead = sifter.size === 1 ? 1 : sifter.size * BEAMS_AHEAD;
  let [started, done] = [0, 0];

  async function start(found: PlacedBeam): Promise<SiftedBeam | PulsiftError> {
    try {
      const order = orderFor(found);
      return { ...(await sifter.sift(order, listener.timings)), found, files: order.input.files.length };
    } catch (cause) {
      return PulsiftError.from(cause);
    } finally {
      listener.progress(++done, beams.length);
    }
  }

  if (sifter.size === 1 && beams.length > 1) await listener.warm();
  for (const [index, { label }] of beams.entries()) {
    while (waiting.length < ahead && started < beams.length) waiting.push(start(beams[started++]!));
    const outcome = await waiting.shift()!;
    if (index === 0 && sifter.size > 1) await listener.warm();
    // Work on this thread never waits, and would leave no turn for Ctrl-C.
    await setImmediate();
    if (outcome instanceof PulsiftError) {
      if (!FAULTS_OF_ONE_BEAM.includes(outcome.code)) throw outcome;
      listener.refuse(refusal(label, outcome));
    } else {
      outcome.refused.forEach(listener.refuse);
      yield outcome;
    }
  }
}
