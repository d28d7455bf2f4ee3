import { setTimeout as sleep } from "node:timers/promises";
import type { StreamState } from "@nats-io/jetstream";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { Working } from "../../../services/runtime/nats/consume.ts";
import { streamOf } from "../../../services/runtime/nats/layout.ts";
import { takeLease } from "../../../services/runtime/nats/lease.ts";
import { digestOf, fromToken } from "../../../services/runtime/nats/subjects.ts";
import type { Call } from "../../pipeline/services.ts";
import { knownStamp, loadKnown } from "./known-pulsars.ts";
import { openSurvey } from "./rank-survey.ts";

const POLL_MS = 250;
const RETRY_MS = 1000;

/** Ranks the folded candidates of each survey that no other worker has taken on, until the signal aborts. */
export async function rankSurveys(working: Working, call: Call): Promise<void> {
  const { broker, log, signal } = working;
  const pause = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});
  const tended = new Map<string, Promise<void>>();
  const complaints = new Map<string, string>();
  let state: StreamState;

  async function tend(token: string): Promise<void> {
    const stamp = await knownStamp(broker, token);
    if (!stamp) throw new PulsiftError("failed_precondition", "its folded candidates wait for a set of known pulsars");
    const lease = await takeLease(broker, digestOf(token));
    if (!lease) return;
    try {
      const step = await openSurvey(working, call, token, await loadKnown(broker, token));
      complaints.delete(token);
      let stampedAt = 0;
      while (lease.isHeld() && !signal.aborted) {
        const seen = state;
        // The stream has been made anew, or the known pulsars replaced.
        if (seen.last_seq < stampedAt) return;
        if (seen.last_seq > stampedAt && (await knownStamp(broker, token)) !== stamp) return;
        stampedAt = seen.last_seq;
        if (!(await step(seen))) await pause(POLL_MS);
      }
    } finally {
      await lease.release();
    }
  }

  async function start(token: string): Promise<void> {
    await tend(token).catch(({ message }: Error) => {
      if (complaints.get(token) !== message) log.warn({ survey: fromToken(token) }, message);
      complaints.set(token, message);
    });
    await pause(RETRY_MS);
    tended.delete(token);
  }

  while (!signal.aborted) {
    const info = await broker.patiently("look for folded candidates", () =>
      broker.manager.streams.info(streamOf("folded"), { subjects_filter: "pulsift.folded.>" }),
    );
    state = info.state;
    for (const subject of Object.keys(state.subjects ?? {})) {
      const token = subject.slice("pulsift.folded.".length);
      if (!tended.has(token)) tended.set(token, start(token));
    }
    await pause(POLL_MS);
  }
  await Promise.all(tended.values());
}
