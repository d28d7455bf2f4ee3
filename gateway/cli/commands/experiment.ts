import { type Command, InvalidArgumentError } from "commander";
import { ALM_SCHEMES, FILTERS, PAPER_LEARNERS } from "../../../services/classification/choices.ts";
import { LEARNER_NAMES } from "../../../services/classification/learners.ts";
import { example, nameList } from "../flags.ts";
import { declareTable, mixBeamsOption, type TableFlags } from "../learning-flags.ts";

export interface ExperimentFlags extends TableFlags {
  out: string;
  alm?: string[];
  select?: string[];
  learner?: string[];
  smote?: boolean;
}

function someOf(choices: readonly string[]) {
  return (text: string, earlier?: string[]) => {
    const names = nameList(text, earlier);
    if (names.every((name) => choices.includes(name))) return names;
    throw new InvalidArgumentError(`Choose among ${choices.join(", ")}.`);
  };
}

export function declareExperiment(program: Command): void {
  const command = program
    .command("experiment")
    .summary("run the D-RAPID paper's study of classifiers")
    .description("Cross-validates each ALM scheme, filter and learner, with and without SMOTE. Run it again to resume.")
    .requiredOption("--out <dir>", "the folder for its tables and plots");
  declareTable(command)
    .option(
      "--alm <a,b,...>",
      `the schemes (default: those of ${ALM_SCHEMES} that the table allows)`,
      someOf(ALM_SCHEMES),
    )
    .option("--select <a,b,...>", `the filters (default: none,${FILTERS})`, someOf(["none", ...FILTERS]))
    .option("--learner <a,b,...>", `the learners (default: ${PAPER_LEARNERS})`, someOf(LEARNER_NAMES))
    .option("--smote", "only with SMOTE")
    .option("--no-smote", "only without SMOTE")
    .addOption(mixBeamsOption())
    .addHelpText("after", example("pulsift experiment features.csv --learner forest,j48 --no-smote --out study"))
    .action(async (path: string, flags: ExperimentFlags) =>
      (await import("../learn/run-experiment.ts")).runExperiment(path, flags),
    );
}
