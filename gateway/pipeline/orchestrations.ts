import type { PipelineService } from "../../proto/generated/pulsift/v1/pipeline_pb.ts";
import type { Method, RequestOf, ResponseOf } from "../../services/runtime/service.ts";
import type { Call } from "./services.ts";

export type Pipeline = typeof PipelineService;

/** SiftStream is Sift with its request in parts. */
export type PipelineMethod = Exclude<Method<Pipeline>, "siftStream">;

type Orchestration<M extends PipelineMethod> = (
  request: RequestOf<Pipeline, M>,
  call: Call,
) => Promise<ResponseOf<Pipeline, M>>;

/** PipelineService: the calls that span services. */
export const ORCHESTRATIONS: { [M in PipelineMethod]: () => Promise<Orchestration<M>> } = {
  sift: async () => {
    const { runStages, siftResponse } = await import("./stages.ts");
    return async (request, call) => siftResponse(await runStages(request, call));
  },
  describeFoldedFiles: async () => (await import("./folded-features.ts")).describeFoldedFiles,
  runProtocol: async () => (await import("./protocol.ts")).runProtocol,
  cluster: async () => (await import("./cluster.ts")).clusterCandidates,
};
