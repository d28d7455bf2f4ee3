import {
  CandidatesMessageSchema,
  type EventsMessage,
  EventsMessageSchema,
} from "../../proto/generated/pulsift/v1/streams_pb.ts";
import type { Plain } from "../../services/domain/plain.ts";
import { decode, encode } from "../../services/runtime/codec/wire.ts";
import type { Broker } from "../../services/runtime/nats/broker.ts";
import { type Job, jobId, runJob } from "../../services/runtime/nats/jobs.ts";
import { subjectOf } from "../../services/runtime/nats/subjects.ts";
import type { SiftResponse } from "../pipeline/stages.ts";
import { MODEL_HEADER } from "./models.ts";

type Events = Plain<EventsMessage>;

const NO_MODEL = { name: "", file: new Uint8Array(0) };
const WHOLE_BEAM = { run: "", index: 0, last: false };

/** The job of sifting a beam or a slice with the shelved model of that digest. */
export function beamJob(
  survey: string,
  model: string,
  { beam, settings, slice = WHOLE_BEAM }: Omit<Events, "slice"> & Partial<Events>,
): Job {
  const data = encode(EventsMessageSchema, { beam, settings: { ...settings, model: NO_MODEL }, slice });
  const message = { subject: subjectOf("events", survey, beam.name), headers: { [MODEL_HEADER]: model }, data };
  return { id: jobId(message, model), message, resultSubject: subjectOf("candidates", survey, beam.name) };
}

export async function siftOnBroker(broker: Broker, job: Job): Promise<SiftResponse> {
  return decode(CandidatesMessageSchema, await runJob(broker, job)).result;
}
