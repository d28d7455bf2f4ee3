import { randomUUID } from "node:crypto";
import type { MsgRequest } from "@nats-io/jetstream";
import { headers as createHeaders, type MsgHdrs } from "@nats-io/transport-node";
import { PulsiftError } from "../../domain/error.ts";
import type { Broker } from "./broker.ts";
import { bucketOf, streamOf } from "./layout.ts";
import { getObject, putObject, removeObject } from "./objects.ts";
import { kindOf } from "./subjects.ts";
import { ORPHAN_MS } from "./sweep.ts";

/** Raised when a reader of the version before would misread a message or a record. */
export const STREAM_VERSION = 1;

const [VERSION_HEADER, OBJECT_HEADER] = ["pulsift-version", "pulsift-object"];
const HEADER_BYTES = 16 << 10;
const OWN_OBJECT = "pulsift-";

/** Names are in lower case. */
export type Headers = Record<string, string>;

/** A message as the broker holds it: `data` is empty where the payload is in the object store. */
export interface Message {
  subject: string;
  headers: Headers;
  data: Uint8Array;
}

export interface StoredMessage extends Message {
  sequence: number;
  time: Date;
}

export function toMessage(raw: { subject: string; data: Uint8Array }, headers: MsgHdrs | undefined): Message {
  const entries = headers?.keys().map((name) => [name.toLowerCase(), headers.get(name)]) ?? [];
  return { subject: raw.subject, data: raw.data, headers: Object.fromEntries(entries) };
}

/** Refuses what a later release has written. */
export function checkVersion(what: string, version: string | number = STREAM_VERSION): void {
  if (Number(version) <= STREAM_VERSION) return;
  const cause = `${what} has version ${String(version).slice(0, 20)}, and this pulsift reads up to ${STREAM_VERSION}`;
  throw new PulsiftError("failed_precondition", `${cause}. Upgrade it.`);
}

/** Stores a message, once for each `id`, and returns its place in the stream. Waits while the stream is full. */
export async function send(broker: Broker, id: string, { subject, headers, data }: Message): Promise<number> {
  const kind = kindOf(subject);
  const [bucket, purpose] = [bucketOf(kind), `publish to ${streamOf(kind)}`];
  await broker.patiently(purpose, () => broker.checkRoom(kind, data.length));
  const sent = createHeaders();
  for (const [name, value] of Object.entries({ [VERSION_HEADER]: `${STREAM_VERSION}`, ...headers })) {
    // The server acts on its own headers, which must not be passed on.
    if (name !== OBJECT_HEADER && !name.startsWith("nats-")) sent.set(name, value);
  }
  const object = `${OWN_OBJECT}${randomUUID()}`;
  let [tries, storedMs] = [0, 0];
  const { seq, duplicate } = await broker.patiently(purpose, async () => {
    const isLarge = storedMs > 0 || data.length + HEADER_BYTES > broker.connection.info!.max_payload;
    if (isLarge && Date.now() - storedMs > ORPHAN_MS / 2) {
      await putObject(broker, bucket, object, data);
      storedMs = Date.now();
      sent.set(OBJECT_HEADER, object);
    }
    tries++;
    const answer = await broker.client.publish(subject, isLarge ? undefined : data, { msgID: id, headers: sent });
    // Some clusters say this of a twin that they have not stored yet, and may never store.
    if (answer.seq === 0) throw new Error("its twin is not stored yet");
    return answer;
  });
  // After a try that timed out, the twin may be our own message, which needs the object.
  if (duplicate && storedMs > 0 && tries === 1) await removeObject(broker, bucket, object);
  return seq;
}

/** A message's payload, whatever its version. */
export async function wholePayload(broker: Broker, { subject, headers, data }: Message): Promise<Uint8Array> {
  const object = headers[OBJECT_HEADER];
  return object ? getObject(broker, bucketOf(kindOf(subject)), object) : data;
}

export async function readPayload(broker: Broker, message: Message): Promise<Uint8Array> {
  checkVersion("the message", message.headers[VERSION_HEADER]);
  return wholePayload(broker, message);
}

/** For a message's last reader. */
export async function removePayload(broker: Broker, { subject, headers }: Message): Promise<void> {
  const object = headers[OBJECT_HEADER];
  if (object) await removeObject(broker, bucketOf(kindOf(subject)), object);
}

/** Whether a message's object has been removed by a last reader, as opposed to lost or never stored. */
export async function isPayloadSpent(broker: Broker, { subject, headers }: Message): Promise<boolean> {
  const [object, bucket] = [headers[OBJECT_HEADER], bucketOf(kindOf(subject))];
  // Another publisher may use a name again.
  if (!object?.startsWith(OWN_OBJECT)) return false;
  return (await broker.patiently(`read from ${bucket}`, () => broker.buckets[bucket].info(object)))?.deleted ?? false;
}

/** The stored message at `seq`, the first of a subject from there on, or a subject's last. */
export async function findMessage(
  broker: Broker,
  kind: string,
  query: { seq: number; next_by_subj?: string } | { last_by_subj: string },
): Promise<StoredMessage | undefined> {
  const found = await broker.patiently(`read from ${streamOf(kind)}`, () =>
    broker.manager.streams.getMessage(streamOf(kind), query as MsgRequest),
  );
  return found ? { ...toMessage(found, found.header), sequence: found.seq, time: found.time } : undefined;
}

/** Takes a stored message and its payload out of the broker. */
export async function removeMessage(broker: Broker, message: StoredMessage): Promise<void> {
  const [kind, seq] = [kindOf(message.subject), message.sequence];
  await broker.patiently(`remove from ${streamOf(kind)}`, async () => {
    try {
      await broker.manager.streams.deleteMessage(streamOf(kind), seq, false);
    } catch (error) {
      if (await findMessage(broker, kind, { seq })) throw error;
    }
  });
  await removePayload(broker, message);
}
