import { StageMessageSchema } from "../../proto/generated/pulsift/v1/streams_pb.ts";
import { NO_PULSE } from "../../services/domain/candidates.ts";
import { decode } from "../../services/runtime/codec/wire.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { callDirectly } from "../pipeline/services.ts";
import { runStages, STAGES } from "../pipeline/stages.ts";
import { announce, NO_ANNOUNCEMENT } from "./announce.ts";
import { filterCandidates, joinCandidates, joinRows } from "./candidate-columns.ts";

export interface LiveEnd {
  /** What each slice has left, in order. */
  parts: Uint8Array[];
  survey: string;
  job: string;
}

/** Seeks sources in all of a live beam, and returns the payload of its last message. */
export async function endLiveBeam({ parts: payloads, survey, job: id }: LiveEnd, context: CallContext) {
  const parts = payloads.map((payload) => decode(StageMessageSchema, payload));
  const { job: last } = parts.at(-1)!;
  const whole = {
    ...last,
    candidates: joinCandidates(parts.map(({ job }) => job.candidates)),
    pulses: { ...last.pulses, faint: joinRows(parts.map(({ job }) => job.pulses.faint)) },
  };
  const { candidates, sources } = await runStages(whole, callDirectly(context), STAGES.slice(-1));

  const announced = parts.flatMap(({ announcedReason }) => announcedReason);
  const { pulse, source, reason } = candidates;
  const isNew = (row: number) => pulse[row] === NO_PULSE;
  const isRevised = (row: number) => !isNew(row) && (source[row] !== "" || reason[row] !== announced[pulse[row]!]);
  const read = parts.reduce((sum, { ownedEvents }) => sum + ownedEvents, 0);
  const inCandidates = whole.candidates.events.reduce((sum, events) => sum + events, 0);
  const counts = { read, inCandidates, faint: Math.max(0, read - inCandidates), unusable: 0, repeated: 0 };
  return announce("done", {
    ...{ survey, beam: last.beam.name, job: id },
    result: { ...NO_ANNOUNCEMENT.result, candidates: filterCandidates(candidates, isNew), sources, counts },
    revised: filterCandidates(candidates, isRevised),
  });
}
