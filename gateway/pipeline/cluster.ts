import { availableParallelism } from "node:os";
import { type ClusterOptions, type ClusterRequest, cluster, type Ranking } from "../../services/clustering/cluster.ts";
import type { Call } from "./services.ts";

/** Ranks a pool of folded candidates, with its blocks side by side wherever `call` runs them. */
export function clusterCandidates(
  request: ClusterRequest,
  call: Call,
  options: Partial<ClusterOptions> = {},
): Promise<Ranking> {
  return cluster(
    request,
    {
      project: (tables) => call("clustering", "project", tables),
      clusterBlock: (block) => call("clustering", "clusterBlock", block),
    },
    { lanes: 2 * availableParallelism(), ...options },
  );
}
