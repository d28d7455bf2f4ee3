import { sweepSPerDm } from "../domain/band.ts";
import { createDice, type Dice } from "./dice.ts";
import { FINEST_STEP, makePlan } from "./dm-plan.ts";
import { mostSpeedUp } from "./quiet-noise.ts";
import { createRecipe, type PlanSegment, type Recipe } from "./recipe.ts";

// Samples over all trials, which is what a beam costs.
const BUDGET_SAMPLES = 15e6;
const LONGEST_QUIET_S = 20_000;
const SERIES_SAMPLES = { least: 14_000, most: 200_000 };

function drawTelescope(dice: Dice) {
  const centreMhz = dice.mixture(
    [0.1, 110, 250],
    [0.22, 300, 450],
    [0.18, 550, 1000],
    [0.4, 1200, 1600],
    [0.1, 1800, 8000],
  );
  const bandwidthMhz = centreMhz * dice.mixture([0.15, 0.05, 0.15], [0.65, 0.15, 0.35], [0.2, 0.35, 0.7]);
  const sweepMsPerDm = 1000 * sweepSPerDm(centreMhz, bandwidthMhz);
  const stepSamples = dice.mixture([0.2, 0.5, 1.3], [0.5, 1.3, 3.5], [0.3, 3.5, 12]);
  const sampleMs = Math.max(
    (FINEST_STEP * sweepMsPerDm) / stepSamples,
    dice.scale(0.06, 0.7) * (1400 / centreMhz) ** 0.5,
  );
  return { centreMhz, bandwidthMhz, sampleMs, stepSamples, sampleDm: sampleMs / sweepMsPerDm };
}

function drawPlan(dice: Dice, sampleDm: number, stepSamples: number, isFollowUp: boolean) {
  const firstBoundaryDm = sampleDm * stepSamples * dice.scale(120, 900);
  // Some searches keep their sample time long after the channels have smeared a pulse; others are quick to give it up.
  const channels = Math.max(64, Math.round((firstBoundaryDm / sampleDm) * dice.scale(0.25, 4)));
  const growth = dice.pick([0.85, 2], [0.1, 3], [0.05, 4]);
  const wishes = {
    lowDm: 0,
    highDm: Math.min(10_000, firstBoundaryDm * dice.scale(1, 20)),
    sampleDm,
    stepSamples,
    firstBoundaryDm,
    growth,
  };
  if (!isFollowUp) {
    // Some searches skip the first few trials, where interference is worst.
    const lowDm = dice.chance(0.1) ? Math.min(dice.uniform(1, 5), wishes.highDm / 20) : 0;
    return { channels, plan: makePlan({ ...wishes, lowDm }).flatMap((segment) => varyStep(segment, dice)) };
  }
  const lowDm = wishes.highDm * dice.scale(0.03, 0.6);
  const [segment] = makePlan({ ...wishes, lowDm, highDm: lowDm });
  const trials = Math.round(dice.mixture([0.25, 1, 1], [0.35, 2, 12], [0.4, 12, 300]));
  return { channels, plan: [{ ...segment!, trials, downsample: dice.chance(0.5) ? 1 : segment!.downsample }] };
}

/** In a survey's plan, the step may also change where the sample time does not. */
function varyStep(segment: PlanSegment, dice: Dice): PlanSegment[] {
  const { lowDm, step, trials } = segment;
  const coarse = Math.floor((trials * dice.uniform(0.2, 0.7)) / 2);
  if (coarse === 0 || !dice.chance(0.15)) return [segment];
  const fine = trials - 2 * coarse;
  return [
    { ...segment, trials: fine },
    { ...segment, lowDm: Math.round((lowDm + fine * step) * 100) / 100, step: 2 * step, trials: coarse },
  ];
}

function drawSearch(dice: Dice) {
  const normalise = dice.pick([0.36, "block"], [0.34, "beam"], [0.3, "flag"]);
  return {
    threshold: dice.pick([0.62, 5], [0.16, 5.5], [0.16, 6], [0.06, 6.5]),
    maxDownfact: dice.pick([0.04, 14], [0.3, 30], [0.12, 70], [0.36, 150], [0.18, 300]),
    maxWidthMs: dice.pick([0.1, 30], [0.55, 100], [0.35, 1000]),
    pruning: dice.pick([0.7, "presto"], [0.3, "overlap"]),
    detrendSamples:
      normalise === "flag" ? 1000 : dice.pick([0.5, 1000], [0.15, 2000], [0.15, 4000], [0.12, 8000], [0.08, 0]),
    normalise,
    zeroDm: dice.chance(0.35),
    redNoise: dice.chance(0.45) ? dice.scale(0.1, 0.6) : 0,
    noiseLevel: dice.chance(0.6) ? dice.uniform(0.98, 1.12) : 1,
  };
}

/** `room` is 1 for a beam of usual length. */
function drawSky(dice: Dice, room: number): Partial<Recipe> {
  const some = (low: number, high: number) => Math.ceil(room * dice.scale(low, high));
  const sky = dice.pick([0.06, "noise"], [0.08, "interference"], [0.14, "sparse"], [0.72, "full"]);
  if (sky === "noise") return {};
  return {
    interferers: sky !== "interference" && dice.chance(0.15) ? 0 : some(6, 90),
    storms: dice.chance(0.1) ? 1 : 0,
    ...(sky !== "interference" && {
      pulsars: dice.chance(0.3) ? 1 : 0,
      rrats: dice.chance(0.25) ? 1 : 0,
      // A real beam holds pulses of few DMs, and a model must not learn that a crowd at many is real.
      burstDms: dice.pick([0.2, 0], [0.5, 1], [0.3, 2]),
      bursts: sky === "sparse" ? dice.whole(1, 5) : some(35, 85),
    }),
  };
}

/** Beam `index` of a mix that spans the telescopes, searches and skies that a model may meet. Each is quick to make. */
export function drawRecipe(seed: number, index: number): Recipe {
  const dice = createDice(seed, index);
  const { sampleDm, stepSamples, ...telescope } = drawTelescope(dice);
  const isFollowUp = dice.chance(0.08);
  const { channels, plan } = drawPlan(dice, sampleDm, stepSamples, isFollowUp);
  const cost = plan.reduce((sum, { trials, downsample }) => sum + (trials + 64) / downsample, 0);
  const series = Math.min(SERIES_SAMPLES.most, Math.max(SERIES_SAMPLES.least, BUDGET_SAMPLES / cost));
  const durationS = (series * telescope.sampleMs) / 1000;
  const search = drawSearch(dice);
  return createRecipe({
    name: `mix${seed}_${index}`,
    seed: dice.whole(0, 2 ** 32 - 1),
    ...telescope,
    channels,
    plan,
    durationS,
    // A survey's beam is long, and its brightest noise is the brighter for it.
    quietS: dice.chance(0.65) ? Math.min(LONGEST_QUIET_S, durationS * mostSpeedUp(search) * dice.scale(0.15, 0.8)) : 0,
    flickerRate: dice.chance(0.55) ? dice.scale(8, 500) / durationS : 0,
    ...search,
    ...drawSky(dice, Math.min(1.3, series / 32_000)),
  });
}
