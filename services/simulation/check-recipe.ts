import { NORMALISATIONS } from "../../wasm-core/src/simulation/scene.ts";
import { protoName } from "../domain/check-columns.ts";
import { invalid } from "../domain/error.ts";
import { BANDS } from "./bands.ts";
import { FINEST_STEP, lastDm } from "./dm-plan.ts";
import { INTERFERENCE_KINDS } from "./draw-interference.ts";
import type { InjectedPulse, Interference, PlanSegment, Recipe } from "./recipe.ts";

type Range = { min: number; max: number; whole: boolean };
type Rule = Range | readonly (string | number)[];
type Rules<T> = { [K in keyof T]?: Rule };

const between = (min: number, max: number): Range => ({ min, max, whole: false });
const whole = (min: number, max: number): Range => ({ min, max, whole: true });

const DM = between(0, 100_000);
const TIME_S = between(-1000, 100_000);
const SNR = between(0, 100_000);
const MOST_SEGMENTS = 100;

const RECIPE: Rules<Recipe> = {
  seed: whole(0, 2 ** 32 - 1),
  noiseSeed: whole(0, 2 ** 32 - 1),
  gain: between(0, 1000),
  band: Object.keys(BANDS),
  centreMhz: between(10, 100_000),
  bandwidthMhz: between(0.1, 100_000),
  channels: whole(16, 1 << 20),
  sampleMs: between(0.01, 100),
  subbands: [64, 256],
  durationS: between(0, 100_000),
  quietS: between(0, 100_000),
  lowDm: DM,
  highDm: DM,
  stepSamples: between(0.1, 1000),
  threshold: between(3, 1000),
  maxDownfact: whole(1, 300),
  maxWidthMs: between(0.01, 100_000),
  pruning: ["presto", "overlap"],
  detrendSamples: whole(0, 32_000),
  normalise: NORMALISATIONS,
  redNoise: between(0, 10),
  noiseLevel: between(0.5, 2),
  pulsars: whole(0, 100),
  rrats: whole(0, 100),
  bursts: whole(0, 20_000),
  interferers: whole(0, 20_000),
  storms: whole(0, 100),
  flickerRate: between(0, 10_000),
  burstDms: whole(0, 1000),
};
const SEGMENT: Rules<PlanSegment> = {
  lowDm: DM,
  step: between(FINEST_STEP, 10_000),
  trials: whole(1, 2 ** 32),
  downsample: whole(1, 1024),
};
const PULSE: Rules<InjectedPulse> = {
  timeS: TIME_S,
  dm: DM,
  widthMs: between(0.001, 5000),
  snr: SNR,
  periodS: between(0.001, 100_000),
  scatterMs: between(0, 5000),
  spectralIndex: between(-20, 20),
  scintles: between(0, 1000),
  bandShare: between(0.02, 1),
  bandPosition: between(0, 1),
  components: whole(1, 8),
  driftMs: between(-1000, 1000),
};
const INTERFERENCE: Rules<Interference> = {
  kind: INTERFERENCE_KINDS,
  timeS: TIME_S,
  durationS: between(1e-6, 10_000),
  snr: SNR,
  periodS: between(1e-4, 1000),
};

function checkFields<T>(place: string, fields: T, rules: Rules<T>): void {
  for (const [key, rule] of Object.entries(rules) as [keyof T & string, Rule][]) {
    const value = fields[key] as number | undefined;
    if (value === undefined) continue;
    const refuse = (wanted: string) => invalid(`${place}${protoName(key)}: must be ${wanted}, not ${value}`);
    if (!("min" in rule)) {
      if (!rule.includes(value)) throw refuse(`one of ${rule.join(", ")}`);
    } else if (!(value >= rule.min && value <= rule.max) || (rule.whole && !Number.isInteger(value))) {
      throw refuse(`a ${rule.whole ? "whole " : ""}number from ${rule.min} to ${rule.max}`);
    }
  }
}

/** Refuses a recipe with a field that is out of range. */
export function checkRecipe(recipe: Recipe): void {
  checkFields("", recipe, RECIPE);
  if (recipe.detrendSamples && recipe.detrendSamples < 100) throw invalid("detrend_samples: must be 0, or 100 or more");
  if (recipe.plan.length > MOST_SEGMENTS) throw invalid(`plan: must have at most ${MOST_SEGMENTS} segments`);
  recipe.plan.forEach((segment, i) => {
    checkFields(`plan[${i}].`, segment, SEGMENT);
    const below = recipe.plan[i - 1];
    if (below && segment.lowDm < lastDm(below) + FINEST_STEP / 2) {
      throw invalid(`plan[${i}].low_dm: must be above ${lastDm(below)}, the last trial of the segment before it`);
    }
  });
  for (const [i, pulse] of recipe.pulses.entries()) checkFields(`pulses[${i}].`, pulse, PULSE);
  for (const [i, episode] of recipe.interference.entries()) checkFields(`interference[${i}].`, episode, INTERFERENCE);
}
