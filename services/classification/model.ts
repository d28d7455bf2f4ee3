import type { Core } from "../../wasm-core/src/core.ts";
import { columnOf, type Matrix } from "../../wasm-core/src/matrix.ts";
import { invalid } from "../domain/error.ts";
import { rowCount, type Table } from "../domain/table.ts";
import type { Parameters } from "./learner.ts";
import { loadLearner } from "./learners.ts";

/** The largest 32-bit float. */
export const LARGEST = 3.4028234663852886e38;

/** A trained classifier. */
export interface Model {
  learner: string;
  /** What made the features: "pulses" for `sift`'s, "folded:" and its kinds of DM curve, or empty where that is not known. */
  kind: string;
  /** The version of those features' definitions, or 0. */
  featuresVersion: number;
  features: string[];
  /** What stands in for each feature's missing values. */
  fill: number[];
  classes: string[];
  /** The classes whose probabilities add up to a row's score. */
  positive: string[];
  /** How it was trained. Scoring does not need them. */
  settings: Record<string, number | string | boolean>;
  seed: number;
  parameters: Parameters;
}

export interface Prediction {
  /** At `[row * classes + class]`. */
  probabilities: Float32Array;
  score: Float32Array;
}

/** The columns with these names. A table that lacks one is refused. */
export function namedNumbers(table: Table, names: readonly string[]): Float64Array[] {
  const rows = rowCount(table);
  const exact = new Map(table.columns.map((column) => [column.name, column]));
  const anyCase = new Map(table.columns.map((column) => [column.name.toLowerCase(), column]));
  return names.map((name) => {
    const column = exact.get(name) ?? anyCase.get(name.toLowerCase());
    if (!column) throw invalid(`the table has no column "${name}", which the model needs`);
    if (column.numbers.length === rows) return column.numbers;
    const row = column.texts.findIndex((text) => Number.isNaN(Number(text)));
    const found = row < 0 ? "" : `, found ${JSON.stringify(column.texts[row]!.slice(0, 40))} in row ${row}`;
    throw invalid(`column "${name}": expected ${rows} numbers${found}`);
  });
}

function copyFinite(from: Float64Array, fill: number, to: Float32Array): void {
  to.set(from);
  // The engine's own loops are fast from the first call on.
  if (!to.includes(Number.NaN) && !to.includes(Infinity) && !to.includes(-Infinity)) return;
  for (let row = 0; row < to.length; row++) {
    const value = to[row]!;
    if (!(Math.abs(value) <= LARGEST)) to[row] = Number.isNaN(value) ? fill : Math.sign(value) * LARGEST;
  }
}

/** Columns as learners take them: a missing value becomes its column's `fill`, and an infinite one the largest float. */
export function toMatrix(columns: readonly Float64Array[], fill: readonly number[]): Matrix {
  const rows = columns[0]?.length ?? 0;
  const matrix = { rows, columns: columns.length, values: new Float32Array(rows * columns.length) };
  for (const [i, column] of columns.entries()) copyFinite(column, fill[i]!, columnOf(matrix, i));
  return matrix;
}

/** Scores each row of a table, whose columns are found by name. */
export async function predict(core: Core, model: Model, table: Table): Promise<Prediction> {
  const matrix = toMatrix(namedNumbers(table, model.features), model.fill);
  const classes = model.classes.length;
  const score = new Float32Array(matrix.rows);
  if (matrix.rows === 0) return { probabilities: new Float32Array(0), score };
  const probabilities = (await loadLearner(model.learner)).predict(core, model.parameters, matrix, classes);
  for (const k of model.positive.map((name) => model.classes.indexOf(name)))
    for (let row = 0; row < score.length; row++)
      score[row] = Math.max(0, Math.min(1, score[row]! + probabilities[row * classes + k]!)) || 0;
  return { probabilities, score };
}

/** Gives a row's likeliest class among the positive ones, or among the others. */
export function likeliestClass(
  model: Model,
  { probabilities }: Prediction,
): (row: number, positive: boolean) => number {
  const { classes } = model;
  const side = (wanted: boolean) => classes.flatMap((name, k) => (model.positive.includes(name) === wanted ? k : []));
  const [positives, negatives] = [side(true), side(false)];
  return (row, positive) => {
    const choices = positive ? positives : negatives;
    const first = row * classes.length;
    let best = choices[0]!;
    for (const k of choices) if (probabilities[first + k]! > probabilities[first + best]!) best = k;
    return best;
  };
}
