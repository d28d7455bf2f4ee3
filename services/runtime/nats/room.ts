import type { JetStreamManager } from "@nats-io/jetstream";
import { PAYLOADS_STREAM, type Queue, streamOf } from "./layout.ts";

/** The objects of all work may take this many times the bytes of a queue. */
const OBJECT_SHARE = 16;
const [LOOKS_PER_QUEUE, MESSAGES_PER_LOOK] = [32, 32];

/** Throws while the stream of this kind is too full for a further message. */
export type CheckRoom = (kind: string, bytes: number) => Promise<void>;

/**
 * Bounds what waits on the publishers' side, since the server's own limits are not safe to reach. At `max_bytes` it
 * admits a message by its size without subject and framing, and then drops the oldest to make it fit. At `max_msgs`
 * a cluster's replicas fall out of step, so we stop at half of that.
 */
export function createRoomCheck(manager: JetStreamManager, queues: readonly Queue[], queueBytes: number): CheckRoom {
  const sentSinceLook = new Map([...queues.map(({ kind }) => kind), "folded"].map((kind) => [kind, Infinity]));
  const lookBytes = queueBytes / LOOKS_PER_QUEUE;
  async function look(stream: string, limitBytes: number): Promise<void> {
    const { state, config } = await manager.streams.info(stream);
    const hasTooMany = config.max_msgs > 0 && state.messages >= config.max_msgs / 2;
    if (hasTooMany || state.bytes >= limitBytes) throw new Error(`${stream} is full`);
  }
  return async (kind, bytes) => {
    if (!sentSinceLook.has(kind)) return;
    const sent = sentSinceLook.get(kind)! + Math.max(bytes, lookBytes / MESSAGES_PER_LOOK);
    sentSinceLook.set(kind, sent);
    if (sent < lookBytes) return;
    // Only new work waits for objects to go, since a later stage has to store one before it can remove one.
    const isNewWork = kind === queues[0]!.kind;
    await Promise.all([
      look(streamOf(kind), queueBytes),
      isNewWork && look(PAYLOADS_STREAM, OBJECT_SHARE * queueBytes),
    ]);
    sentSinceLook.set(kind, 0);
  };
}
