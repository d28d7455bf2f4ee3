import { once } from "node:events";
import { CandidatesMessageSchema, RankedMessageSchema } from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import { protoName } from "../../../services/domain/check-columns.ts";
import type { Broker } from "../../../services/runtime/nats/broker.ts";
import type { FollowOptions } from "../../../services/runtime/nats/nats-options.ts";
import { kindOf } from "../../../services/runtime/nats/subjects.ts";
import { candidateRows } from "../../library/candidate-rows.ts";
import { readMessages } from "../../streams/read-messages.ts";
import type { SubscribeFlags } from "../commands/subscribe.ts";
import { withBroker } from "./open-broker.ts";

type Line = { accepted?: boolean } & Record<string, unknown>;

/** Keys as candidates.csv spells them. */
function snakeCase(name: string, value: unknown): unknown {
  if (name === "features" || typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [protoName(key), item]));
}

async function* pulseLines(broker: Broker, subject: string, how: FollowOptions, ends = false): AsyncGenerator<Line[]> {
  for await (const message of await readMessages(broker, CandidatesMessageSchema, subject, how)) {
    const { survey, beam, state, error, result } = message;
    yield candidateRows(result.candidates).map((row) => ({ survey, ...row }));
    if (state === "failed") broker.notice(`beam ${beam} of survey ${survey} failed: ${error}`);
    if (state === "running" || !ends) continue;
    const found = { counts: result.counts, sources: result.sources, revised: candidateRows(message.revised) };
    yield [{ survey, beam, state, ...(state === "failed" ? { error } : found) }];
  }
}

async function* foldedLines(broker: Broker, subject: string, how: FollowOptions): AsyncGenerator<Line[]> {
  for await (const { survey, ...columns } of await readMessages(broker, RankedMessageSchema, subject, how)) {
    const cells = (row: number) => Object.entries(columns).map(([name, column]) => [name, column[row]]);
    yield columns.id.map((_, row) => ({ survey, ...Object.fromEntries(cells(row)) }));
  }
}

/** The `subscribe` command. */
export function runSubscribe(subject: string, { nats, from, follow, accepted, ends }: SubscribeFlags): Promise<void> {
  const closed = new AbortController();
  process.stdout.once("error", () => closed.abort());
  const how = { from: follow ? from : "start", follow, signal: closed.signal };
  return withBroker(nats, async (broker) => {
    const batches =
      kindOf(subject) === "ranked" ? foldedLines(broker, subject, how) : pulseLines(broker, subject, how, ends);
    for await (const lines of batches) {
      const shown = lines.filter((line) => !accepted || line.accepted !== false);
      const text = shown.map((line) => `${JSON.stringify(line, snakeCase)}\n`).join("");
      if (!process.stdout.write(text)) await once(process.stdout, "drain", how).catch(() => {});
    }
  });
}
