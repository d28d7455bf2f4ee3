import type { OnEvent } from "../../wasm-core/src/simulation/search-scene.ts";
import { createEvents, type Events } from "../domain/beam.ts";
import { LIMITS } from "../domain/limits.ts";
import { checkAmount, type Setup } from "./setup.ts";

const WORDS = 4;

export interface EventList {
  /** The events of one trial must be added in order of time. */
  add: OnEvent;
  /** The events by trial, then time, rounded as PRESTO prints them, and where each trial's events start. */
  finish(): { events: Events; trialDms: Float32Array; trialStarts: Uint32Array };
}

/** The DM and the sample time of every trial. */
function listTrials({ passes }: Setup): { dm: number; sampleS: number }[] {
  return passes.flatMap(({ dms, sampleS }) => Array.from(dms, (dm) => ({ dm, sampleS })));
}

export function createEventList(setup: Setup): EventList {
  const trials = listTrials(setup);
  const trialStarts = new Uint32Array(trials.length + 1);
  let words = new Uint32Array(WORDS << 12);
  let count = 0;
  return {
    add(trial, sample, downfact, snr) {
      if (count >= LIMITS.eventsInBeam)
        checkAmount(count + 1, LIMITS.eventsInBeam, "or more events", "Raise the threshold.");
      const at = WORDS * count++;
      if (at === words.length) {
        const full = words;
        words = new Uint32Array(2 * at);
        words.set(full);
      }
      words[at] = trial;
      words[at + 1] = sample;
      words[at + 2] = downfact;
      words[at + 3] = Math.min(Math.round(snr * 100), 2 ** 32 - 1);
      trialStarts[trial + 1]!++;
    },
    finish() {
      for (let trial = 0; trial < trials.length; trial++) trialStarts[trial + 1]! += trialStarts[trial]!;
      const next = trialStarts.slice();
      const events = createEvents(count);
      for (let at = 0; at < WORDS * count; at += WORDS) {
        const { dm, sampleS } = trials[words[at]!]!;
        const row = next[words[at]!]!++;
        events.dm[row] = dm;
        events.sample[row] = words[at + 1]!;
        events.timeS[row] = Math.round(words[at + 1]! * sampleS * 1e6) / 1e6;
        events.downfact[row] = words[at + 2]!;
        events.snr[row] = words[at + 3]! / 100;
      }
      return { events, trialDms: Float32Array.from(trials, ({ dm }) => dm), trialStarts };
    },
  };
}
