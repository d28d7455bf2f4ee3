import type { Burst, Scene, Wander } from "../../wasm-core/src/simulation/scene.ts";
import { LIMITS } from "../domain/limits.ts";
import { createDice } from "./dice.ts";
import { drawFlickers, drawInterference } from "./draw-interference.ts";
import { drawBurst, drawDm, drawRotator } from "./draw-sources.ts";
import type { InjectedPulse, Interference, Recipe } from "./recipe.ts";
import { checkAmount, type Setup } from "./setup.ts";
import { shapeInterference } from "./shape-interference.ts";
import { type ShapedPulse, shapePulse } from "./shape-pulse.ts";
import { total } from "./subbands.ts";

// Each part draws from a stream of its own, so that changing one leaves the others as they were.
const STREAMS = { sources: 1, pulses: 2, episodes: 3, interference: 4, wanders: 5, flickers: 6 };
const WANDER_SAMPLES = [24, 96, 384];
const WANDERING_SUBBANDS = 2;

function* drawPulses(setup: Setup, interference: Interference[]): Generator<InjectedPulse> {
  const dice = createDice(setup.seed, STREAMS.sources);
  let sources = 0;
  const nextName = () => `${setup.name}_s${++sources}`;
  for (let i = 0; i < setup.pulsars; i++) yield* drawRotator(setup, "pulsar", nextName(), dice);
  for (let i = 0; i < setup.rrats; i++) yield* drawRotator(setup, "rrat", nextName(), dice);
  const drawOrigin = () => ({ source: nextName(), dm: drawDm(setup, dice) });
  const repeaters = Array.from({ length: setup.burstDms }, drawOrigin);
  for (let i = 0; i < setup.bursts; i++) {
    const { source, dm } = repeaters[i % repeaters.length] ?? drawOrigin();
    yield* drawBurst(setup, source, dm, interference, dice);
  }
}

/** The whole band wanders, which shows at low DM, and so do a few sub-bands, which shows at every DM. */
function drawWanders({ redNoise, zeroDm, sampleS, subbands, noiseSeed }: Setup): Wander[] {
  if (redNoise === 0) return [];
  const dice = createDice(noiseSeed, STREAMS.wanders);
  const restless = Array.from({ length: WANDERING_SUBBANDS }, () => dice.whole(0, subbands - 1));
  return (zeroDm ? restless : [-1, ...restless]).flatMap((subband) =>
    WANDER_SAMPLES.map((samples) => ({
      subband,
      timeS: samples * sampleS,
      strength: redNoise * (subband < 0 ? 1 : 0.35),
      key: dice.whole(0, 2 ** 31),
    })),
  );
}

/** What zero-DM filtering leaves of a burst that has no sweep. */
function lessItsMean(burst: Burst): Burst {
  if (burst.dm !== 0 || burst.driftS !== 0) return burst;
  const mean = total(burst.spectrum) / burst.spectrum.length;
  return { ...burst, spectrum: burst.spectrum.map((power) => power - mean) };
}

/** Draws all that the recipe leaves to chance. */
export function composeScene(
  setup: Setup,
  recipe: Recipe,
  checkpoint: () => void,
): { scene: Scene; pulses: ShapedPulse[]; interference: Interference[] } {
  const bursts: Burst[] = [];
  const add = (burst: Burst) => {
    checkpoint();
    bursts.push(setup.zeroDm ? lessItsMean(burst) : burst);
    checkAmount(bursts.length, LIMITS.simulatedBursts, "or more pulses and bursts of interference", "Ask for fewer.");
  };
  const hasSky = setup.durationS > 0;

  const interference = [
    ...recipe.interference,
    ...(hasSky ? drawInterference(setup, createDice(setup.seed, STREAMS.episodes)) : []),
  ];
  const interferenceDice = createDice(setup.seed, STREAMS.interference);
  for (const episode of interference)
    for (const burst of shapeInterference(setup, episode, interferenceDice)) add(burst);
  const flickerDice = createDice(setup.seed, STREAMS.flickers);
  for (const flicker of drawFlickers(setup, flickerDice))
    for (const burst of shapeInterference(setup, flicker, flickerDice)) add(burst);

  const pulses: ShapedPulse[] = [];
  const pulseDice = createDice(setup.seed, STREAMS.pulses);
  for (const list of [recipe.pulses, hasSky ? drawPulses(setup, interference) : []]) {
    for (const pulse of list) {
      const shaped = shapePulse(setup, pulse, pulse.source ?? `${setup.name}_p${pulses.length + 1}`, pulseDice);
      shaped.bursts.forEach(add);
      pulses.push(shaped);
    }
  }
  const scene = {
    ...setup,
    subbands: setup.split,
    bursts,
    wanders: drawWanders(setup),
    pruneAnyOverlap: setup.pruning === "overlap",
  };
  return { scene, pulses, interference: interference.sort((a, b) => a.timeS - b.timeS) };
}
