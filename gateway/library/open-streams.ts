import { SiftRequestSchema } from "../../proto/generated/pulsift/v1/pipeline_pb.ts";
import {
  CandidatesMessageSchema,
  FoldedMessageSchema,
  KnownPulsarsSchema,
  RankedMessageSchema,
} from "../../proto/generated/pulsift/v1/streams_pb.ts";
import { invalid } from "../../services/domain/error.ts";
import { rowCount } from "../../services/domain/table.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { encode } from "../../services/runtime/codec/wire.ts";
import { submitJob } from "../../services/runtime/nats/jobs.ts";
import { send } from "../../services/runtime/nats/messages.ts";
import { digestOf, subjectOf, toToken } from "../../services/runtime/nats/subjects.ts";
import { observe } from "../../services/runtime/telemetry/observe.ts";
import { DEFAULT_SURVEY } from "../streams/default-survey.ts";
import { shelveKnown } from "../streams/folded/known-pulsars.ts";
import { openLiveBeam } from "../streams/live-beam.ts";
import { createModels } from "../streams/models.ts";
import { openPipelineBroker } from "../streams/queues.ts";
import { readMessages } from "../streams/read-messages.ts";
import { beamJob, siftOnBroker } from "../streams/submit-beam.ts";
import type { Streams, StreamsOptions } from "./streams.ts";

export async function openStreams({ survey = DEFAULT_SURVEY, ...options }: StreamsOptions): Promise<Streams> {
  const broker = await openPipelineBroker(options);
  const models = createModels(broker);

  async function jobFor(given: unknown) {
    const request = toPlain(SiftRequestSchema, given);
    return beamJob(survey, await models.shelve(request.settings.model), request);
  }

  return {
    async submit(given) {
      const job = await jobFor(given);
      await submitJob(broker, job);
      return job.id;
    },
    sift: async (given) => siftOnBroker(broker, await jobFor(given)),
    async openBeam(given, live) {
      const request = toPlain(SiftRequestSchema, given);
      return openLiveBeam(broker, request, { ...live, survey, model: await models.shelve(request.settings.model) });
    },
    candidates({ beam, ...how } = {}) {
      const subject = `${subjectOf("candidates", survey)}.${beam === undefined ? ">" : toToken(beam)}`;
      return readMessages(broker, CandidatesMessageSchema, subject, how);
    },
    setKnownPulsars: async (set) => shelveKnown(broker, toToken(survey), toPlain(KnownPulsarsSchema, set)),
    async publishFolded(given) {
      const message = toPlain(FoldedMessageSchema, given);
      const count = message.candidates.length || rowCount(message.features);
      if (message.id.length !== count) throw invalid(`id: ${message.id.length} for ${count} candidates`);
      if (count === 0) return;
      const [subject, data] = [subjectOf("folded", survey), encode(FoldedMessageSchema, message)];
      await observe({ name: "publish folded", kind: "producer", transport: "nats" }, (headers) =>
        send(broker, digestOf(subject, data), { subject, headers, data }),
      );
    },
    ranked: (how = {}) => readMessages(broker, RankedMessageSchema, subjectOf("ranked", survey), how),
    close: () => broker.connection.close(),
  };
}
