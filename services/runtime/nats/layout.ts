import {
  AckPolicy,
  DiscardPolicy,
  type JetStreamManager,
  RetentionPolicy,
  type StreamConfig,
} from "@nats-io/jetstream";
import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { nanos } from "@nats-io/transport-node";

const KEEP_MS = 7 * 24 * 3600 * 1000;
// For other publishers. Ours stop at half, and no stream has `max_bytes`: see room.ts.
const [QUEUE_MESSAGES, FOLDED_MESSAGES] = [20_000, 2_000_000];

/** Payloads of work; of results, which expire with them; of what stays until it is dealt with; models and pulsars. */
export const BUCKETS = ["PULSIFT_PAYLOADS", "PULSIFT_RESULTS", "PULSIFT_KEPT", "PULSIFT_SHELF"] as const;
export type Bucket = (typeof BUCKETS)[number];
export const PAYLOADS_STREAM = "OBJ_PULSIFT_PAYLOADS";
export const [JOBS, LEASES, CURSORS] = ["PULSIFT_JOBS", "PULSIFT_LEASES", "PULSIFT_CURSORS"];

/** A stage's work queue. Each has a stream of its own: sharing a full one, no stage could make room. */
export interface Queue {
  stage: string;
  /** Its subjects are pulsift.KIND.> */
  kind: string;
}

const results = { bucket: "PULSIFT_RESULTS", config: { max_age: nanos(KEEP_MS) } } as const;
const LOGS: Record<string, { bucket: Bucket; config: Partial<StreamConfig> }> = {
  candidates: results,
  ranked: results,
  blocks: results,
  slices: results,
  folded: { bucket: "PULSIFT_KEPT", config: { max_msgs: FOLDED_MESSAGES } },
  dead: { bucket: "PULSIFT_KEPT", config: {} },
};

export const streamOf = (kind: string) => `PULSIFT_${kind.toUpperCase()}`;

/** Where a stream's large payloads go. */
export const bucketOf = (kind: string): Bucket => LOGS[kind]?.bucket ?? "PULSIFT_PAYLOADS";

// The server says this of another's stream on our subjects, and also of our own while another process is making it.
const SUBJECTS_OVERLAP = 10065;
const SET_UP_TRIES = 20;

export interface LayoutSettings {
  replicas: number;
  /** How long a silent worker keeps its work. */
  ackWaitMs: number;
}

/** Creates what is missing. What is there stays as its operator has set it. */
export async function createLayout(manager: JetStreamManager, queues: readonly Queue[], settings: LayoutSettings) {
  for (let tries = 1; ; tries++) {
    try {
      return await addMissing(manager, queues, settings);
    } catch (error) {
      if (tries === SET_UP_TRIES || (error as { code?: number }).code !== SUBJECTS_OVERLAP) throw error;
    }
  }
}

async function addMissing(
  manager: JetStreamManager,
  queues: readonly Queue[],
  { replicas, ackWaitMs }: LayoutSettings,
): Promise<void> {
  const present = new Set<string>();
  for await (const name of manager.streams.names()) present.add(name);
  const [kv, objects] = [new Kvm(manager.jetstream()), new Objm(manager.jetstream())];
  async function addStream(kind: string, config: Partial<StreamConfig>) {
    const common = { subjects: [`pulsift.${kind}.>`], discard: DiscardPolicy.New, num_replicas: replicas };
    if (!present.has(streamOf(kind))) await manager.streams.add({ name: streamOf(kind), ...common, ...config });
  }
  async function addQueue({ stage, kind }: Queue) {
    await addStream(kind, { retention: RetentionPolicy.Workqueue, max_msgs: QUEUE_MESSAGES });
    const { state } = await manager.streams.info(streamOf(kind));
    // Deliveries are counted by the workers, since the server would leave an exhausted message in the queue.
    const config = { durable_name: stage, ack_policy: AckPolicy.Explicit, ack_wait: nanos(ackWaitMs), max_deliver: -1 };
    if (state.consumer_count === 0) await manager.consumers.add(streamOf(kind), config);
  }
  // A new stream counts from 1 again, so old cursors would take its rows for ranked.
  if (!present.has(streamOf("folded")) && present.has(`KV_${CURSORS}`)) await manager.streams.purge(`KV_${CURSORS}`);
  await Promise.all([
    ...queues.map(addQueue),
    ...Object.entries(LOGS).map(([kind, { config }]) => addStream(kind, config)),
    ...BUCKETS.filter((name) => !present.has(`OBJ_${name}`)).map((name) =>
      // A payload is stored before its message, and must outlive it.
      objects.create(name, { replicas, ttl: name === results.bucket ? nanos(1.1 * KEEP_MS) : 0 }),
    ),
    ...Object.entries({ [JOBS]: KEEP_MS, [LEASES]: ackWaitMs, [CURSORS]: 0 })
      .filter(([name]) => !present.has(`KV_${name}`))
      .map(([name, ttl]) => kv.create(name, { replicas, ttl })),
  ]);
}
