import { join } from "node:path";
import type { CallContext } from "../../services/runtime/service.ts";
import type { Recipe } from "../../services/simulation/recipe.ts";
import { infText } from "../formats/simulated/inf-text.ts";
import type { Labels } from "../formats/simulated/label-tables.ts";
import { singlepulseText } from "../formats/simulated/singlepulse-text.ts";
import { writeWhole } from "../formats/write-whole.ts";
import { callDirectly } from "./services.ts";

/** Simulates a beam and writes its files from this thread, so that its events never cross to another. */
export async function simulateToFiles(
  { recipe, folder }: { recipe: Recipe; folder: string },
  context: CallContext,
): Promise<Labels & { events: number }> {
  const simulated = await callDirectly(context)("simulation", "simulateBeam", { recipe });
  const { beam, truth, interference } = simulated;
  await writeWhole(join(folder, `${beam.name}.singlepulse`), singlepulseText(beam.events));
  await writeWhole(join(folder, `${beam.name}.inf`), infText(simulated));
  return { name: beam.name, truth, interference, events: beam.events.dm.length };
}
