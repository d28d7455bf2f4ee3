import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { forEachAtOnce } from "../../services/domain/at-once.ts";
import { PulsiftError } from "../../services/domain/error.ts";
import { createRandom } from "../../services/domain/random.ts";
import type { Table } from "../../services/domain/table.ts";
import { drawRecipe } from "../../services/simulation/draw-recipe.ts";
import { createRecipe, type Recipe } from "../../services/simulation/recipe.ts";
import { setUp } from "../../services/simulation/setup.ts";
import { createCore } from "../../wasm-core/src/core.ts";
import { interferenceTable, type Labels, truthTable } from "../formats/simulated/label-tables.ts";
import { csvHeader, csvRows } from "../formats/write-csv.ts";
import { writeWhole } from "../formats/write-whole.ts";
import { createLocalPool } from "../pipeline/local-pool.ts";
import type { SimulateFlags } from "./commands/simulate.ts";
import { counted } from "./messages.ts";
import { createProgress } from "./progress.ts";

const EXAMPLE_SKIES: Partial<Recipe>[] = [{ pulsars: 1 }, { rrats: 1, bursts: 1 }, { bursts: 4 }, {}];
const EXAMPLE_INTERFERERS = 10;

function recipeOf(flags: SimulateFlags, index: number): Recipe {
  const { out, count, threads, seed, mix, segment, pulse, name, ...given } = flags;
  const hasSources = [given.pulsars, given.rrats, given.bursts, pulse].some((sources) => sources !== undefined);
  const base: Partial<Recipe> = mix
    ? drawRecipe(seed, index)
    : {
        seed: Math.floor(createRandom(seed, index)() * 2 ** 32),
        interferers: EXAMPLE_INTERFERERS,
        ...(hasSources ? {} : EXAMPLE_SKIES[index % EXAMPLE_SKIES.length]),
      };
  const hasPlanWish = [given.lowDm, given.highDm, given.stepSamples].some((wish) => wish !== undefined);
  const number = String(index + 1).padStart(Math.max(2, String(count).length), "0");
  return createRecipe({
    ...base,
    ...given,
    name: `${name ?? (mix ? "mix" : (given.band ?? (given.centreMhz ? "beam" : "lband")))}_b${number}`,
    plan: segment ?? (hasPlanWish ? [] : base.plan),
    pulses: pulse,
  });
}

/** Beams that the new truth.csv does not cover would pass for beams without pulses. */
async function refuseOtherBeams(folder: string, recipes: Recipe[]): Promise<void> {
  const own = new Set(recipes.map(({ name }) => `${name}.singlepulse`));
  const files = await readdir(folder).catch(() => []);
  const other = files.find((file) => /\.?singlepulses?(\.csv)?(\.gz)?$/.test(file) && !own.has(file));
  if (other)
    throw new PulsiftError(
      "failed_precondition",
      `${folder} holds other beams, such as ${other}. Choose another folder.`,
    );
}

function* joinTables(beams: Labels[], tableOf: (labels: Labels) => Table): Generator<string | Uint8Array> {
  const core = createCore();
  yield csvHeader(tableOf({ name: "", truth: [], interference: [] }).columns.map(({ name }) => name));
  for (const beam of beams) yield* csvRows(tableOf(beam), core);
}

/** The `simulate` command. */
export async function simulateBeams(flags: SimulateFlags, refuseUsage: (message: string) => never): Promise<void> {
  const { out: folder, count, mix } = flags;
  if (mix && flags.band) refuseUsage("--mix draws its own bands: leave out --band");
  const recipes = Array.from({ length: count }, (_, index) => recipeOf(flags, index));
  try {
    setUp(recipes[0]!);
  } catch (cause) {
    const { code, message } = PulsiftError.from(cause);
    if (code !== "invalid_argument") throw cause;
    const asFlag = (field: string) => `--${{ plan: "segment", pulses: "pulse" }[field] ?? field.replaceAll("_", "-")}`;
    refuseUsage(message.replace(/^\w+/, asFlag).replace(/\[(\d+)\]\./, (_, index) => ` ${Number(index) + 1}, `));
  }
  await refuseOtherBeams(folder, recipes);

  const threads = Math.min(flags.threads, count);
  const pool = createLocalPool(threads > 1 ? threads : 0);
  const progress = createProgress("beams");
  const made: (Labels & { events: number })[] = [];
  let done = 0;
  let writeError: unknown;
  await forEachAtOnce(recipes, pool.size, async (recipe, index) => {
    if (writeError) return;
    try {
      made[index] = await pool.run("simulateToFiles", { recipe, folder });
    } catch (cause) {
      const { code, message } = PulsiftError.from(cause);
      if (code === "failed_precondition") writeError ??= cause;
      else progress.say(`pulsift: ${recipe.name}: ${message}`);
      process.exitCode = 1;
    }
    progress.update(++done, count);
  });
  progress.end();
  await pool.close();
  if (writeError) throw writeError;

  const beams = made.filter(Boolean);
  await writeWhole(join(folder, "truth.csv"), joinTables(beams, truthTable));
  await writeWhole(join(folder, "interference.csv"), joinTables(beams, interferenceTable));
  const sum = (of: (beam: (typeof beams)[number]) => number) =>
    beams.reduce((sum, beam) => sum + of(beam), 0).toLocaleString("en");
  progress.say(
    `Wrote ${counted(beams.length, "beam")} to ${folder}. Events: ${sum((beam) => beam.events)}. ` +
      `Pulses: ${sum((beam) => beam.truth.length)}, of which ${sum((beam) => beam.truth.filter(({ snr }) => snr > 0).length)} left events. ` +
      `Episodes of interference: ${sum((beam) => beam.interference.length)}.`,
  );
}
