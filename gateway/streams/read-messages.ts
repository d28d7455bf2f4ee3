import type { DescMessage, MessageShape } from "@bufbuild/protobuf";
import { PulsiftError } from "../../services/domain/error.ts";
import type { Plain } from "../../services/domain/plain.ts";
import { decode } from "../../services/runtime/codec/wire.ts";
import type { Broker } from "../../services/runtime/nats/broker.ts";
import { follow } from "../../services/runtime/nats/follow.ts";
import { readPayload } from "../../services/runtime/nats/messages.ts";
import type { FollowOptions } from "../../services/runtime/nats/nats-options.ts";

/** A subject's messages, decoded. One that is no such message, or whose object has expired, is noticed and passed over. */
export async function readMessages<Schema extends DescMessage>(
  broker: Broker,
  schema: Schema,
  subject: string,
  options: FollowOptions,
): Promise<AsyncIterable<Plain<MessageShape<Schema>>>> {
  const messages = await follow(broker, subject, options);
  return (async function* () {
    for await (const message of messages) {
      let decoded: Plain<MessageShape<Schema>>;
      try {
        decoded = decode(schema, await readPayload(broker, message));
      } catch (cause) {
        const error = PulsiftError.from(cause);
        if (error.code === "unavailable" || error.code === "failed_precondition") throw error;
        broker.notice(`passed over a message on ${message.subject}: ${error.message}`);
        continue;
      }
      yield decoded;
    }
  })();
}
