import { sweepSPerDm } from "../../services/domain/band.ts";
import { type Beam, createEvents, type Events } from "../../services/domain/beam.ts";
import { commonLength } from "../../services/domain/check-columns.ts";
import { invalid } from "../../services/domain/error.ts";
import { LIMITS } from "../../services/domain/limits.ts";
import { pickRows } from "../../services/domain/pick.ts";
import { joinRows } from "./candidate-columns.ts";
import type { Slice } from "./slices.ts";

// The features look 4 s either way, and the pulses that they see there have a width of their own.
const CONTEXT_S = 5;

export interface Cut {
  events: Events;
  slice: Slice;
}

export interface Slicer {
  /** Takes events, with the promise that none before `untilS` will follow, and yields the slices that are complete. */
  add(events: Events, untilS: number): Generator<Cut>;
  /** Yields the rest. */
  end(): Generator<Cut>;
}

/** How far a slice's events reach past the stretch that it owns: the longest sweep, and the features' context. */
export function overlapS({ centreMhz, bandwidthMhz, trialDms }: Beam): number {
  return CONTEXT_S + sweepSPerDm(centreMhz!, bandwidthMhz!) * trialDms.reduce((most, dm) => Math.max(most, dm), 0);
}

function between(events: Events, startS: number, stopS: number): Events {
  const rows: number[] = [];
  events.timeS.forEach((timeS, row) => void (timeS >= startS && timeS < stopS && rows.push(row)));
  return pickRows(events, rows);
}

/** Cuts a beam at the multiples of `sliceS`, wherever its times start. */
export function createSlicer(run: string, sliceS: number, marginS: number): Slicer {
  let held = createEvents(0);
  let [index, completeS] = [0, -Infinity];
  let startS: number | undefined;

  function cut(stopS?: number): Cut {
    const events = between(held, (startS ?? -Infinity) - marginS, (stopS ?? Infinity) + marginS);
    const slice = { run, index: index++, startS, stopS, last: stopS === undefined };
    startS = stopS;
    return { events, slice };
  }

  function* cutUntil(limitS: number): Generator<Cut> {
    if (startS === undefined && held.timeS.length === 0) return;
    const firstS = startS ?? held.timeS.reduce((least, timeS) => Math.min(least, timeS));
    if (index + (limitS - firstS) / sliceS >= LIMITS.slicesInBeam) {
      throw invalid(`${limitS} s would be over the limit of ${LIMITS.slicesInBeam} slices. Start a new beam.`);
    }
    const first = startS === undefined ? Math.floor(firstS / sliceS) : Math.round(firstS / sliceS);
    for (let step = first + 1; step * sliceS <= limitS; step++) yield cut(step * sliceS);
    if (startS !== undefined) held = between(held, startS - marginS, Infinity);
  }

  return {
    *add(events, untilS) {
      commonLength("events", events);
      if (!Number.isFinite(untilS)) throw invalid("untilS: give the time before which no more events will come");
      const row = events.timeS.findIndex((timeS) => !(Number.isFinite(timeS) && timeS >= completeS));
      if (row >= 0) {
        throw invalid(
          `events.time_s: row ${row} is at ${events.timeS[row]} s, and the beam is complete to ${completeS} s`,
        );
      }
      held = joinRows([held, events]);
      completeS = Math.max(completeS, untilS);
      yield* cutUntil(completeS - marginS);
    },
    *end() {
      if (held.timeS.length > 0) yield* cutUntil(held.timeS.reduce((most, timeS) => Math.max(most, timeS)));
      yield cut();
    },
  };
}
