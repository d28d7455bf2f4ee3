import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { deferred } from "@nats-io/transport-node";
import { type ErrorCode, PulsiftError } from "../../domain/error.ts";
import { VERSION } from "../../domain/version.ts";
import { observe } from "../telemetry/observe.ts";
import type { Broker } from "./broker.ts";
import { causeHeaders } from "./dead-letters.ts";
import { streamOf } from "./layout.ts";
import { checkVersion, findMessage, type Message, readPayload, STREAM_VERSION, send, toMessage } from "./messages.ts";
import { digestOf, kindOf } from "./subjects.ts";

export const JOB_HEADER = "pulsift-job";

const POLL_MS = 1000;
const POLLS_PER_SEARCH = 5;

/** How a job ended, and where its result is. It outlasts the streams' duplicate window. */
interface JobRecord {
  version: number;
  state: "done" | "failed";
  sequence: number;
}

export interface Job {
  id: string;
  message: Message;
  /** The subject of its result. */
  resultSubject: string;
}

/** The same work, by the same release and model, has the same id. */
export function jobId({ subject, data }: Pick<Message, "subject" | "data">, modelDigest = ""): string {
  return digestOf(VERSION, subject, modelDigest, data);
}

/** The id that a message gives for its job, if it is one. */
export function jobOf({ headers }: Message): string | undefined {
  return /^[\da-f]{32}$/.exec(headers[JOB_HEADER] ?? "")?.[0];
}

async function readJob(broker: Broker, id: string): Promise<(JobRecord & { revision: number }) | undefined> {
  const entry = await broker.patiently("look up a job", () => broker.jobs.get(id));
  if (entry?.operation !== "PUT") return undefined;
  const record = entry.json<JobRecord>();
  checkVersion(`the record of job ${id}`, record.version);
  return { ...record, revision: entry.revision };
}

export async function isDone(broker: Broker, id: string): Promise<boolean> {
  return (await readJob(broker, id))?.state === "done";
}

export async function recordJob(broker: Broker, id: string, state: JobRecord["state"], sequence: number) {
  const record: JobRecord = { version: STREAM_VERSION, state, sequence };
  await broker.patiently("record a job", () => broker.jobs.put(id, JSON.stringify(record)));
}

/** Publishes a job's result, and returns its place. Twins that run at once publish one between them. */
export function sendResult(broker: Broker, id: string, result: Message): Promise<number> {
  return send(broker, id, { ...result, headers: { ...result.headers, [JOB_HEADER]: id } });
}

export async function finishJob(broker: Broker, id: string, result: Message): Promise<void> {
  await recordJob(broker, id, "done", await sendResult(broker, id, result));
}

/** Publishes a job's failure. A job may be tried again, so `attempt` tells one failure from the next. */
export async function failJob(broker: Broker, id: string, attempt: string, result: Message, error: PulsiftError) {
  if (await isDone(broker, id)) return;
  const headers = { ...result.headers, ...causeHeaders(error), [JOB_HEADER]: id };
  await recordJob(broker, id, "failed", await send(broker, attempt, { ...result, headers }));
}

async function publish(broker: Broker, { id, message }: Job, attempt: number | string): Promise<void> {
  const name = `publish ${kindOf(message.subject)}`;
  await observe({ name, kind: "producer", transport: "nats", attributes: { "pulsift.job": id } }, (trace) =>
    send(broker, `${id}.${attempt}`, { ...message, headers: { ...message.headers, ...trace, [JOB_HEADER]: id } }),
  );
}

/** Queues a job, unless it is done. */
export async function submitJob(broker: Broker, job: Job): Promise<void> {
  const record = await readJob(broker, job.id);
  if (record?.state !== "done") await publish(broker, job, record?.revision ?? 0);
}

/** Work enters a queue before it leaves the one before, so a look at each in their order misses none. */
async function hasWork({ queues, manager, patiently }: Broker): Promise<boolean> {
  for (const { kind } of queues) {
    const { state } = await patiently(`read from ${streamOf(kind)}`, () => manager.streams.info(streamOf(kind)));
    if (state.messages > 0) return true;
  }
  return false;
}

/** The payload of a job's result. Throws the job's failure, and gives nothing for a result that is gone or another's. */
async function outcomeOf(broker: Broker, id: string, result: Message | undefined): Promise<Uint8Array | undefined> {
  if (!result || jobOf(result) !== id) return undefined;
  const { "pulsift-code": code, "pulsift-cause": cause = "" } = result.headers;
  if (code) throw new PulsiftError(code as ErrorCode, cause);
  return readPayload(broker, result).catch((error: PulsiftError) => {
    if (error.code !== "not_found") throw error;
    return undefined;
  });
}

/** Queues a job, unless it is done, and returns the payload of its result or throws its failure. */
export async function runJob(broker: Broker, job: Job): Promise<Uint8Array> {
  const { id, resultSubject } = job;
  let heard = deferred<Message>();
  // Overhearing the result is quick. The record is what counts: we may miss a result, or hear one that is not kept.
  const overhearing = broker.connection.subscribe(resultSubject, {
    callback(error, raw) {
      const message = error ? undefined : toMessage(raw, raw.headers);
      if (message && jobOf(message) === id) heard.resolve(message);
    },
  });
  try {
    let tried: number | undefined;
    for (let poll = 1; ; poll++) {
      const isIdle = poll % POLLS_PER_SEARCH === 0 && !(await hasWork(broker));
      const record = await readJob(broker, id);
      const revision = record?.revision ?? 0;
      const isNews = record && (record.state === "done" || (tried !== undefined && revision !== tried));
      if (isNews) {
        const result = await findMessage(broker, kindOf(resultSubject), { seq: record.sequence });
        const payload = await outcomeOf(broker, id, result);
        if (payload) return payload;
        // Its result has been purged, so it is to be done again.
        await broker.patiently("forget a job", () => broker.jobs.delete(id));
      }
      if (isNews || tried === undefined) {
        tried = revision;
        await publish(broker, job, revision);
      } else if (isIdle) {
        // Neither queued nor ended: a purge or a power cut has taken it.
        await publish(broker, job, randomUUID());
      }
      const overheard = await Promise.race([heard, sleep(POLL_MS, undefined, { ref: false })]);
      if (overheard) heard = deferred();
      const payload = await outcomeOf(broker, id, overheard);
      if (payload) return payload;
    }
  } finally {
    overhearing.unsubscribe();
  }
}
