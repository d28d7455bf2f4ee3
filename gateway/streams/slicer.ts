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

  const earliestS = ({ timeS }: Events) => startS ?? timeS.reduce((least, time) => Math.min(least, time), Infinity);
  const fitsUntil = (firstS: number, limitS: number) => index + (limitS - firstS) / sliceS < LIMITS.slicesInBeam - 2;

  function* cutUntil(limitS: number): Generator<Cut> {
    const firstS = earliestS(held);
    if (firstS === Infinity) return;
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
      const [joined, limitS] = [joinRows([held, events]), Math.max(completeS, untilS)];
      // Refused before anything is kept, so that the beam can still go on or end.
      if (!fitsUntil(earliestS(joined), limitS - marginS)) {
        throw invalid(`${untilS} s would be over the limit of ${LIMITS.slicesInBeam} slices. Start a new beam.`);
      }
      [held, completeS] = [joined, limitS];
      yield* cutUntil(completeS - marginS);
    },
    *end() {
      const latestS = held.timeS.reduce((most, timeS) => Math.max(most, timeS), -Infinity);
      // Where a stray time lies far ahead, the last slice takes all that is left.
      if (fitsUntil(earliestS(held), latestS)) yield* cutUntil(latestS);
      yield cut();
    },
  };
}
