import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Heartbeat, HeartbeatSchema } from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import type { Plain } from "../../domain/plain.ts";
import { VERSION } from "../../domain/version.ts";
import { decode, encode } from "../codec/wire.ts";
import type { Broker } from "./broker.ts";
import type { Working } from "./consume.ts";
import { streamOf } from "./layout.ts";
import { recordQueues } from "./metrics.ts";
import { createSweeper } from "./sweep.ts";

const [HEARTBEAT, ROLL_CALL] = ["pulsift.heartbeat", "pulsift.roll-call"];
const BEAT_MS = 5000;
const ANSWER_MS = 1000;

/** What waits in the broker. */
export async function readBacklog({ manager, queues }: Broker) {
  const stateOf = async (kind: string) => (await manager.streams.info(streamOf(kind))).state;
  const states = queues.map(async ({ stage, kind }) => {
    const { messages, first_ts } = await stateOf(kind);
    // A queue has no time for its oldest message just after the one before that has left.
    const sinceMs = messages > 0 ? Date.parse(first_ts) : 0;
    return { stage, messages, lagS: sinceMs > 0 ? Math.max(0, Date.now() - sinceMs) / 1000 : 0 };
  });
  const [found, dead] = await Promise.all([Promise.all(states), stateOf("dead")]);
  return { queues: found, deadLetters: dead.messages };
}

/** Until the signal aborts: says that this worker is alive, updates the gauges, and clears orphaned payloads away. */
export async function beat({ broker, signal }: Working, stages: string[]): Promise<void> {
  const identity = { worker: `${hostname()}:${process.pid}`, version: VERSION, stages };
  const sweep = createSweeper(broker);
  let latest = encode(HeartbeatSchema, { ...identity, queues: [], deadLetters: 0 });
  const asked = broker.connection.subscribe(ROLL_CALL, {
    callback: (error, call) => void (error || call.respond(latest)),
  });
  while (!signal.aborted) {
    try {
      const backlog = await readBacklog(broker);
      latest = encode(HeartbeatSchema, { ...identity, ...backlog });
      broker.connection.publish(HEARTBEAT, latest);
      await recordQueues(backlog.queues, backlog.deadLetters);
      await sweep();
    } catch (cause) {
      broker.notice(`JetStream does not answer: ${(cause as Error).message}`);
    }
    await sleep(BEAT_MS, undefined, { signal }).catch(() => {});
  }
  asked.unsubscribe();
}

/** The workers that answer within a second. */
export async function callRoll({ connection }: Broker): Promise<Plain<Heartbeat>[]> {
  const workers: Plain<Heartbeat>[] = [];
  try {
    for await (const { data } of await connection.requestMany(ROLL_CALL, "", { maxWait: ANSWER_MS })) {
      workers.push(decode(HeartbeatSchema, data));
    }
  } catch (cause) {
    if (!/no responders/i.test((cause as Error).message)) throw cause;
  }
  return workers;
}
