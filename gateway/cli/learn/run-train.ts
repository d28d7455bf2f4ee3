import type { Command } from "commander";
import { train } from "../../../services/classification/train.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { writeWhole } from "../../formats/write-whole.ts";
import type { TrainFlags } from "../commands/train.ts";
import { openLabelled, settingsOf } from "./open-labelled.ts";
import { inFile, tell } from "./open-table.ts";

/** The `train` command. */
export async function runTrain(path: string, flags: TrainFlags, command: Command): Promise<void> {
  const settings = await settingsOf(flags, command);
  const { file, table, use, kind } = await openLabelled(path, flags);
  const { model, notices } = await inFile(file, () => train({ table, use, settings, kind }, createCore()));
  await writeWhole(flags.out, model);
  tell(...notices, `Wrote ${flags.out}. \`pulsift model\` shows what it has learnt.`);
}
