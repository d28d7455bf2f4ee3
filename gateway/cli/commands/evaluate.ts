import type { Command } from "commander";
import { example, picture, wholeBetween } from "../flags.ts";
import { declareTraining, mixBeamsOption, type TrainingFlags, thresholdOption } from "../learning-flags.ts";

export interface EvaluateFlags extends TrainingFlags {
  folds?: number;
  threshold: number;
  json?: boolean;
  plot?: string;
}

export function declareEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .summary("cross-validate a way of training")
    .description("Cross-validates a way of training, and prints its precision, recall and confusion matrix.");
  declareTraining(command)
    .option("--folds <n>", "number of folds (default: 5)", wholeBetween(2, 1000))
    .addOption(mixBeamsOption())
    .addOption(thresholdOption())
    .option("--json", "print JSON")
    .option("--plot <file>", "draw precision against recall, as PNG or SVG", picture)
    .addHelpText("after", example("pulsift evaluate features.csv --learner j48 --smote --plot curve.png"))
    .action(async (path: string, flags: EvaluateFlags) =>
      (await import("../learn/run-evaluate.ts")).runEvaluate(path, flags, command),
    );
}
