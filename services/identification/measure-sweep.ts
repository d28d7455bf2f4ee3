import { climbPeaks } from "../../wasm-core/src/pulses/grouping.ts";
import { collectGroups, measureDrifts } from "../../wasm-core/src/pulses/groups.ts";
import { type LoadedBeam, setSweep } from "../../wasm-core/src/pulses/loaded-beam.ts";
import { DRIFT_SHARE, USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";

// A DM plan's step usually sweeps about this many samples.
const SAMPLES_PER_STEP = 2;
// Groups this close in time share one vote, or a radar's thousands would settle it.
const CELL_S = 0.25;

interface Vote {
  value: number;
  weight: number;
}

function weightedMedian(votes: Vote[]): number | undefined {
  let below = votes.reduce((sum, { weight }) => sum + weight, 0) / 2;
  for (const { value, weight } of votes.sort((a, b) => a.value - b.value)) {
    below -= weight;
    if (below <= 0) return value;
  }
  return undefined;
}

/** The sweep that the DM plan was presumably made for. It is good to a factor of a few. */
function guessFromPlan(trialDms: Float32Array, trial: Uint32Array, sampleS: (event: number) => number): number {
  if (trialDms.length < 2) return USUAL_SWEEP_S_PER_DM;
  const votes: Vote[] = [];
  for (let event = 0; event < trial.length; event += Math.ceil(trial.length / 100)) {
    const upper = Math.max(trial[event]!, 1);
    votes.push({ value: (SAMPLES_PER_STEP * sampleS(event)) / (trialDms[upper]! - trialDms[upper - 1]!), weight: 1 });
  }
  return weightedMedian(votes) ?? USUAL_SWEEP_S_PER_DM;
}

/** The sweep per unit DM of a beam whose band is unknown, from the way its groups drift in time. */
export function measureSweep(beam: LoadedBeam, trialDms: Float32Array, trial: Uint32Array, widthS: Float32Array) {
  const guess = guessFromPlan(trialDms, trial, (event) => widthS[event]! / Math.max(beam.events.downfact[event]!, 1));
  setSweep(beam, guess);
  const groups = collectGroups(beam, climbPeaks(beam).peaks, 0);
  const driftOf = measureDrifts(beam, groups);
  const cellOf = (peak: number) => Math.floor(beam.events.timeS[peak]! / CELL_S);
  const crowd = new Map<number, number>();
  for (const peak of groups.peak) crowd.set(cellOf(peak), (crowd.get(cellOf(peak)) ?? 0) + 1);
  const votes: Vote[] = [];
  groups.peak.forEach((peak, group) => {
    if (groups.start[group + 1]! - groups.start[group]! < 3) return;
    const { sPerDm, dmSpread } = driftOf(group);
    // A group must move by a good part of its width to tell its slope. One that moves by many widths and
    // does not fade is narrow in frequency, and its slope is that of its own channel.
    const widths = (dmSpread * sPerDm) / widthS[peak]!;
    if (widths <= 0 || widths > 3) return;
    votes.push({ value: sPerDm / DRIFT_SHARE, weight: Math.min(widths, 0.5) / crowd.get(cellOf(peak))! });
  });
  return weightedMedian(votes) ?? guess;
}
