import type { JetStreamManager } from "@nats-io/jetstream";
import { PAYLOADS_STREAM, type Queue, streamOf } from "./layout.ts";

/** The objects of all work may take this many times the bytes of a queue. */
const OBJECT_SHARE = 16;
const LOOKS_PER_QUEUE = 32;

/** Throws while the stream of this kind is too full for a further message. */
export type CheckRoom = (kind: string, bytes: number) => Promise<void>;

/**
 * Bounds the bytes that wait, on the publishers' side. A stream's own `max_bytes` loses work: nats-server admits a
 * message by its size without subject and framing, and then drops the oldest to make it fit.
 */
export function createRoomCheck(manager: JetStreamManager, queues: readonly Queue[], queueBytes: number): CheckRoom {
  const sentSinceLook = new Map([...queues.map(({ kind }) => kind), "folded"].map((kind) => [kind, Infinity]));
  async function look(stream: string, limitBytes: number): Promise<void> {
    if ((await manager.streams.info(stream)).state.bytes >= limitBytes) throw new Error(`${stream} is full`);
  }
  return async (kind, bytes) => {
    const sent = sentSinceLook.get(kind);
    if (sent === undefined) return;
    sentSinceLook.set(kind, sent + bytes);
    if (sent + bytes < queueBytes / LOOKS_PER_QUEUE) return;
    // Only new work waits for objects to go, since a later stage has to store one before it can remove one.
    const isNewWork = kind === queues[0]!.kind;
    await Promise.all([
      look(streamOf(kind), queueBytes),
      isNewWork && look(PAYLOADS_STREAM, OBJECT_SHARE * queueBytes),
    ]);
    sentSinceLook.set(kind, 0);
  };
}
