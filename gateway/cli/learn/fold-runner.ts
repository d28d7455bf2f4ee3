import type { FoldRunner } from "../../../services/classification/test-fold.ts";
import { numberColumn, rowCount, type Table } from "../../../services/domain/table.ts";
import { createLocalPool } from "../../pipeline/local-pool.ts";

// Below this many cells in all folds, starting threads takes longer than it saves.
const LONE_CELLS = 2_000_000;

/** Runs `work` with threads for about `folds` folds of a table. */
export async function withFoldRunner<Result>(
  table: Table,
  folds: number,
  threads: number,
  work: (runner: FoldRunner) => Promise<Result>,
): Promise<Result> {
  const isLone = threads === 1 || rowCount(table) * table.columns.length * folds < LONE_CELLS;
  const pool = createLocalPool(isLone ? 0 : Math.min(threads, folds));
  // Each column is copied once, to memory that all threads see.
  const copies = new WeakMap<Float64Array, Float64Array>();
  function shared(numbers: Float64Array): Float64Array {
    if (!copies.has(numbers)) {
      copies.set(numbers, new Float64Array(new SharedArrayBuffer(numbers.byteLength)));
      copies.get(numbers)!.set(numbers);
    }
    return copies.get(numbers)!;
  }
  const run: FoldRunner["run"] = (job) => {
    const columns = job.examples.features.columns.map(({ name, numbers }) =>
      numberColumn(name, isLone ? numbers : shared(numbers)),
    );
    return pool.run("testFold", { ...job, examples: { ...job.examples, features: { columns } } });
  };
  return work({ size: pool.size, run }).finally(pool.close);
}
