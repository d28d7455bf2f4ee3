import { type Command, Option } from "commander";
import { METHODS } from "../../../services/clustering/settings.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { declareParameters, type ParameterFlags } from "../cluster/parameter-flags.ts";
import { columnsOption, example, nameList, seedOption, threadsOption, wholeBetween } from "../flags.ts";
import type { TableFlags } from "../learning-flags.ts";

export interface ProtocolFlags extends ParameterFlags, TableFlags {
  method?: string;
  known?: number;
  draws?: number;
  json?: boolean;
}

export function declareProtocol(program: Command): void {
  const command = program
    .command("protocol")
    .summary("test `cluster` on a labelled table, as PHCAL's paper does")
    .description(
      "Takes some of a table's pulsars as known and hides the others among its rows. Prints the paper's figures, " +
        "which count the known pulsars as successes, and those of the hidden pulsars alone.",
    )
    .argument("<table>", "a labelled table of features, such as HTRU2")
    .option("--known <n>", "pulsars to take as known (default: the paper's share, 1600 of 1639)", wholeBetween(1))
    .option("--draws <n>", "times to draw them (default: 20)", wholeBetween(1, LIMITS.protocolDraws))
    .addOption(new Option("--method <name>", "test only this one").choices(METHODS))
    .option("--top <n>", "accept the best n, in place of the method's own cut", wholeBetween(0))
    .option("--label-column <name>", "the label (default: label, class, or the last column)")
    .addOption(columnsOption())
    .option("--positive <a,b,...>", "the labels of pulsars (default: told by their names)", nameList)
    .option("--json", "print the means and each draw as JSON")
    .addOption(seedOption())
    .addOption(threadsOption());
  declareParameters(command)
    .addHelpText(
      "after",
      example("pulsift protocol HTRU_2.csv", "pulsift protocol HTRU_2.csv --known 20 --method ranked"),
    )
    .action(async (path: string, flags: ProtocolFlags) => {
      await (await import("../cluster/print-protocol.ts")).printProtocol(path, flags);
    });
}
