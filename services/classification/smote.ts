import type { Core } from "../../wasm-core/src/core.ts";
import { columnOf, type Matrix, rowsByClass, type TrainingSet } from "../../wasm-core/src/matrix.ts";
import { listNearest } from "../../wasm-core/src/prepare/nearest.ts";
import { mean, variance } from "../domain/moments.ts";
import { pick } from "../domain/pick.ts";
import { createRandom } from "../domain/random.ts";
import { shuffle } from "./shuffle.ts";

const NEIGHBOURS = 5;
// The search is quadratic, so a larger class is searched in random parts.
const PART_ROWS = 20_000;

// In units of their own standard deviations, so that no feature decides alone what is near.
function standardised(matrix: Matrix, rows: Uint32Array): Matrix {
  const part = { rows: rows.length, columns: matrix.columns, values: new Float32Array(rows.length * matrix.columns) };
  for (let column = 0; column < matrix.columns; column++) {
    const values = pick(columnOf(matrix, column), rows);
    const centre = mean(values);
    const sd = Math.sqrt(variance(values, centre)) || 1;
    columnOf(part, column).set(values.map((value) => (value - centre) / sd));
  }
  return part;
}

/**
 * SMOTE (Chawla et al. 2002). Doubles each class on the side, positive or not, that has fewer rows: each of its rows
 * gets a new one, somewhere on the line to one of its five nearest neighbours in the class.
 */
export function smote(
  core: Core,
  { matrix, labels, classes }: TrainingSet,
  isPositive: boolean[],
  seed: number,
): TrainingSet {
  const random = createRandom(seed, 1);
  const byClass = rowsByClass(labels, classes);
  const positives = byClass.reduce((sum, rows, k) => sum + (isPositive[k] ? rows.length : 0), 0);
  const made: { from: number; to: number; share: number }[] = [];
  for (const rows of byClass.filter((rows, k) => isPositive[k] === 2 * positives <= matrix.rows && rows.length > 1)) {
    shuffle(rows, random);
    const parts = Math.ceil(rows.length / PART_ROWS);
    for (let i = 0; i < parts; i++) {
      const part = rows.subarray((i * rows.length) / parts, ((i + 1) * rows.length) / parts);
      const wanted = Math.min(NEIGHBOURS, part.length - 1);
      const nearest = listNearest(core, standardised(matrix, part), wanted);
      for (const [at, from] of part.entries())
        made.push({ from, to: part[nearest[at * wanted + Math.floor(random() * wanted)]!]!, share: random() });
    }
  }

  const rows = matrix.rows + made.length;
  const larger = { rows, columns: matrix.columns, values: new Float32Array(rows * matrix.columns) };
  for (let column = 0; column < matrix.columns; column++) {
    const values = columnOf(larger, column);
    values.set(columnOf(matrix, column));
    values.set(
      made.map(({ from, to, share }) => values[from]! + share * (values[to]! - values[from]!)),
      matrix.rows,
    );
  }
  const allLabels = new Uint32Array(rows);
  allLabels.set(labels);
  allLabels.set(
    made.map(({ from }) => labels[from]!),
    matrix.rows,
  );
  return { matrix: larger, labels: allLabels, classes };
}
