import type { Broker } from "../../services/runtime/nats/broker.ts";
import { finishJob, isDone } from "../../services/runtime/nats/jobs.ts";
import { streamOf } from "../../services/runtime/nats/layout.ts";
import { findMessage, type Message, readPayload, removePayload, send } from "../../services/runtime/nats/messages.ts";
import { digestOf } from "../../services/runtime/nats/subjects.ts";
import type { Advanced } from "./advance-beam.ts";

const STREAM = streamOf("slices");

/**
 * Keeps a slice's part in the broker. Slices finish in any order, and whichever completes the beam has `end` make
 * the last message from all the parts. `result` gives that message's subject and headers.
 */
export async function gatherSlice(
  broker: Broker,
  { slice, payload }: NonNullable<Advanced["part"]>,
  result: Omit<Message, "data">,
  end: (parts: Uint8Array[], job: string) => Promise<Uint8Array>,
): Promise<void> {
  const job = digestOf(result.subject, slice.run);
  const subject = (token: string | number) => `pulsift.slices.${job}.${token}`;
  const find = (token: string | number) => findMessage(broker, "slices", { last_by_subj: subject(token) });
  const keep = (token: string | number, data: Uint8Array) =>
    send(broker, `${job}.${token}`, { subject: subject(token), headers: {}, data });
  await keep(slice.index, payload);
  if (slice.last) await keep("count", Buffer.from(`${slice.index + 1}`));

  const counted = await find("count");
  if (!counted) return;
  const count = Number(Buffer.from(counted.data));
  const parts: Message[] = [];
  // The last are the likeliest to be missing.
  for (let index = count - 1; index >= 0; index--) {
    const part = await find(index);
    if (!part) return;
    parts.push(part);
  }
  if (!(await isDone(broker, job))) {
    const payloads: Uint8Array[] = [];
    for (const part of parts.reverse()) payloads.push(await readPayload(broker, part));
    await finishJob(broker, job, { ...result, data: await end(payloads, job) });
  }
  await broker.patiently("clear a beam's slices", () => broker.manager.streams.purge(STREAM, { filter: subject("*") }));
  for (const part of parts) await removePayload(broker, part);
}
