import type { Pass } from "../../wasm-core/src/simulation/scene.ts";
import { sweepSPerDm } from "../domain/band.ts";
import { invalid, PulsiftError } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { DEFAULT_SEED } from "../domain/random.ts";
import { BANDS } from "./bands.ts";
import { checkRecipe } from "./check-recipe.ts";
import { cutPasses, lastDm, makePlan } from "./dm-plan.ts";
import { quickSeconds, quietEvents } from "./quiet-noise.ts";
import type { PlanSegment, Recipe } from "./recipe.ts";
import { type SplitBand, splitBand } from "./subbands.ts";

const DEFAULTS = {
  name: "simulated",
  seed: DEFAULT_SEED,
  gain: 1,
  subbands: 64,
  durationS: 20,
  quietS: 0,
  lowDm: 0,
  stepSamples: 2,
  threshold: 5,
  maxDownfact: 150,
  maxWidthMs: 100,
  pruning: "presto",
  detrendSamples: 1000,
  normalise: "block",
  zeroDm: false,
  redNoise: 0,
  noiseLevel: 1,
  pulsars: 0,
  rrats: 0,
  bursts: 0,
  interferers: 0,
  storms: 0,
  flickerRate: 0,
  burstDms: 0,
};

/** A recipe with every default filled in, and what follows from it. */
export interface Setup extends Readonly<typeof DEFAULTS> {
  noiseSeed: number;
  centreMhz: number;
  bandwidthMhz: number;
  channels: number;
  sampleS: number;
  sweepSPerDm: number;
  plan: PlanSegment[];
  passes: Pass[];
  split: SplitBand;
}

/** Refuses an amount that is past its limit. */
export function checkAmount(amount: number, limit: number, what: string, wayOut: string): void {
  if (amount <= limit) return;
  const show = (count: number) => Math.round(count).toLocaleString("en");
  throw new PulsiftError(
    "resource_exhausted",
    `the beam needs ${show(amount)} ${what}, and the limit is ${show(limit)}. ${wayOut}`,
  );
}

function checkWork(setup: Setup): void {
  const finestS = Math.min(...setup.passes.map((pass) => pass.sampleS));
  // Making a sub-band costs as much as searching a trial, and even a coarse pass has a cost for each stretch.
  const work = setup.passes.reduce((sum, { dms, sampleS }) => {
    const samples = (setup.durationS + quickSeconds(setup, sampleS)) / Math.min(sampleS, 40 * finestS);
    return sum + (dms.length + setup.subbands) * samples;
  }, 0);
  checkAmount(
    work,
    LIMITS.simulatedSamples,
    "samples over all trials",
    "Shorten it, or coarsen the sample time or the plan.",
  );
  checkAmount(quietEvents(setup), LIMITS.simulatedQuietEvents, "events in its quiet stretch", "Shorten that.");
  checkAmount((setup.durationS + setup.quietS) / finestS, 2 ** 31, "samples in a series", "Shorten it.");
}

export function setUp(recipe: Recipe): Setup {
  checkRecipe(recipe);
  const given = Object.fromEntries(Object.entries(recipe).filter(([, value]) => value !== undefined));
  const preset = BANDS[recipe.band ?? "lband"]!;
  const filled = { ...DEFAULTS, ...preset, ...given };
  const { centreMhz, bandwidthMhz, channels, lowDm, stepSamples } = filled;
  if (bandwidthMhz > 1.5 * centreMhz)
    throw invalid(`bandwidth_mhz: must be at most 1.5 times the centre, ${centreMhz} MHz`);
  const sweep = sweepSPerDm(centreMhz, bandwidthMhz);
  const sampling = { ...filled, sampleS: filled.sampleMs / 1000, sweepSPerDm: sweep };

  // In another band than the preset's, the plan reaches the same sweep, within reason.
  const reachDm = Math.min(
    Math.max(preset.highDm, 3000),
    (preset.highDm * sweepSPerDm(preset.centreMhz, preset.bandwidthMhz)) / sweep,
  );
  const highDm = recipe.highDm ?? lowDm + Math.max(50, reachDm);
  if (highDm < lowDm) throw invalid(`high_dm: must be at least low_dm, ${lowDm}`);
  const ownPlan = [recipe.lowDm, recipe.highDm, recipe.stepSamples].every((wish) => wish === undefined)
    ? preset.plan
    : undefined;
  const sampleDm = sampling.sampleS / sweep;
  const plan =
    recipe.plan.length > 0
      ? recipe.plan
      : (ownPlan ??
        makePlan({ lowDm, highDm, sampleDm, stepSamples, firstBoundaryDm: 1.5 * channels * sampleDm, growth: 2 }));
  checkAmount(
    plan.reduce((sum, { trials }) => sum + trials, 0),
    LIMITS.trialsInBeam,
    "DM trials",
    "Take larger steps.",
  );
  for (const segment of plan) {
    checkAmount(
      lastDm(segment) / sampleDm / segment.downsample,
      LIMITS.simulatedSweepSamples,
      "samples in a sweep",
      "Downsample more, or lower the highest DM.",
    );
  }
  const setup = {
    ...sampling,
    noiseSeed: recipe.noiseSeed ?? filled.seed,
    plan,
    passes: cutPasses(plan, sampling),
    split: splitBand(centreMhz, bandwidthMhz, channels, filled.subbands),
  };
  checkWork(setup);
  return setup;
}
