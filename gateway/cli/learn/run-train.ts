import type { Command } from "commander";
import { defaultModel } from "../../../services/classification/chosen-model.ts";
import { sidesOf } from "../../../services/classification/examples.ts";
import { labelClasses } from "../../../services/classification/label-classes.ts";
import { refine } from "../../../services/classification/refine.ts";
import { train } from "../../../services/classification/train.ts";
import { findColumn, type Table } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { writeWhole } from "../../formats/write-whole.ts";
import { joinExamples } from "../../pipeline/join-examples.ts";
import { createLocalPool } from "../../pipeline/local-pool.ts";
import type { TrainFlags } from "../commands/train.ts";
import { inFile } from "../in-file.ts";
import { tell } from "../messages.ts";
import { createProgress } from "../progress.ts";
import { spareInputs } from "../spare-inputs.ts";
import { type OpenLabelled, openLabelled } from "./open-labelled.ts";
import { settingsOf } from "./train-settings.ts";

// With fewer labels than this on either side, a new model is worse than the one that ships.
const ENOUGH_LABELS = 1000;
const SIMULATED_BEAMS = 12;

async function hasFewLabels({ table, use, kind }: OpenLabelled, flags: TrainFlags): Promise<boolean> {
  const { labels, learner, set, alm, select, smote, columns } = flags;
  if (!labels || [learner, set, alm, select, smote, columns].some((flag) => flag !== undefined)) return false;
  const base = defaultModel();
  if (kind.name !== base.kind || kind.version !== base.featuresVersion) return false;
  const classes = labelClasses(findColumn(table, "label")!, use.positive);
  const sides = sidesOf(classes);
  const fewest = Math.min(
    ...[true, false].map((side) => classes.labels.filter((label) => sides[label] === side).length),
  );
  return fewest > 0 && fewest < ENOUGH_LABELS;
}

async function simulatedRows({ seed, threads }: TrainFlags): Promise<Table> {
  const pool = createLocalPool(threads > 1 ? Math.min(threads, SIMULATED_BEAMS) : 0);
  const progress = createProgress("simulated beams");
  let done = 0;
  const beams = Array.from({ length: SIMULATED_BEAMS }, (_, index) =>
    pool.run("simulateExamples", { seed, index }).finally(() => progress.update(++done, SIMULATED_BEAMS)),
  );
  return joinExamples(await Promise.all(beams).finally(progress.end).finally(pool.close)).features;
}

/** The `train` command. */
export async function runTrain(path: string, flags: TrainFlags, command: Command): Promise<void> {
  const settings = await settingsOf(flags, command);
  const opened = await openLabelled(path, flags);
  const { file, table, use, kind } = opened;
  spareInputs(flags.out, [file.label, ...(flags.labels ?? [])]);
  const { model, notices } = await inFile(file, async () => {
    if (!flags.withSimulated) {
      if (!(await hasFewLabels(opened, flags))) return train({ table, use, settings, kind }, createCore());
      tell(
        "These labels are few, so they are added to what the default model has learnt. Give --learner to use them alone.",
      );
    }
    return refine(createCore(), defaultModel(), {
      table,
      use,
      kind,
      seed: flags.seed,
      anchors: await simulatedRows(flags),
    });
  });
  await writeWhole(flags.out, model);
  tell(...notices, `Wrote ${flags.out}. \`pulsift model\` shows what it has learnt.`);
}
