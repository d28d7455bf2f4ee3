import { numberColumn, type Table } from "../domain/table.ts";
import type { Block } from "./cluster-block.ts";
import type { Settings } from "./settings.ts";
import type { Windows } from "./windows.ts";

const CLUSTER_COLUMNS = ["block", "cluster", "size", "known", "share", "selected"];

export interface Tally {
  score: Float64Array;
  knownScore: Float64Array;
  /** Whether any block put the row in a selected cluster. */
  selected: boolean[];
  outlier: boolean[];
  /** Takes the blocks in their order, so that sums do not depend on the threads. */
  add(block: Block, poolRows: Uint32Array): void;
  /** Turns the sums into means, and lists the clusters. */
  finish(): Table;
}

/** Whether each of a block's clusters holds enough known pulsars. */
export function selectClusters({ known, size }: Block, share: number): boolean[] {
  return Array.from(size, (rows, cluster) => rows > 0 && known[cluster]! / rows >= share);
}

function divide(sums: Float64Array, count: number): void {
  for (let row = 0; row < sums.length; row++) sums[row]! /= count;
}

/** Combines what the blocks say of each row. */
export function createTally(poolCount: number, knownCount: number, windows: Windows, { share }: Settings): Tally {
  const [score, knownScore] = [new Float64Array(poolCount), new Float64Array(knownCount)];
  const [selected, outlier] = [new Array(poolCount).fill(false), new Array(poolCount).fill(false)];
  const clusters: number[][] = [];
  let added = 0;
  return {
    score,
    knownScore,
    selected,
    outlier,
    add(block, poolRows) {
      const chosen = selectClusters(block, share);
      for (let row = 0; row < knownCount; row++) knownScore[row]! += block.score[row]!;
      for (let i = 0; i < poolRows.length; i++) {
        score[poolRows[i]!]! += block.score[knownCount + i]!;
        if (chosen[block.cluster[knownCount + i]!]) selected[poolRows[i]!] = true;
      }
      for (const row of block.outliers) if (row >= knownCount) outlier[poolRows[row - knownCount]!] = true;
      for (const [cluster, size] of block.size.entries()) {
        const known = block.known[cluster]!;
        clusters.push([added, cluster, size, known, known / size, Number(chosen[cluster])]);
      }
      added++;
    },
    finish() {
      divide(score, windows.overlap);
      divide(knownScore, windows.count);
      const column = (name: string, i: number) => numberColumn(name, new Float64Array(clusters.map((row) => row[i]!)));
      return { columns: CLUSTER_COLUMNS.map(column) };
    },
  };
}
