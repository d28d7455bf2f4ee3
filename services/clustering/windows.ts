import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Settings } from "./settings.ts";

export interface Windows {
  count: number;
  /** The blocks that each row of the pool is in. */
  overlap: number;
  poolRows(block: number): Uint32Array;
}

/** Cuts the pool into units on a ring. Each block takes `window` units in a row. */
export function slideWindow(poolRows: number, knownRows: number, { method, unit, window }: Settings): Windows {
  const wanted = Math.round(poolRows / unit);
  const [count, overlap] = wanted > window ? [wanted, window] : [1, 1];
  if (count > LIMITS.blocks)
    throw invalid(`${count} blocks are over the limit of ${LIMITS.blocks}. Use a larger unit.`);
  const largest = knownRows + overlap * Math.ceil(poolRows / count);
  if (largest > LIMITS.blockRows) {
    throw invalid(
      `a block would hold ${largest} rows, over the limit of ${LIMITS.blockRows}. Use a smaller unit or fewer known pulsars.`,
    );
  }
  const start = (index: number) => Math.ceil((index * poolRows) / count);
  return {
    count,
    overlap,
    poolRows(block) {
      const rows = [];
      for (let offset = 0; offset < overlap; offset++) {
        const index = (block + offset) % count;
        // The ranked method deals the rows out, so that blocks are alike and their scores comparable.
        const [first, end, step] = method === "paper" ? [start(index), start(index + 1), 1] : [index, poolRows, count];
        for (let row = first; row < end; row += step) rows.push(row);
      }
      return new Uint32Array(rows);
    },
  };
}
