import type { JsMsg } from "@nats-io/jetstream";
import { millis } from "@nats-io/transport-node";
import { PulsiftError } from "../../domain/error.ts";
import { type Log, observeAndLog } from "../telemetry/log.ts";
import type { TraceHeaders } from "../telemetry/observe.ts";
import type { Broker } from "./broker.ts";
import { sendDeadLetter } from "./dead-letters.ts";
import { type Queue, streamOf } from "./layout.ts";
import { findMessage, isPayloadSpent, type Message, removePayload, toMessage } from "./messages.ts";
import { countMessage } from "./metrics.ts";
import { digestOf } from "./subjects.ts";

const TRIES = 3;
// Deliveries that ended in no answer at all. The message may be what kills its workers, but seldom is.
const DELIVERIES = 20;
const RETRY_MS = 200;
const PULL_MS = 2000;

export interface Delivery extends Message {
  /** The same each time that this message is delivered. */
  id: string;
}

export interface Handler {
  /** Resolves once its output is stored. */
  handle(delivery: Delivery, trace: TraceHeaders): Promise<void>;
  /** Tells those who wait for the message's result that there will be none. */
  fail(delivery: Delivery, error: PulsiftError): Promise<void>;
}

export interface Working {
  broker: Broker;
  log: Log;
  /** The most messages of a queue to hold at once. */
  lanes: number;
  /** Once it aborts, no more work is taken. */
  signal: AbortSignal;
}

/** Works on a queue until the signal aborts and the messages in hand are done. */
export async function consume({ broker, log, lanes, signal }: Working, { stage, kind }: Queue, handler: Handler) {
  const consumer = await broker.patiently("find a queue", () => broker.client.consumers.get(streamOf(kind), stage));
  const ackWaitMs = millis((await consumer.info(true)).config.ack_wait!);

  /** Whether the message is finished with. */
  async function attempt(delivery: Delivery, { seq, info: { deliveryCount } }: JsMsg): Promise<boolean> {
    const attributes = { subject: delivery.subject, delivery: deliveryCount };
    const operation = { name: `process ${stage}`, kind: "consumer", transport: "nats", attributes } as const;
    try {
      await observeAndLog(log, { ...operation, headers: delivery.headers }, async (trace) => {
        if (deliveryCount <= DELIVERIES) return handler.handle(delivery, trace);
        throw new PulsiftError("internal", `${DELIVERIES} workers in a row took this message and did not finish it`);
      });
    } catch (cause) {
      const error = PulsiftError.from(cause);
      // A restart can bring back a message that is done with: its ack was lost, or its publisher's answer.
      if (error.code === "not_found" && (await isPayloadSpent(broker, delivery))) return true;
      if (error.code === "unavailable" || deliveryCount < TRIES) return false;
      // Where it has left the queue, another worker has finished it and taken its payload away.
      if (!(await findMessage(broker, kind, { seq }))) return true;
      await sendDeadLetter(broker, stage, delivery.id, delivery, error);
      await handler.fail(delivery, error);
    }
    return true;
  }

  async function work(raw: JsMsg): Promise<void> {
    const keepAlive = setInterval(() => broker.connection.isClosed() || raw.working(), ackWaitMs / 4);
    try {
      const id = digestOf(kind, `${raw.seq}`, `${raw.info.timestampNanos}`);
      const delivery = { ...toMessage(raw, raw.headers), id };
      if (raw.redelivered) await countMessage("redeliveries", stage);
      if (!(await attempt(delivery, raw))) return raw.nak(RETRY_MS * raw.info.deliveryCount);
      if (await raw.ackAck()) await removePayload(broker, delivery);
    } catch (cause) {
      log.warn({ subject: raw.subject }, `left for another delivery: ${PulsiftError.from(cause).message}`);
    } finally {
      clearInterval(keepAlive);
    }
  }

  const inHand = new Set<Promise<void>>();
  // Only as much is pulled as can be started, so that work goes to whichever copy is free.
  async function pull(): Promise<void> {
    if (signal.aborted) return;
    const batch = await consumer.fetch({ max_messages: 1, expires: PULL_MS });
    const stop = () => batch.stop();
    signal.addEventListener("abort", stop);
    try {
      for await (const raw of batch) {
        const running: Promise<void> = work(raw).finally(() => inHand.delete(running));
        inHand.add(running);
      }
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }
  await countMessage("redeliveries", stage, 0);
  await countMessage("dead_letters", stage, 0);
  while (!signal.aborted) {
    await (inHand.size < lanes ? broker.patiently(`take work from ${streamOf(kind)}`, pull) : Promise.race(inHand));
  }
  await Promise.all(inHand);
}
