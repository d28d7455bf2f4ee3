import type { Broker } from "./broker.ts";
import { PAYLOADS_STREAM, streamOf } from "./layout.ts";

/** A payload's message is published within this time of storing it, or never. */
export const ORPHAN_MS = 3600_000;

/**
 * A process that dies between storing a payload and publishing its message, or between acknowledging and removing,
 * leaves an orphan. Call the result now and then: it notes what is stored, waits until all messages that could name
 * any of that have left the queues, and purges it.
 */
export function createSweeper({ manager, queues }: Broker, orphanMs = ORPHAN_MS): () => Promise<void> {
  const stateOf = async (stream: string) => (await manager.streams.info(stream)).state;
  let noted: { atMs: number; created: string; lastObject: number; lastMessages?: number[] } | undefined;
  return async () => {
    const { created, state } = await manager.streams.info(PAYLOADS_STREAM);
    // In a store that has been made anew, the noted places are those of other objects.
    if (noted?.created !== created) noted = { created, lastObject: state.last_seq, atMs: performance.now() };
    if (performance.now() - noted.atMs < orphanMs) return;
    const states = await Promise.all(queues.map(({ kind }) => stateOf(streamOf(kind))));
    noted.lastMessages ??= states.map(({ last_seq }) => last_seq);
    const { lastObject, lastMessages } = noted;
    if (states.some(({ messages, first_seq }, i) => messages > 0 && first_seq <= lastMessages[i]!)) return;
    if (lastObject > 0) await manager.streams.purge(PAYLOADS_STREAM, { seq: lastObject + 1 });
    noted = undefined;
  };
}
