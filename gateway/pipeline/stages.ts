import type * as pb from "../../proto/generated/pulsift/v1/pipeline_pb.ts";
import type { Plain } from "../../services/domain/plain.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { memberEvents, noMemberEvents } from "./member-events.ts";
import { type Call, callDirectly, type ServiceName } from "./services.ts";

export type SiftSettings = Plain<pb.SiftSettings>;
export type SiftRequest = Plain<pb.SiftRequest>;
export type SiftResponse = Plain<pb.SiftResponse>;
export type SiftJob = Plain<pb.SiftJob>;

export interface Stage {
  service: ServiceName;
  /** Returns the parts of the job that this stage fills in. It reads only what earlier stages have filled. */
  run(job: SiftJob, call: Call): Promise<Partial<SiftJob>>;
}

/** The chain. Every transport runs this list. */
export const STAGES: readonly Stage[] = [
  {
    service: "identification",
    run: ({ beam, settings }, call) => call("identification", "identify", { beam, settings: settings.identify }),
  },
  {
    service: "features",
    run: ({ pulses, settings: { plots } }, call) => call("features", "describePulses", { pulses, plots }),
  },
  {
    service: "classification",
    run: ({ candidates, settings: { model, threshold } }, call) =>
      call("classification", "scoreCandidates", { candidates, model, threshold }),
  },
  {
    service: "sources",
    run: ({ beam: { listed, centreMhz, bandwidthMhz, observation }, pulses, candidates, settings }, call) =>
      call("sources", "findSources", {
        candidates,
        faint: pulses.faint,
        sweepSPerDm: pulses.sweepSPerDm,
        listed,
        centreMhz,
        bandwidthMhz,
        observation,
        settings: settings.sources,
        threshold: settings.threshold,
      }),
  },
];

/** Takes a beam through every stage, or through the next few. */
export async function runStages(request: SiftRequest, call: Call, stages = STAGES): Promise<SiftJob> {
  const job = { ...request } as SiftJob;
  for (const stage of stages) Object.assign(job, await stage.run(job, call));
  return job;
}

/** What the caller gets of a finished job. */
export function siftResponse({ beam, settings, pulses, candidates, sources, plots }: SiftJob): SiftResponse {
  const { counts, clusters } = pulses;
  const listed = beam.listed.dm.length;
  return {
    candidates,
    counts: { ...counts, read: counts.read + listed, inCandidates: counts.inCandidates + listed },
    clusters,
    sources,
    plots,
    ...(settings.members ? memberEvents(pulses, candidates) : noMemberEvents()),
  };
}

/** Runs all stages of a beam on this thread. */
export async function siftBeam(request: SiftRequest, context: CallContext): Promise<SiftResponse> {
  return siftResponse(await runStages(request, callDirectly(context)));
}
