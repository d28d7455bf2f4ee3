import { Command, CommanderError } from "commander";
import { PulsiftError } from "../../services/domain/error.ts";
import { VERSION } from "../../services/domain/version.ts";
import { declareClassify } from "./commands/classify.ts";
import { declareCluster } from "./commands/cluster.ts";
import { declareDeadLetters } from "./commands/dead-letters.ts";
import { declareEvaluate } from "./commands/evaluate.ts";
import { declareExperiment } from "./commands/experiment.ts";
import { declareFeatures } from "./commands/features.ts";
import { declareModel } from "./commands/model.ts";
import { declarePlot } from "./commands/plot.ts";
import { declareProtocol } from "./commands/protocol.ts";
import { declareReview } from "./commands/review.ts";
import { declareServe } from "./commands/serve.ts";
import { declareSift } from "./commands/sift.ts";
import { declareSimulate } from "./commands/simulate.ts";
import { declareStatus } from "./commands/status.ts";
import { declareSubscribe } from "./commands/subscribe.ts";
import { declareTrain } from "./commands/train.ts";

const program = new Command("pulsift")
  .description("Finds pulsars, RRATs and fast radio bursts among the events and candidates of a radio survey.")
  .version(VERSION)
  .showHelpAfterError("Add --help for the options and an example.")
  .exitOverride();

// Each of these declares a command, and loads its code only when it runs.
const COMMANDS = new Map([
  ["sift", declareSift],
  ["review", declareReview],
  ["plot", declarePlot],
  ["train", declareTrain],
  ["classify", declareClassify],
  ["evaluate", declareEvaluate],
  ["experiment", declareExperiment],
  ["model", declareModel],
  ["simulate", declareSimulate],
  ["features", declareFeatures],
  ["cluster", declareCluster],
  ["protocol", declareProtocol],
  ["serve", declareServe],
  ["subscribe", declareSubscribe],
  ["status", declareStatus],
  ["dead-letters", declareDeadLetters],
]);
const declareAsked = COMMANDS.get(process.argv[2] ?? "");
for (const declare of declareAsked ? [declareAsked] : COMMANDS.values()) declare(program);

// A reader that has seen enough, such as `head`, must not cost a command its results.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code === "EPIPE") return;
    if (stream === process.stdout) process.stderr.write(`pulsift: cannot write to standard output (${code})\n`);
    process.exitCode = 1;
  });
}

export async function main(): Promise<void> {
  try {
    // A server traces each call on its own.
    const command = declareAsked && process.argv[2];
    const isTraced =
      command && command !== "serve" && Object.keys(process.env).some((name) => name.startsWith("OTEL_"));
    const run = () => program.parseAsync();
    await (isTraced ? (await import("./traced.ts")).traced(command, run) : run());
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      process.stderr.write(`pulsift: ${PulsiftError.from(error).message}\n`);
      process.exitCode = 1;
    }
  }
}
