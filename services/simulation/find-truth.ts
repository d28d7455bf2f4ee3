import { firstAtLeast } from "../domain/sorted.ts";
import { lastDm, segmentAt } from "./dm-plan.ts";
import type { EventList } from "./event-list.ts";
import type { TruePulse } from "./recipe.ts";
import { FWHM_SIGMAS, response, spreadS } from "./response.ts";
import type { Setup } from "./setup.ts";
import type { ShapedPulse } from "./shape-pulse.ts";
import { meanOver } from "./subbands.ts";

type Found = ReturnType<EventList["finish"]>;

/** The first index from `start` whose value is at least `least`. */
function firstFrom(sorted: Float32Array | Float64Array, least: number, start = 0, end = sorted.length): number {
  return start + firstAtLeast(end - start, (i) => sorted[start + i]!, least);
}

/** A pulse's row, with tolerances that hold the ridge on which noise can put its peak. */
function describe(setup: Setup, pulse: ShapedPulse): TruePulse {
  const { plan, split } = setup;
  const { timeS, dm, spectrum, source, kind = "frb", periodS, driftMs = 0 } = pulse;
  const { step, downsample } = segmentAt(plan, dm);
  const whole = { ...pulse.bursts[0]!, sigmaS: pulse.widthMs / 1000 / FWHM_SIGMAS };
  const widthS =
    FWHM_SIGMAS *
    meanOver(
      spectrum,
      spectrum.map((_, s) => spreadS(setup, whole, s, setup.sampleS * downsample)),
    );
  const delaySPerDm = meanOver(spectrum, split.delaySPerDm);
  // The sweep across that part of the band which the pulse fills.
  const sweepSPerDm =
    Math.sqrt(
      12 *
        meanOver(
          spectrum,
          split.delaySPerDm.map((delay) => (delay - delaySPerDm) ** 2),
        ),
    ) + split.sweepSPerDm[0]!;
  const outsideDm = Math.max(0, plan[0]!.lowDm - dm, dm - lastDm(plan.at(-1)!));
  const dmTol =
    (3 * widthS) / sweepSPerDm +
    Math.abs(driftMs) / 1000 / setup.sweepSPerDm +
    2 * step +
    Math.min(outsideDm, 10 * step);
  const timeTolS = widthS + dmTol * delaySPerDm;
  return { kind, source, timeS, dm, widthMs: 1000 * widthS, snr: 0, periodS, timeTolS, dmTol, injectedSnr: pulse.snr };
}

/** The brightest event within the tolerances that is mostly this pulse's doing, or -1. */
function brightestEvent(setup: Setup, pulse: ShapedPulse, row: TruePulse, found: Found, taken: Set<number>): number {
  const { events, trialDms, trialStarts } = found;
  const near: number[] = [];
  for (let trial = firstFrom(trialDms, row.dm - row.dmTol); trialDms[trial]! <= row.dm + row.dmTol; trial++) {
    const end = trialStarts[trial + 1]!;
    for (
      let i = firstFrom(events.timeS, row.timeS - row.timeTolS, trialStarts[trial], end);
      i < end && events.timeS[i]! <= row.timeS + row.timeTolS;
      i++
    ) {
      if (leastShare(events.snr[i]!) <= 1.2 * pulse.snr && !taken.has(i)) near.push(i);
    }
  }
  const isOwn = (i: number) => {
    const dm = Math.round(events.dm[i]! * 100) / 100;
    const widthS = events.downfact[i]! * setup.sampleS * segmentAt(setup.plan, dm).downsample;
    return response(setup, pulse.bursts, dm, events.timeS[i]!, widthS) >= leastShare(events.snr[i]!);
  };
  return near.sort((a, b) => events.snr[b]! - events.snr[a]!).find(isOwn) ?? -1;
}

/** The S/N that a pulse must give to an event to own it. Noise adds a few; interference may add any amount. */
function leastShare(snr: number): number {
  return Math.max(1.5, 0.55 * (snr - 2.5));
}

/** Says what the search made of each pulse. No event is the brightest of two. */
export function findTruth(setup: Setup, pulses: ShapedPulse[], found: Found, checkpoint: () => void): TruePulse[] {
  const taken = new Set<number>();
  const { snr, timeS, dm } = found.events;
  const rows = pulses
    .toSorted((a, b) => b.snr - a.snr)
    .map((pulse) => {
      checkpoint();
      const row = describe(setup, pulse);
      const peak = brightestEvent(setup, pulse, row, found, taken);
      taken.add(peak);
      return peak < 0 ? row : { ...row, snr: snr[peak]!, peakTimeS: timeS[peak]!, peakDm: dm[peak]! };
    });
  return rows.sort((a, b) => a.timeS - b.timeS);
}
