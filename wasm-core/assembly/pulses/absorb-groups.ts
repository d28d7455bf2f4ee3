import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { lowerBound } from "../sort";
import { Beam, MID_BAND, record } from "./beam";
import { expectedSnr, NEVER_ALONE_SNR, outsideBowTiesS, probe, timesAfter } from "./bow-tie";
import { NONE } from "./disjoint-sets";
import { brightestFirst, listPeaks, PeakList } from "./peak-list";
import { pick } from "./pick-events";

// A group lies under a pulse's curve up to this many times the expected S/N, as no spectrum is flat, plus noise.
const SPECTRUM_MARGIN: f32 = 1.3;
const NOISE_MARGIN: f32 = 3;
// Below this expected S/N, a pulse explains nothing that a search lists.
const FAINTEST_WING: f32 = 1.5;
// No DM plan is so coarse that a pulse falls below this share of its S/N in the next trial.
const NEIGHBOUR_SHARE: f32 = 0.05;
// Bounds the work for each pulse, on each side, however dense a storm is.
const MOST_NEIGHBOURS = 1024;
// At mid-band, no wing lies further from its pulse than this share of their smear and boxcars together.
const OUTLINE: f32 = 1.01 - f32(MID_BAND);

@inline function smearS(beam: Beam, peak: i32, event: i32): f32 {
  return f32(beam.sweepSPerDm) * (beam.dm[event] - beam.dm[peak]);
}

@inline function isWing(beam: Beam, peak: i32, event: i32): bool {
  const smear = smearS(beam, peak, event);
  const widthS = beam.widthS[peak];
  const boxcarS = beam.widthS[event];
  const outsideS = outsideBowTiesS(f32x4.splat(f32(beam.timeS[event] - beam.timeS[peak])), f32x4.splat(smear));
  if (f32x4.extract_lane(outsideS, 0) > 0.5 * (widthS + boxcarS)) return false;
  return beam.snr[event] <= SPECTRUM_MARGIN * expectedSnr(beam.snr[peak], widthS, smear, boxcarS) + NOISE_MARGIN;
}

// The paper's rule knows nothing of boxcars: it takes all within the DM and time that the curve allows.
@inline function isWithinExtent(beam: Beam, peak: i32, event: i32, reachS: f32): bool {
  const apartS = f32(abs(beam.midTimeS(event) - beam.midTimeS(peak)));
  return abs(smearS(beam, peak, event)) <= reachS && apartS <= 0.5 * (reachS + beam.widthS[peak]);
}

/** The smear at which the pulse fades to S/N `floor`, by the curve of a matched or else a fixed boxcar. */
@inline function reachOf(beam: Beam, peak: i32, floor: f32, matched: bool): f32 {
  const ratio = beam.snr[peak] / floor;
  const planS = f32(beam.sweepSPerDm) * (beam.trialDms[beam.trialCount - 1] - beam.trialDms[0]);
  return min(beam.widthS[peak] * (matched ? ratio * ratio : 1.0645 * ratio), planS);
}

function isGlitch(beam: Beam, peak: i32): bool {
  if (beam.snr[peak] < NEVER_ALONE_SNR || beam.trialCount == 1) return false;
  for (let trial = max(beam.trial[peak] - 1, 0); trial <= min(beam.trial[peak] + 1, beam.trialCount - 1); trial++) {
    const event = trial == beam.trial[peak] ? NONE : probe(beam, peak, trial);
    if (event != NONE && beam.snr[event] > NEIGHBOUR_SHARE * beam.snr[peak]) return false;
  }
  return true;
}

/** The peaks' own columns, so that four can be ruled out at once. The S/N of one that is absorbed is infinite. */
@unmanaged
class Rivals {
  snr: Column<f32>;
  dm: Column<f32>;
  widthS: Column<f32>;
}

/** A bit for each of the four peaks from `first` that is free, no brighter, and within `slackS` of the bow tie's outline. */
@inline function mayBelong(peaks: PeakList, rivals: Rivals, first: i32, place: i32, sweep: f32, slackS: f32): i32 {
  const smears = f32x4.mul(f32x4.abs(f32x4.sub(rivals.dm.lanes(first), f32x4.splat(rivals.dm[place]))), f32x4.splat(sweep));
  const outlineS = f32x4.add(f32x4.mul(f32x4.add(smears, rivals.widthS.lanes(first)), f32x4.splat(OUTLINE)), f32x4.splat(slackS));
  const near = f32x4.le(f32x4.abs(timesAfter(peaks.midTimeS, first, peaks.midTimeS[place])), outlineS);
  return i32x4.bitmask(v128.and(near, f32x4.le(rivals.snr.lanes(first), f32x4.splat(rivals.snr[place]))));
}

function absorbAround(beam: Beam, peaks: PeakList, rivals: Rivals, parent: Column<i32>, place: i32, widestS: f32, paperFloor: f32): void {
  const peak = peaks.event[place];
  if (parent[peak] != peak) return;
  const isPaper = paperFloor > 0;
  if (!isPaper && isGlitch(beam, peak)) return;
  const reachS = reachOf(beam, peak, isPaper ? paperFloor : FAINTEST_WING, !isPaper);
  const windowS = (1 - MID_BAND) * f64(reachS) + 0.5 * f64(beam.widthS[peak] + widestS);
  const slackS = isPaper ? f32.MAX_VALUE : OUTLINE * beam.widthS[peak];
  const start = lowerBound(peaks.midTimeS, max(place - MOST_NEIGHBOURS, 0), place, peaks.midTimeS[place] - windowS);
  const stop = lowerBound(peaks.midTimeS, place, min(place + MOST_NEIGHBOURS + 1, peaks.count), peaks.midTimeS[place] + windowS);
  for (let first = start; first < stop; first += 4) {
    let bits = mayBelong(peaks, rivals, first, place, f32(beam.sweepSPerDm), slackS) & ((1 << min(stop - first, 4)) - 1);
    for (; bits != 0; bits &= bits - 1) {
      const event = peaks.event[first + ctz(bits)];
      if (!beam.outshines(peak, event) || !(isPaper ? isWithinExtent(beam, peak, event, reachS) : isWing(beam, peak, event))) continue;
      parent[event] = peak;
      rivals.snr[first + ctz(bits)] = Infinity;
    }
  }
}

/**
 * Brightest first, lets each group take in the fainter ones that lie in its bow tie and under its S/N curve.
 * A `paperFloor` above 0 selects the paper's rule instead, with the curve followed down to that S/N.
 */
export function absorbGroups(beam: Beam, parent: Column<i32>, paperFloor: f32): void {
  const position = mark();
  const peaks = listPeaks(beam, parent, true);
  const order = brightestFirst(beam, peaks.event, peaks.count);
  const rivals = record<Rivals>();
  rivals.snr = pick(beam.snr, peaks.event, peaks.count);
  rivals.dm = pick(beam.dm, peaks.event, peaks.count);
  rivals.widthS = pick(beam.widthS, peaks.event, peaks.count);
  let widestS: f32 = 0;
  for (let i = 0; i < peaks.count; i++) widestS = max(widestS, rivals.widthS[i]);
  for (let i = 0; i < peaks.count; i++) {
    absorbAround(beam, peaks, rivals, parent, order[i], widestS, paperFloor);
    if (i % 256 == 0) checkpoint();
  }
  release(position);
}
