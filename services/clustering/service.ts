import type { ClusteringService } from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import type { Service } from "../runtime/service.ts";
import { clusterBlock } from "./cluster-block.ts";
import { project } from "./project.ts";

export const clustering: Service<typeof ClusteringService> = {
  project: (request, { core }) => project(core, request),
  clusterBlock: (request, { core }) => clusterBlock(core, request),
};
