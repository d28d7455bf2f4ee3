import { type Command, Option } from "commander";
import { example } from "../flags.ts";
import { brokerOption } from "../streams/nats-flags.ts";

export interface SubscribeFlags {
  nats: string;
  from: "now" | "start";
  follow: boolean;
  accepted?: boolean;
  ends?: boolean;
}

export function declareSubscribe(program: Command): void {
  program
    .command("subscribe")
    .summary("print a broker's candidates as JSON lines")
    .description("Prints each candidate of a subject as a line of JSON, until Ctrl-C.")
    .argument(
      "[subject]",
      "pulsift.candidates.SURVEY.BEAM or pulsift.ranked.SURVEY, with * or >",
      "pulsift.candidates.>",
    )
    .addOption(brokerOption())
    .addOption(new Option("--from <when>", "where to begin").choices(["now", "start"]).default("now"))
    .option("--no-follow", "print all that the broker holds, and end")
    .option("--accepted", "leave out the rejected candidates")
    .option("--ends", "add a line for the end of each beam, with its state, sources and revised candidates")
    .addHelpText(
      "after",
      example("pulsift subscribe 'pulsift.candidates.tonight.*' --nats nats://127.0.0.1:4222 --from start --accepted"),
    )
    .action(async (subject: string, flags: SubscribeFlags, command: Command) => {
      if (
        !/^pulsift\.(candidates|ranked)(\.[^\s.]+)+$/.test(subject) ||
        /^pulsift\.candidates\.[^.>]+$/.test(subject)
      ) {
        command.error("error: give pulsift.candidates.SURVEY.BEAM or pulsift.ranked.SURVEY; * stands for any name");
      }
      await (await import("../streams/run-subscribe.ts")).runSubscribe(subject, flags);
    });
}
