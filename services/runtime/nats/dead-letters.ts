import { PulsiftError } from "../../domain/error.ts";
import type { Broker } from "./broker.ts";
import {
  findMessage,
  type Headers,
  type Message,
  removeMessage,
  type StoredMessage,
  send,
  wholePayload,
} from "./messages.ts";
import { countMessage } from "./metrics.ts";
import { subjectOf } from "./subjects.ts";

const LONGEST_CAUSE = 2000;
const LOST_HEADER = "pulsift-lost";
const PASSED_ON = /^(pulsift-(version|job|model)|traceparent|tracestate)$/;

export function causeHeaders({ code, message }: PulsiftError): Headers {
  return { "pulsift-code": code, "pulsift-cause": message.replace(/\p{Cc}+/gu, " ").slice(0, LONGEST_CAUSE) };
}

const ownHeaders = ({ headers }: Message): Headers =>
  Object.fromEntries(Object.entries(headers).filter(([name, { length }]) => PASSED_ON.test(name) && length < 1000));

/** Publishes a message whole, with its subject and the cause, to pulsift.dead.STAGE. */
export async function sendDeadLetter(broker: Broker, stage: string, id: string, message: Message, error: PulsiftError) {
  const data = await wholePayload(broker, message).catch((cause: PulsiftError) => {
    if (cause.code === "unavailable") throw cause;
    // That its payload is lost may be the very cause.
    return undefined;
  });
  const headers = { ...ownHeaders(message), ...causeHeaders(error), "pulsift-subject": message.subject };
  const content = data ? { headers, data } : { headers: { ...headers, [LOST_HEADER]: "payload" }, data: message.data };
  await send(broker, id, { subject: subjectOf("dead", stage), ...content });
  await countMessage("dead_letters", stage);
}

/** The dead letters that are there now, oldest first. */
export async function* listDeadLetters(broker: Broker, stage?: string): AsyncGenerator<StoredMessage> {
  const subject = stage === undefined ? "pulsift.dead.>" : subjectOf("dead", stage);
  // One that is replayed may die again meanwhile.
  const last = (await findMessage(broker, "dead", { last_by_subj: subject }))?.sequence ?? 0;
  for (let seq = 1; seq <= last; ) {
    const letter = await findMessage(broker, "dead", { seq, next_by_subj: subject });
    if (!letter || letter.sequence > last) return;
    yield letter;
    seq = letter.sequence + 1;
  }
}

/** Puts a dead letter back where it came from. */
export async function replayDeadLetter(broker: Broker, letter: StoredMessage): Promise<void> {
  const { sequence, time, headers } = letter;
  const subject = headers["pulsift-subject"];
  const refusal = (why: string) => new PulsiftError("failed_precondition", `dead letter ${sequence} ${why}`);
  if (!subject?.startsWith("pulsift.")) throw refusal("does not say where it came from");
  // What is left of it would pass for a beam without events, and its job for done.
  if (headers[LOST_HEADER]) throw refusal("has lost its payload. Remove it, and submit the work again");
  const data = await wholePayload(broker, letter);
  await send(broker, `replay.${sequence}.${time.getTime()}`, { subject, headers: ownHeaders(letter), data });
  await removeMessage(broker, letter);
}
