import { type Command, Option } from "commander";
import { example } from "../flags.ts";
import { declareTraining, type TrainingFlags } from "../learning-flags.ts";

export interface TrainFlags extends TrainingFlags {
  out: string;
  withSimulated?: boolean;
}

export function declareTrain(program: Command): void {
  const command = program
    .command("train")
    .summary("learn a model from labelled rows")
    .description(
      "Learns a model, for `classify`, `sift --model` or a server, from a labelled table or from `sift`'s candidates.",
    )
    .requiredOption("--out <model>", "the model file to write");
  declareTraining(command)
    .addOption(
      new Option(
        "--with-simulated",
        "add the labels to what the default model has learnt from simulated beams (default: for few --labels and no way of learning given)",
      ).conflicts(["learner", "set", "alm", "select", "smote", "columns"]),
    )
    .addHelpText(
      "after",
      example(
        "pulsift train features.csv --alm 7 --select infogain --out model.json",
        "pulsift train results --labels results/labels.csv --out model.json",
      ),
    )
    .action(async (path: string, flags: TrainFlags) =>
      (await import("../learn/run-train.ts")).runTrain(path, flags, command),
    );
}
