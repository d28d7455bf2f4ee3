import { Argument, type Command } from "commander";
import { example, wholeBetween } from "../flags.ts";
import { brokerOption } from "../streams/nats-flags.ts";

export const ACTIONS = ["list", "replay", "remove", "payload"] as const;

export interface DeadLetterFlags {
  nats: string;
  stage?: string;
  all?: boolean;
}

export function declareDeadLetters(program: Command): void {
  const addNumber = (text: string, numbers: number[] = []) => [...numbers, wholeBetween(1, 2 ** 53)(text)];
  program
    .command("dead-letters")
    .summary("list or replay the messages that no worker could process")
    .description("Lists dead letters as JSON lines, puts them back in their queue, removes them, or prints a payload.")
    .addArgument(new Argument("[action]").choices(ACTIONS).default("list"))
    .argument("[numbers...]", "of the dead letters, as listed", addNumber)
    .addOption(brokerOption())
    .option("--stage <name>", "only those of this stage")
    .option("--all", "replay or remove all")
    .addHelpText(
      "after",
      example(
        "pulsift dead-letters --nats nats://127.0.0.1:4222",
        "pulsift dead-letters replay --all --nats nats://127.0.0.1:4222",
      ),
    )
    .action(async (action: (typeof ACTIONS)[number], numbers: number[], flags: DeadLetterFlags, command: Command) => {
      if (action === "payload" && numbers.length !== 1) command.error("error: give the number of one dead letter");
      if (action !== "list" && numbers.length === 0 && !flags.all) command.error("error: give numbers, or --all");
      await (await import("../streams/run-dead-letters.ts")).runDeadLetters(action, numbers, flags);
    });
}
