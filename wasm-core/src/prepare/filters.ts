import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";
import { columnOf, type Matrix, type TrainingSet } from "../matrix.ts";

interface Kernels {
  prepareDiscretising(rows: number, classes: number): void;
  discretise(values: number, labels: number, rows: number, out: number): void;
  countOneRuleHits(values: number, labels: number, folds: number, rows: number, classes: number, count: number): number;
}

/** In bits a row. */
export interface Entropies {
  ofClass: number;
  ofFeature: number;
  ofBoth: number;
}

function mapColumns<Result>(heap: Heap, matrix: Matrix, measure: (values: number) => Result): Result[] {
  const values = heap.take(Float32Array, matrix.rows);
  return Array.from({ length: matrix.columns }, (_, column) => {
    heap.view(Float32Array, values, matrix.rows).set(columnOf(matrix, column));
    return measure(values);
  });
}

/** Each feature's entropies, once it is cut into intervals by Fayyad and Irani's rule. */
export function measureEntropies(core: Core, { matrix, labels, classes }: TrainingSet): Entropies[] {
  return core.run("prepare", "measureEntropies", (kernels: Kernels, heap) => {
    const [labelsAt, out] = [heap.put(labels), heap.take(Float64Array, 3)];
    kernels.prepareDiscretising(matrix.rows, classes);
    return mapColumns(heap, matrix, (values) => {
      kernels.discretise(values, labelsAt, matrix.rows, out);
      const bits = heap.get(Float64Array, out, 3).map((nats) => nats / matrix.rows / Math.LN2);
      return { ofClass: bits[0]!, ofFeature: bits[1]!, ofBoth: bits[2]! };
    });
  });
}

/** The share of the rows that 1R on each feature gets right, when row r is tested in `folds[r]`. */
export function measureOneRule(
  core: Core,
  { matrix, labels, classes }: TrainingSet,
  folds: Uint32Array,
  count: number,
): number[] {
  return core.run("prepare", "measureOneRule", (kernels: Kernels, heap) => {
    const [labelsAt, foldsAt] = [heap.put(labels), heap.put(folds)];
    return mapColumns(
      heap,
      matrix,
      (values) => kernels.countOneRuleHits(values, labelsAt, foldsAt, matrix.rows, classes, count) / matrix.rows,
    );
  });
}
