import { checkpoint, mark, release } from "../arena";
import { Column } from "../column";
import { Beam, MID_BAND } from "./beam";
import { expectedSnr, outsideBowTieS } from "./bow-tie";
import { brightestFirst, listPeaks, PeakList } from "./peak-list";

// A group lies under a pulse's curve up to this many times the expected S/N, as no spectrum is flat, plus noise.
const SPECTRUM_MARGIN: f32 = 1.3;
const NOISE_MARGIN: f32 = 3;
// Below this expected S/N, a pulse explains nothing that a search lists.
const FAINTEST_WING: f32 = 1.5;
// Bounds the work for each pulse, on each side, however dense a storm is.
const MOST_NEIGHBOURS = 1024;

@inline function smearS(beam: Beam, peak: i32, event: i32): f32 {
  return f32(beam.sweepSPerDm) * (beam.dm[event] - beam.dm[peak]);
}

@inline function isWing(beam: Beam, peak: i32, event: i32): bool {
  const smear = smearS(beam, peak, event);
  const widthS = beam.widthS[peak];
  const boxcarS = beam.widthS[event];
  if (outsideBowTieS(f32(beam.timeS[event] - beam.timeS[peak]), smear) > 0.5 * (widthS + boxcarS)) return false;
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

function absorbAround(beam: Beam, peaks: PeakList, parent: Column<i32>, place: i32, widestS: f32, paperFloor: f32): void {
  const peak = peaks.event[place];
  if (parent[peak] != peak) return;
  const isPaper = paperFloor > 0;
  const reachS = reachOf(beam, peak, isPaper ? paperFloor : FAINTEST_WING, !isPaper);
  const windowS = (1 - MID_BAND) * f64(reachS) + 0.5 * f64(beam.widthS[peak] + widestS);
  const midTimeS = peaks.midTimeS[place];
  for (let direction = -1; direction <= 1; direction += 2) {
    const end = direction < 0 ? max(place - MOST_NEIGHBOURS, 0) - 1 : min(place + MOST_NEIGHBOURS, peaks.count - 1) + 1;
    for (let i = place + direction; i != end && abs(peaks.midTimeS[i] - midTimeS) <= windowS; i += direction) {
      const event = peaks.event[i];
      if (parent[event] != event || !beam.outshines(peak, event)) continue;
      if (isPaper ? isWithinExtent(beam, peak, event, reachS) : isWing(beam, peak, event)) parent[event] = peak;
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
  let widestS: f32 = 0;
  for (let i = 0; i < peaks.count; i++) widestS = max(widestS, beam.widthS[peaks.event[i]]);
  for (let i = 0; i < peaks.count; i++) {
    absorbAround(beam, peaks, parent, order[i], widestS, paperFloor);
    if (i % 256 == 0) checkpoint();
  }
  release(position);
}
