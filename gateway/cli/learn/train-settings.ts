import type { Command } from "commander";
import { loadLearner } from "../../../services/classification/learners.ts";
import { completeSettings } from "../../../services/classification/settings.ts";
import { recipeOf, type TrainSettings } from "../../../services/classification/train.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { TrainingFlags } from "../learning-flags.ts";

/** The way of training that the flags ask for. A setting that the learner lacks is wrong usage. */
export async function settingsOf(flags: TrainingFlags, command: Command): Promise<TrainSettings> {
  const { learner = "forest", alm = "", select = "", top, smote = false, set = [], seed } = flags;
  const settings = { learner, alm, select, top, smote, set, seed };
  if (top !== undefined && select === "") command.error("error: --top needs --select");
  try {
    completeSettings(await loadLearner(learner), recipeOf(settings).settings);
  } catch (error) {
    command.error(`error: ${PulsiftError.from(error).message.replace("settings.", "--set ")}`);
  }
  return settings;
}
