import type { Core } from "../../wasm-core/src/core.ts";
import { searchScene } from "../../wasm-core/src/simulation/search-scene.ts";
import { createBeam } from "../domain/beam.ts";
import { composeScene } from "./compose-scene.ts";
import { createDice } from "./dice.ts";
import { createEventList } from "./event-list.ts";
import { findTruth } from "./find-truth.ts";
import { searchQuiet } from "./quiet-noise.ts";
import { createRecipe, type Recipe, type SimulatedBeam } from "./recipe.ts";
import { setUp } from "./setup.ts";

/** Makes a beam's events as a search makes them, and says what was put in. */
export function simulateBeam(core: Core, given: Partial<Recipe> = {}, checkpoint = () => {}): SimulatedBeam {
  const recipe = createRecipe(given);
  const setup = setUp(recipe);
  const { scene, pulses, interference } = composeScene(setup, recipe, checkpoint);
  const list = createEventList(setup);
  if (setup.durationS > 0) searchScene(core, scene, list.add);
  if (setup.quietS > 0) searchQuiet(core, setup, scene, createDice(setup.noiseSeed, 0), list.add);
  const found = list.finish();
  const { name, centreMhz, bandwidthMhz, sampleS, channels } = setup;
  return {
    beam: createBeam(name, found.events, { trialDms: found.trialDms, centreMhz, bandwidthMhz }),
    truth: findTruth(setup, pulses, found, checkpoint),
    interference,
    sampleS,
    channels,
    durationS: setup.durationS + setup.quietS,
  };
}
