import { PulsiftError } from "../../../services/domain/error.ts";
import { listDeadLetters, replayDeadLetter } from "../../../services/runtime/nats/dead-letters.ts";
import { removeMessage, type StoredMessage, wholePayload } from "../../../services/runtime/nats/messages.ts";
import type { ACTIONS, DeadLetterFlags } from "../commands/dead-letters.ts";
import { counted } from "../messages.ts";
import { withBroker } from "./open-broker.ts";

function lineOf({ sequence, time, subject, headers }: StoredMessage): string {
  const told = ["subject", "job", "code", "cause"].map((name) => [name, headers[`pulsift-${name}`]]);
  return `${JSON.stringify({ number: sequence, time, stage: subject.split(".")[2], ...Object.fromEntries(told) })}\n`;
}

/** The `dead-letters` command. */
export function runDeadLetters(action: (typeof ACTIONS)[number], numbers: number[], { nats, stage }: DeadLetterFlags) {
  return withBroker(nats, async (broker) => {
    const missing = new Set(numbers);
    const refusals: string[] = [];
    let count = 0;
    for await (const letter of listDeadLetters(broker, stage)) {
      if (numbers.length > 0 && !missing.delete(letter.sequence)) continue;
      try {
        if (action === "list") process.stdout.write(lineOf(letter));
        else if (action === "payload") process.stdout.write(await wholePayload(broker, letter));
        else await (action === "replay" ? replayDeadLetter : removeMessage)(broker, letter);
        count++;
      } catch (cause) {
        const { code, message } = PulsiftError.from(cause);
        if (code !== "failed_precondition") throw cause;
        refusals.push(message);
      }
    }
    const done = { list: "", payload: "", replay: " replayed", remove: " removed" }[action];
    if (action !== "payload") process.stderr.write(`${counted(count, "dead letter")}${done}\n`);
    if (refusals.length > 0) throw new PulsiftError("failed_precondition", refusals.join("; "));
    if (missing.size > 0) throw new PulsiftError("not_found", `there is no dead letter ${[...missing].join(", ")}`);
  });
}
