import type { Broker } from "./broker.ts";
import { streamOf } from "./layout.ts";
import { type Message, toMessage } from "./messages.ts";
import type { FollowOptions } from "./nats-options.ts";
import { kindOf } from "./subjects.ts";

const PULL_MS = 2000;
const IDLE_MS = 30_000;
const AHEAD = 16;

/** The messages of a subject, which may have wildcards, in order and through restarts. "Now" is when this resolves. */
export async function follow(
  broker: Broker,
  subject: string,
  { from = "now", follow = true, signal }: FollowOptions,
): Promise<AsyncIterable<Message>> {
  const stream = streamOf(kindOf(subject));
  const readInfo = () => broker.patiently(`read from ${stream}`, () => broker.manager.streams.info(stream));
  let { state, created } = await readInfo();
  let next = from === "start" ? 1 : state.last_seq + 1;

  async function* messages(): AsyncGenerator<Message> {
    while (!signal?.aborted && !broker.connection.isClosed()) {
      const now = await readInfo();
      // A stream that has been made anew counts from 1 again. A cluster's nodes may each give a time of their own.
      const isAnew = now.created !== created && (!broker.connection.info?.cluster || now.state.last_seq + 1 < next);
      if (isAnew) [{ state, created }, next] = [now, 1];
      // The client writes a name into the options, so each try has its own: the last may have gone to a dead node.
      const consumer = await broker.patiently(`read from ${stream}`, () =>
        broker.client.consumers.get(stream, {
          opt_start_seq: next,
          filter_subjects: subject,
          inactive_threshold: IDLE_MS,
        }),
      );
      if (!follow && (await consumer.info(true)).num_pending === 0) return;
      const batch = await consumer.consume({ max_messages: AHEAD, expires: PULL_MS });
      const stop = () => batch.stop();
      signal?.addEventListener("abort", stop);
      if (signal?.aborted) stop();
      // The client looks for a consumer that a restart has lost only after long pauses. A new one is quicker.
      void (async () => {
        for await (const { type } of batch.status()) if (/^(heartbeats_missed|consumer_|no_resp)/.test(type)) stop();
      })();
      try {
        for await (const raw of batch) {
          next = raw.seq + 1;
          yield toMessage(raw, raw.headers);
          if (!follow && (raw.info.pending === 0 || next > state.last_seq)) return;
        }
      } finally {
        signal?.removeEventListener("abort", stop);
        stop();
      }
    }
  }
  return messages();
}
