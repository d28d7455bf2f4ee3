import { EventsMessageSchema, StageMessageSchema } from "../../proto/generated/pulsift/v1/streams_pb.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { decode, encode } from "../../services/runtime/codec/wire.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { callDirectly } from "../pipeline/services.ts";
import { runStages, type SiftJob, STAGES, siftResponse } from "../pipeline/stages.ts";
import { announce, NO_ANNOUNCEMENT } from "./announce.ts";
import { announcedCandidates, checkSlice, isSlice, ownedPart, owns, type Slice, type StageMessage } from "./slices.ts";

const EMPTY = toPlain(StageMessageSchema, {}).job;

/** A message of the stage at `from`, to be taken through the stages before `to`. */
export interface Advance {
  from: number;
  to: number;
  payload: Uint8Array;
  /** Unless the settings hold one. */
  model?: Uint8Array;
  survey: string;
  job: string;
}

export interface Advanced {
  /** For the next stage or, after the last, for the subscribers. */
  payload: Uint8Array;
  /** Of a slice that has passed the last stage: what is to wait for the end of its beam. */
  part?: { slice: Slice; payload: Uint8Array };
}

function readMessage({ from, payload }: Advance): StageMessage {
  if (from > 0) return decode(StageMessageSchema, payload, { refuseUnknown: true });
  const { slice, ...request } = decode(EventsMessageSchema, payload, { refuseUnknown: true });
  checkSlice(request.beam, slice);
  let ownedEvents = 0;
  if (isSlice(slice)) for (const timeS of request.beam.events.timeS) if (owns(slice, timeS)) ownedEvents++;
  return { job: { ...EMPTY, ...request }, slice, ownedEvents, announcedReason: [] };
}

/** Events are most of a job, so they travel no further than they are needed. */
function lightened(job: SiftJob, next: number): SiftJob {
  const { counts, clusters, faint, sweepSPerDm } = job.pulses;
  const needsPulses = job.settings.members || STAGES[next]!.service === "features";
  return {
    ...job,
    beam: { ...job.beam, events: EMPTY.beam.events },
    pulses: needsPulses ? job.pulses : { ...EMPTY.pulses, counts, clusters, faint, sweepSPerDm },
  };
}

/** All of a worker's computing for one message, from its bytes to those that it publishes. */
export async function advanceBeam(advance: Advance, context: CallContext): Promise<Advanced> {
  const { from, to, model, survey } = advance;
  const call = callDirectly(context);
  const { job: given, slice, ownedEvents } = context.timed("decode", () => readMessage(advance));
  const { settings } = given;
  const hasOwnModel = settings.model.file.length > 0 || settings.model.name !== "";
  const withModel = model && !hasOwnModel ? { ...settings, model: { name: "", file: model } } : settings;
  const last = STAGES.length - 1;
  const ran = await runStages({ ...given, settings: withModel }, call, STAGES.slice(from, Math.min(to, last)));
  const job = { ...ran, settings };
  const passOn = (job: SiftJob, announcedReason: string[] = []) =>
    context.timed("encode", () => encode(StageMessageSchema, { job, slice, ownedEvents, announcedReason }));
  if (to <= last) return { payload: passOn(lightened(job, to)) };

  const judged = await runStages(job, call, STAGES.slice(last));
  const about = { survey, beam: job.beam.name, job: advance.job, slice };
  if (!isSlice(slice)) {
    return { payload: context.timed("encode", () => announce("done", { ...about, result: siftResponse(judged) })) };
  }
  const candidates = announcedCandidates(judged, slice);
  const part = ownedPart(job, slice, EMPTY);
  return {
    payload: announce("running", { ...about, result: { ...NO_ANNOUNCEMENT.result, candidates } }),
    part: { slice, payload: passOn(part, candidates.reason) },
  };
}

/** Loads and compiles what the stages need, so that the first slice of a live beam is as quick as the rest. */
export async function warmUpStages(model: Uint8Array, context: CallContext): Promise<void> {
  const { simulateBeam } = await import("../../services/simulation/simulate-beam.ts");
  const { beam } = simulateBeam(context.core, { durationS: 2, highDm: 200, pulsars: 1, interferers: 1 });
  const slice = { run: "warm-up", index: 0, last: true };
  const payload = encode(EventsMessageSchema, { beam, settings: EMPTY.settings, slice });
  await advanceBeam({ from: 0, to: STAGES.length, payload, model, survey: "", job: "" }, context);
}
