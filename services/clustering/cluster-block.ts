import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import { decisionGraph } from "../../wasm-core/src/clustering/decision-graph.ts";
import { kMeans, softScore } from "../../wasm-core/src/clustering/k-means.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { pick } from "../domain/pick.ts";
import type { Plain } from "../domain/plain.ts";
import { blockMatrix } from "./block-matrix.ts";
import { chooseCentres } from "./centres.ts";
import { principalAxes } from "./principal-axes.ts";
import { completeSettings } from "./settings.ts";

export type BlockRequest = Plain<pb.ClusterBlockRequest>;
export type Block = Plain<pb.ClusterBlockResponse>;

function checkShape({ axes, known }: BlockRequest): number {
  const rows = axes[0]?.length ?? 0;
  if (axes.length > LIMITS.clusterFeatures) throw invalid(`axes: over the limit of ${LIMITS.clusterFeatures}`);
  if (rows > LIMITS.blockRows) throw invalid(`axes: ${rows} rows are over the limit of ${LIMITS.blockRows}`);
  if (axes.some((axis) => axis.length !== rows)) throw invalid("axes: their lengths differ");
  if (known < 1 || known >= rows) throw invalid("known: a block needs both known pulsars and candidates");
  return rows;
}

function countMembers(cluster: Uint32Array, count: number): Uint32Array {
  const members = new Uint32Array(count);
  for (let row = 0; row < cluster.length; row++) members[cluster[row]!]!++;
  return members;
}

function findOutliers(rho: Float64Array, rhoMin: number): Uint32Array {
  const rows = [];
  for (let row = 0; row < rho.length; row++) if (rho[row]! <= rhoMin) rows.push(row);
  return Uint32Array.from(rows);
}

function hardScore(cluster: Uint32Array, known: Uint32Array, size: Uint32Array): Float64Array {
  const score = new Float64Array(cluster.length);
  for (let row = 0; row < score.length; row++) score[row] = known[cluster[row]!]! / size[cluster[row]!]!;
  return score;
}

/** Clusters one block, and scores each row by the known pulsars that it keeps company with. */
export function clusterBlock(core: Core, request: BlockRequest): Block {
  const { axes } = request;
  const settings = completeSettings(request.settings);
  const rows = checkShape(request);
  const white = principalAxes(core, axes, { whiten: true });
  const matrix = blockMatrix(core, axes, white, request.matrix, settings);
  const graph =
    white.length === 0
      ? { rho: new Float64Array(rows).fill(1), delta: new Float64Array(rows) }
      : decisionGraph(core, axes, white, settings);
  if (!graph) throw invalid("the polynomial kernel overflows. Lower its degree, or rescale the features.");

  const centreRow = chooseCentres(graph, settings);
  if (centreRow.length > LIMITS.blockClusters) {
    throw invalid(
      `${centreRow.length} clusters in a block are over the limit of ${LIMITS.blockClusters}. Raise delta_min.`,
    );
  }
  const start = axes.map((axis) => pick(axis, centreRow));
  const { cluster, centres } = kMeans(core, axes, start, settings.maxIterations);
  const size = countMembers(cluster, centreRow.length);
  const known = countMembers(cluster.subarray(0, request.known), centreRow.length);
  const score =
    settings.method === "paper"
      ? hardScore(cluster, known, size)
      : softScore(core, axes, { centres, size, known }, settings.sigma);
  return {
    ...graph,
    cluster,
    score,
    outliers: findOutliers(graph.rho, settings.rhoMin),
    centreRow,
    size,
    known,
    matrix,
  };
}
