// Rebuilds the default model from the simulator alone: `npm run train-default-model`.
import { availableParallelism } from "node:os";
import { createProgress } from "../gateway/cli/progress.ts";
import { writeWhole } from "../gateway/formats/write-whole.ts";
import { joinExamples } from "../gateway/pipeline/join-examples.ts";
import { createLocalPool } from "../gateway/pipeline/local-pool.ts";
import { encodeModel } from "../services/classification/model-file.ts";
import { trainModel } from "../services/classification/train-model.ts";
import { FEATURES_VERSION, PULSE_FEATURES } from "../services/domain/candidates.ts";
import { createCore } from "../wasm-core/src/core.ts";

const SEED = 1;
const BEAMS = 2000;
const SETTINGS = { rounds: 300, leaves: 48, depth: 8, rate: 0.1, minWeight: 1 };

const pool = createLocalPool(availableParallelism());
const progress = createProgress("beams");
let done = 0;
const parts = await Promise.all(
  Array.from({ length: BEAMS }, (_, index) =>
    pool.run("simulateExamples", { seed: SEED, index }).finally(() => progress.update(++done, BEAMS)),
  ),
);
progress.end();
await pool.close();

const examples = joinExamples(parts);
const recipe = {
  learner: "boost",
  settings: SETTINGS,
  seed: SEED,
  kind: PULSE_FEATURES,
  featuresVersion: FEATURES_VERSION,
};
await writeWhole(
  "services/classification/default-model.json",
  encodeModel(await trainModel(createCore(), examples, recipe)),
);
console.error(`Trained on ${examples.labels.length} candidates of ${BEAMS} simulated beams.`);
