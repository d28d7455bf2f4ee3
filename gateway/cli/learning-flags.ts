import { type Command, InvalidArgumentError, Option } from "commander";
import { ALM_SCHEMES, FILTERS } from "../../services/classification/choices.ts";
import { LEARNER_NAMES } from "../../services/classification/learners.ts";
import type { TrainSettings } from "../../services/classification/train.ts";
import { DEFAULT_THRESHOLD } from "../../services/domain/candidates.ts";
import { columnsOption, nameList, numberBetween, seedOption, threadsOption, wholeBetween } from "./flags.ts";

export interface TableFlags {
  labels?: string[];
  labelColumn?: string;
  columns?: string[];
  positive?: string[];
  mixBeams?: boolean;
  top?: number;
  seed: number;
  threads: number;
}

export interface TrainingFlags extends TableFlags, Partial<Omit<TrainSettings, "seed" | "top">> {}

function settingList(text: string, earlier: TrainSettings["set"] = []): TrainSettings["set"] {
  const settings = nameList(text).map((pair) => {
    const [, name, value] = /^(\w+)=(.+)$/.exec(pair) ?? [];
    if (name && Number.isFinite(Number(value))) return { name, value: Number(value) };
    throw new InvalidArgumentError("Give NAME=NUMBER, such as trees=300.");
  });
  return [...earlier, ...settings];
}

export function thresholdOption(): Option {
  return new Option("--threshold <x>", "the lowest score that counts as positive")
    .argParser(numberBetween(0, 1))
    .default(DEFAULT_THRESHOLD);
}

export function mixBeamsOption(): Option {
  return new Option("--mix-beams", "let the rows of one beam fall in different folds, which flatters the result");
}

/** Declares the labelled table of `train`, `evaluate` and `experiment`. */
export function declareTable(command: Command): Command {
  return command
    .argument("<table>", "a CSV, TSV or ARFF table, or a folder that `sift` wrote")
    .option(
      "--labels <file>",
      "a table of id and label, or a truth.csv; repeatable",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(
      new Option("--label-column <name>", "the label (default: label, class, or the last column)").conflicts("labels"),
    )
    .addOption(columnsOption())
    .option("--positive <a,b,...>", "the labels that count as found (default: told by their names)", nameList)
    .option("--top <n>", "the features that a filter keeps (default: 10)", wholeBetween(1))
    .addOption(seedOption())
    .addOption(threadsOption());
}

/** Declares how `train` and `evaluate` learn. */
export function declareTraining(command: Command): Command {
  return declareTable(command)
    .addOption(new Option("--learner <name>", "how to learn (default: forest)").choices(LEARNER_NAMES))
    .option("--set <name=value,...>", "change the learner's settings; an unknown name lists them", settingList)
    .addOption(new Option("--alm <scheme>", "sort the positives into classes by DM and S/N").choices(ALM_SCHEMES))
    .addOption(new Option("--select <filter>", "keep only the best features").choices(FILTERS))
    .option("--smote", "double the rarer side with synthetic rows");
}
