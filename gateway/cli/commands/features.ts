import type { Command } from "commander";
import { addCatalogOptions, type CatalogFlags } from "../catalog-option.ts";
import { example, threadsOption } from "../flags.ts";

export interface FeaturesFlags extends CatalogFlags {
  out: string;
  threads: number;
}

export function declareFeatures(program: Command): void {
  const features = program
    .command("features")
    .summary("turn folded candidates into a table of features")
    .description("Writes a row for each folded candidate: its period, DM and position, and Lyon's eight features.")
    .argument("<paths...>", ".pfd, .bestprof or .phcx files, plain or .gz, or folders of them")
    .requiredOption("--out <file>", "the CSV file to write")
    .addOption(threadsOption());
  addCatalogOptions(features);
  features
    .addHelpText("after", example("pulsift features folds/ --out features.csv"))
    .action(async (paths: string[], flags: FeaturesFlags) => {
      await (await import("../write-features.ts")).writeFeatures(paths, flags);
    });
}
