import type { Command } from "commander";
import { example } from "../flags.ts";

export interface ModelFlags {
  trees?: boolean;
  export?: string;
}

export function declareModel(program: Command): void {
  program
    .command("model")
    .summary("show what a model has learnt, or export it")
    .description("Prints a model's classes and settings, and its tree, rules, weights or feature importances.")
    .argument("[file]", "a model (default: the one that ships)")
    .option("--trees", "also print each tree of a forest or a boosted model")
    .option("--export <file>", "write a forest in the format of ml-random-forest")
    .addHelpText("after", example("pulsift model model.json"))
    .action(async (path: string | undefined, flags: ModelFlags) =>
      (await import("../learn/run-model.ts")).runModel(path, flags),
    );
}
