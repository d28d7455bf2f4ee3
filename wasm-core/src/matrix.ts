/** Finite numbers, column after column: row r of column c is `values[c * rows + r]`. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

/** Rows of features with their classes. */
export interface TrainingSet {
  matrix: Matrix;
  /** Each row's class, below `classes`. A class may have no row. */
  labels: Uint32Array;
  /** At least 2. */
  classes: number;
}

/** A window on one column. */
export function columnOf({ rows, values }: Matrix, column: number): Float32Array {
  return values.subarray(column * rows, (column + 1) * rows);
}

/** The rows of each class, ascending. */
export function rowsByClass(labels: Uint32Array, classes: number): Uint32Array[] {
  const counts = new Uint32Array(classes);
  for (let row = 0; row < labels.length; row++) counts[labels[row]!]!++;
  const lists = Array.from(counts, (count) => new Uint32Array(count));
  for (let row = labels.length - 1; row >= 0; row--) lists[labels[row]!]![--counts[labels[row]!]!] = row;
  return lists;
}
