import { climbPeaks } from "../../wasm-core/src/pulses/grouping.ts";
import { collectGroups, measureDrift } from "../../wasm-core/src/pulses/groups.ts";
import { type LoadedBeam, pickEvents, setSweep } from "../../wasm-core/src/pulses/loaded-beam.ts";
import { DRIFT_SHARE, USUAL_SWEEP_S_PER_DM } from "../domain/band.ts";

// A DM plan's step usually sweeps about this many samples.
const SAMPLES_PER_STEP = 2;
const SAMPLED_EVENTS = 25;

/** The sweep that the DM plan was presumably made for. It is good to a factor of a few. */
function guessFromPlan(beam: LoadedBeam, trialDms: Float32Array): number {
  const { downfact } = beam.events;
  if (trialDms.length < 2 || downfact.length === 0) return USUAL_SWEEP_S_PER_DM;
  const events = Uint32Array.from({ length: SAMPLED_EVENTS }, (_, i) => ((i + 0.5) * downfact.length) / SAMPLED_EVENTS);
  const { dm, widthS } = pickEvents(beam, events);
  const sweeps = Float64Array.from(events, (event, i) => {
    const upper = Math.max(trialDms.indexOf(dm[i]!), 1);
    const sampleS = widthS[i]! / Math.max(downfact[event]!, 1);
    return (SAMPLES_PER_STEP * sampleS) / (trialDms[upper]! - trialDms[upper - 1]!);
  });
  return sweeps.sort()[SAMPLED_EVENTS >> 1]!;
}

/** The sweep per unit DM of a beam whose band is unknown, from the way its groups drift in time. */
export function measureSweep(beam: LoadedBeam, trialDms: Float32Array): number {
  const guess = guessFromPlan(beam, trialDms);
  setSweep(beam, guess);
  return measureDrift(beam, collectGroups(beam, climbPeaks(beam).peaks, 0)) / DRIFT_SHARE || guess;
}
