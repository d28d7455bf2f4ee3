// At a wrong DM a pulse keeps its place at the top of the band, and the bottom moves by the smear: the sweep of
// the DM error. Over all trials that draws a bow tie.
import { Column } from "../column";
import { greater, lesser } from "../lanes";
import { lowerBound } from "../sort";
import { Beam } from "./beam";
import { NONE } from "./disjoint-sets";

/** Anything in the sky that is this bright shows in the next trials too. One event alone is a glitch, with no wings. */
export const NEVER_ALONE_SNR: f32 = 30;
const MOST_EVENTS = 32;

/** How long after `timeS` each of the four times from `first` comes. */
@inline export function timesAfter(timesS: Column<f64>, first: i32, timeS: f64): v128 {
  const early = f32x4.demote_f64x2_zero(f64x2.sub(timesS.lanes(first), f64x2.splat(timeS)));
  const late = f32x4.demote_f64x2_zero(f64x2.sub(timesS.lanes(first + 2), f64x2.splat(timeS)));
  return f32x4.shuffle(early, late, 0, 1, 4, 5);
}

/** For four pulses, how far outside its bow tie something lies that comes `latersS` after it, or 0 within it. */
@inline export function outsideBowTiesS(latersS: v128, smearsS: v128): v128 {
  const halvesS = f32x4.mul(smearsS, f32x4.splat(0.5));
  return f32x4.pmax(f32x4.sub(f32x4.abs(f32x4.add(latersS, halvesS)), f32x4.abs(halvesS)), f32x4.splat(0));
}

/** The S/N that a pulse with a flat spectrum gives in another trial and boxcar. */
@inline export function expectedSnr(snr: f32, widthS: f32, smearS: f32, boxcarS: f32): f32 {
  const smearedS = sqrt(widthS * widthS + smearS * smearS);
  return snr * sqrt((widthS * lesser(boxcarS, smearedS)) / (smearedS * greater(boxcarS, smearedS)));
}

/** The brightest event of a trial within the bow tie of the pulse at `peak`, or NONE. */
export function probe(beam: Beam, peak: i32, trial: i32): i32 {
  const smearS = beam.sweepSPerDm * f64(beam.trialDms[trial] - beam.dm[peak]);
  const marginS = f64(beam.widthS[peak]) + 0.1 * abs(smearS);
  const lastS = beam.timeS[peak] - min(smearS, 0) + marginS;
  const first = lowerBound(beam.timeS, beam.trialStart[trial], beam.trialStart[trial + 1], beam.timeS[peak] - max(smearS, 0) - marginS);
  const stop = min(beam.trialStart[trial + 1], first + MOST_EVENTS);
  let best = NONE;
  for (let event = first; event < stop && beam.timeS[event] <= lastS; event++) {
    if (best == NONE || beam.snr[event] > beam.snr[best]) best = event;
  }
  return best;
}
