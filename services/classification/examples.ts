import { pick } from "../domain/pick.ts";
import { numberColumn, type Table } from "../domain/table.ts";

/** Labelled rows. */
export interface Examples {
  /** Number columns only. NaN is a missing value. */
  features: Table;
  /** Each row's place in `classes`. */
  labels: Uint32Array;
  classes: string[];
  /** The classes that count as found. */
  positive: string[];
  /** How much each row counts: above 0, and about 1 on average. */
  weights?: Float32Array | undefined;
}

/** The given rows of a table of numbers. */
export function pickRows({ columns }: Table, rows: Uint32Array): Table {
  return { columns: columns.map(({ name, numbers }) => numberColumn(name, pick(numbers, rows))) };
}

export function pickExamples({ features, labels, classes, positive, weights }: Examples, rows: Uint32Array): Examples {
  return {
    features: pickRows(features, rows),
    labels: pick(labels, rows),
    classes,
    positive,
    weights: weights && pick(weights, rows),
  };
}

/** The rows, of `count`, that pass a test. */
export function rowsWhere(count: number, test: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (test(row)) rows[found++] = row;
  return rows.slice(0, found);
}

/** For each class, whether it is positive. */
export function sidesOf({ classes, positive }: Pick<Examples, "classes" | "positive">): boolean[] {
  return classes.map((name) => positive.includes(name));
}

/** Whether a row has no feature at all, as a faint group that a source claimed has none. */
export function isBlank(columns: readonly Float64Array[], row: number): boolean {
  for (const column of columns) if (!Number.isNaN(column[row])) return false;
  return true;
}
