import type { Command } from "commander";
import { example } from "../flags.ts";
import { brokerOption } from "../streams/nats-flags.ts";

export function declareStatus(program: Command): void {
  program
    .command("status")
    .summary("show a broker's workers, queues and dead letters")
    .description("Shows each stage's workers and backlog. Exits with 1 if a stage has no worker.")
    .addOption(brokerOption())
    .addHelpText("after", example("pulsift status --nats nats://127.0.0.1:4222"))
    .action(async ({ nats }: { nats: string }) => (await import("../streams/run-status.ts")).runStatus(nats));
}
