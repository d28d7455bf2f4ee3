import type { Command } from "commander";
import { example, nameList, threadsOption } from "../flags.ts";
import { thresholdOption } from "../learning-flags.ts";

export interface ClassifyFlags {
  out: string;
  model?: string;
  columns?: string[];
  labelColumn?: string;
  threshold: number;
  threads: number;
}

export function declareClassify(program: Command): void {
  program
    .command("classify")
    .summary("score a table, or a finished run, with a model")
    .description("Sets `score` and `class` in each row. For `sift`'s candidates it also sets `accepted` and `reason`.")
    .argument("<table>", "a CSV, TSV or ARFF table, a folder that `sift` wrote, or a folder of folded candidates")
    .requiredOption("--out <file>", "the CSV file to write")
    .option("--model <file>", "a model from `train` or ml-random-forest (default: the one that ships)")
    .option("--columns <a,b,...>", "the columns that stand for the model's features, in its order", nameList)
    .option("--label-column <name>", "a column that is never a feature")
    .addOption(thresholdOption())
    .addOption(threadsOption())
    .addHelpText("after", example("pulsift classify results --model model.json --out rescored.csv"))
    .action(async (path: string, flags: ClassifyFlags) =>
      (await import("../learn/run-classify.ts")).runClassify(path, flags),
    );
}
