import type { StreamState } from "@nats-io/jetstream";
import { FoldedMessageSchema, RankedMessageSchema } from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import { NO_MATRIX } from "../../../services/clustering/cluster.ts";
import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import { numberColumn } from "../../../services/domain/table.ts";
import { decode, encode } from "../../../services/runtime/codec/wire.ts";
import type { Working } from "../../../services/runtime/nats/consume.ts";
import { sendDeadLetter } from "../../../services/runtime/nats/dead-letters.ts";
import {
  findMessage,
  readPayload,
  removeMessage,
  type StoredMessage,
  send,
} from "../../../services/runtime/nats/messages.ts";
import { digestOf, fromToken } from "../../../services/runtime/nats/subjects.ts";
import { observeAndLog } from "../../../services/runtime/telemetry/log.ts";
import type { TraceHeaders } from "../../../services/runtime/telemetry/observe.ts";
import { clusterCandidates } from "../../pipeline/cluster.ts";
import type { Call } from "../../pipeline/services.ts";
import { openCursor } from "./cursor.ts";
import type { Reference } from "./known-pulsars.ts";
import { addWindow, nextStep, type Row, type Step, verdictsOf } from "./windows.ts";

/** Opens one survey's stream where it was left. The result does what can be done now, and says if it did any. */
export async function openSurvey({ broker, log }: Working, call: Call, token: string, reference: Reference) {
  const { settings, flushS, features } = reference;
  const [subject, size] = [`pulsift.folded.${token}`, settings.unit * settings.window];
  const cursor = await openCursor(broker, digestOf(token));
  const messages = new Map<number, StoredMessage>();
  let rows: Row[] = [];
  let next = 1;

  async function remove(message: StoredMessage, cause?: unknown): Promise<void> {
    if (cause) {
      const error = PulsiftError.from(cause);
      if (error.code === "unavailable") throw error;
      log.warn({ subject }, error.message);
      await sendDeadLetter(broker, "folded", `folded.${message.sequence}.${message.time.getTime()}`, message, error);
    }
    await removeMessage(broker, message);
    messages.delete(message.sequence);
  }

  async function read(message: StoredMessage): Promise<void> {
    const [{ sequence }, readMs] = [message, performance.now()];
    let isRanked = false;
    try {
      const { id, ...given } = decode(FoldedMessageSchema, await readPayload(broker, message), { refuseUnknown: true });
      isRanked = id.length > 0 && cursor.recall(sequence, id.length - 1).isRanked;
      const described = given.candidates.length > 0 ? await call("features", "describeFolded", given) : given;
      const columns = reference.columnsOf(described.features);
      if (columns.some(({ length }) => length !== id.length)) throw invalid("id: give one for each candidate");
      for (const [index, name] of id.entries()) {
        const values = columns.map((column) => column[index]!);
        rows.push({ sequence, index, id: name, values, readMs, ...cursor.recall(sequence, index) });
      }
      messages.set(sequence, message);
    } catch (cause) {
      // Rows that were ranked by an earlier set of known pulsars need not suit this one.
      await remove(message, isRanked ? undefined : cause);
    }
  }

  async function removeBefore(sequence: number): Promise<void> {
    for (const message of messages.values()) if (message.sequence < sequence) await remove(message);
  }

  function cluster(clustered: Row[]) {
    const known = features.map(({ name, known }) => numberColumn(name, known));
    const pool = features.map(({ name }, i) =>
      numberColumn(
        name,
        Float64Array.from(clustered, ({ values }) => values[i]!),
      ),
    );
    const tables = { known: { columns: known }, pool: { columns: pool }, columns: features.map(({ name }) => name) };
    return clusterCandidates({ ...tables, settings: { ...settings, unit: clustered.length }, matrix: NO_MATRIX }, call);
  }

  async function take({ clustered, final }: Step, headers: TraceHeaders): Promise<void> {
    try {
      if (clustered.length > 0) addWindow(clustered, await cluster(clustered));
    } catch (cause) {
      const failed = new Set(clustered.filter((row) => !row.isRanked && row.windows === 0).map((row) => row.sequence));
      for (const sequence of failed) await remove(messages.get(sequence)!, cause);
      rows = rows.filter(({ sequence, windows }) => windows > 0 || !failed.has(sequence));
      return;
    }
    if (final.length > 0) {
      const data = encode(RankedMessageSchema, { survey: fromToken(token), ...verdictsOf(final) });
      const id = digestOf(token, `${final[0]!.sequence}.${final[0]!.index}`, data);
      await send(broker, id, { subject: `pulsift.ranked.${token}`, headers, data });
    }
    for (const row of final) row.isRanked = true;
    await cursor.save(rows);
    rows = rows.slice(Math.max(0, rows.findLastIndex(({ isRanked }) => isRanked) + 1 - size));
    await removeBefore(rows[0]!.sequence);
  }

  return async ({ last_seq: last, bytes }: StreamState): Promise<boolean> => {
    // Ranked rows stay to fill later windows, but those of finished surveys must not fill the stream for good.
    if (bytes > broker.queueBytes / 2) await removeBefore(rows.find(({ isRanked }) => !isRanked)?.sequence ?? next);
    const stepNow = (nowMs: number) => nextStep(rows, { ...settings, flushS }, nowMs);
    // What has come is read before anything is flushed, so that a backlog is cut as a steady stream would be.
    let step = stepNow(-Infinity);
    while (!step && next <= last) {
      const message = await findMessage(broker, "folded", { seq: next, next_by_subj: subject });
      // One that has come since may be meant for a newer set of known pulsars.
      const isDue = message !== undefined && message.sequence <= last;
      next = (isDue ? message.sequence : last) + 1;
      if (isDue) await read(message);
      step = stepNow(-Infinity);
    }
    const due = step ?? stepNow(performance.now());
    if (!due) return false;
    const { headers } = messages.get((due.clustered.at(-1) ?? due.final.at(-1))!.sequence) ?? {};
    const operation = { name: "process folded", kind: "consumer", transport: "nats", headers } as const;
    await observeAndLog(log, { ...operation, attributes: { subject } }, (trace) => take(due, trace));
    return true;
  };
}
