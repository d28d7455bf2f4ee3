import type { Examples } from "../../services/classification/examples.ts";
import { sweepSPerDm } from "../../services/domain/band.ts";
import { createRandom } from "../../services/domain/random.ts";
import { numberColumn } from "../../services/domain/table.ts";
import { describePulses } from "../../services/features/describe-pulses.ts";
import { identifyPulses } from "../../services/identification/identify-pulses.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { drawRecipe } from "../../services/simulation/draw-recipe.ts";
import type { SimulatedBeam } from "../../services/simulation/recipe.ts";
import { simulateBeam } from "../../services/simulation/simulate-beam.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { labelCandidates, PULSE, PULSE_CLASSES, UNCLEAR } from "./label-beam.ts";

// Times, DMs and counts of events do not carry from one search to another. These few of the paper's 22 do.
const PAPER_FEATURES = 22;
const SCALE_FREE = new Set(["pulse_rank", "count_mean", "snr_max", "snr_ratio"]);

const SHARE_WITHOUT_BAND = 0.3;
// A radar leaves thousands of candidates that teach the same thing.
const MOST_REJECTS = 600;

/**
 * A training beam is crowded with pulses, and the sky is not. So a pulse counts for less than the rejects around it,
 * and least where it resembles them most: when it is faint (a source can still claim it), or barely dispersed.
 * It counts for more when it is bright or far dispersed, since that miss is the worst. So it does in a follow-up: a few
 * trials cannot tell it from interference, and whoever searched them expects it.
 */
function pulseWeight(snr: number, dmWidths: number, trials: number): number {
  const striking = Math.min(6, Math.max(1, snr / 12, dmWidths / 15));
  const followUp = Math.min(15, Math.max(1, 100 / trials));
  return Math.min(0.03 * 8 ** (snr - 6.5), 0.17 * striking * followUp) * Math.min(1, 0.01 + (dmWidths / 4) ** 2);
}

/** The labelled candidates of one simulated beam, with the features that the default model uses. */
export function examplesOf(core: Core, simulated: SimulatedBeam, seed: number, index: number): Examples {
  const random = createRandom(seed, index);
  const band = random() < SHARE_WITHOUT_BAND ? { centreMhz: undefined, bandwidthMhz: undefined } : {};
  const candidates = describePulses(core, identifyPulses(core, { ...simulated.beam, ...band }, { method: "" }));
  const labels = labelCandidates(simulated, candidates);
  const sweepMs = 1000 * sweepSPerDm(simulated.beam.centreMhz!, simulated.beam.bandwidthMhz!);
  const dmWidths = (row: number) => (candidates.dm[row]! * sweepMs) / candidates.widthMs[row]!;
  const kept = Math.min(1, MOST_REJECTS / labels.length);
  const rows = [...labels.keys()].filter(
    (row) => labels[row] !== UNCLEAR && (labels[row] === PULSE || random() < kept),
  );
  const columns = candidates.features.columns
    .filter(({ name }, place) => place >= PAPER_FEATURES || SCALE_FREE.has(name))
    .map(({ name, numbers }) =>
      numberColumn(
        name,
        Float64Array.from(rows, (row) => numbers[row]!),
      ),
    );
  return {
    features: { columns },
    labels: Uint32Array.from(rows, (row) => labels[row]!),
    weights: Float32Array.from(rows, (row) =>
      labels[row] === PULSE ? pulseWeight(candidates.snr[row]!, dmWidths(row), simulated.beam.trialDms.length) : 1,
    ),
    classes: PULSE_CLASSES,
    positive: [PULSE_CLASSES[PULSE]!],
  };
}

/** A task: the examples of beam `index` of the training mix, which takes about a third of a second. */
export function simulateExamples({ seed, index }: { seed: number; index: number }, context: CallContext): Examples {
  return examplesOf(context.core, simulateBeam(context.core, drawRecipe(seed, index), context.checkpoint), seed, index);
}
