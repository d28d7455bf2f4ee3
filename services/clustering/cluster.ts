import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import { invalid } from "../domain/error.ts";
import type { Plain } from "../domain/plain.ts";
import { rowCount } from "../domain/table.ts";
import { accept } from "./accept.ts";
import type { Block, BlockRequest } from "./cluster-block.ts";
import type { Projection, ProjectRequest } from "./project.ts";
import { completeSettings } from "./settings.ts";
import { createTally } from "./tally.ts";
import { slideWindow } from "./windows.ts";

export type ClusterRequest = Plain<pb.ClusterRequest>;
export type Ranking = Plain<pb.ClusterResponse>;
export type BlockDetail = Plain<pb.BlockDetail>;

/** The two steps that compute, wherever they run. */
export interface Steps {
  project(request: ProjectRequest): Promise<Projection>;
  clusterBlock(request: BlockRequest): Promise<Block>;
}

export interface ClusterOptions {
  /** The most blocks in flight. */
  lanes: number;
  /** Sees each block, in order. */
  onBlock?(detail: BlockDetail, index: number, count: number): void;
}

const [NO_NUMBERS, NO_ROWS] = [new Float64Array(0), new Uint32Array(0)];
export const NO_MATRIX = { kind: "", rows: NO_ROWS };
const NO_DETAIL: BlockDetail = {
  poolRows: NO_ROWS,
  axes: [],
  block: {
    ...{ rho: NO_NUMBERS, delta: NO_NUMBERS, score: NO_NUMBERS, matrix: NO_NUMBERS },
    ...{ cluster: NO_ROWS, outliers: NO_ROWS, centreRow: NO_ROWS, size: NO_ROWS, known: NO_ROWS },
  },
};

function takeRows(axis: Float64Array, known: number, poolRows: Uint32Array): Float64Array {
  const taken = new Float64Array(known + poolRows.length);
  taken.set(axis.subarray(0, known));
  for (let i = 0; i < poolRows.length; i++) taken[known + i] = axis[known + poolRows[i]!]!;
  return taken;
}

/** PHCAL: scores each row of the pool by the known pulsars that it is clustered with. */
export async function cluster(request: ClusterRequest, steps: Steps, options: ClusterOptions): Promise<Ranking> {
  const settings = completeSettings(request.settings);
  const [known, poolCount] = [rowCount(request.known), rowCount(request.pool)];
  const windows = slideWindow(poolCount, known, settings);
  const detailBlock = request.detailBlock ?? (request.matrix.kind ? 0 : -1);
  if (detailBlock >= windows.count) throw invalid(`detail_block: the blocks are 0 to ${windows.count - 1}`);
  const space = await steps.project({ known: request.known, pool: request.pool, columns: request.columns, settings });

  async function start(index: number): Promise<BlockDetail> {
    const poolRows = windows.poolRows(index);
    const axes = space.axes.map((axis) => takeRows(axis, known, poolRows));
    const matrix = index === detailBlock ? request.matrix : NO_MATRIX;
    return { poolRows, axes, block: await steps.clusterBlock({ axes, known, settings, matrix }) };
  }

  const tally = createTally(poolCount, known, windows, settings);
  const running: Promise<BlockDetail>[] = [];
  let detail = NO_DETAIL;
  for (let index = 0; index < windows.count; index++) {
    while (running.length < Math.min(options.lanes, windows.count - index)) {
      running.push(start(index + running.length));
      // A failure is reported when its turn comes.
      running.at(-1)!.catch(() => {});
    }
    const done = await running.shift()!;
    tally.add(done.block, done.poolRows);
    options.onBlock?.(done, index, windows.count);
    if (index === detailBlock) detail = done;
  }
  const clusters = tally.finish();
  const { score, knownScore, outlier } = tally;
  const { accepted, notes } = accept(tally, settings);
  const { columns } = space;
  return { score, accepted, outlier, knownScore, clusters, columns, notes: [...space.notes, ...notes], detail };
}
