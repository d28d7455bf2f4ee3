import { Column } from "../column";

export const MOST_FEATURES = 128;
const LARGEST: f32 = 1e9;

/** The name of each feature, as an AssemblyScript string. */
export const featureNames = changetype<Column<usize>>(memory.data(4 * MOST_FEATURES, 4));
// For each binary exponent of a float, the power of ten that leaves 4 or 5 digits before the point.
const scales = changetype<Column<f64>>(memory.data(8 * 256, 8));

let cell: Column<f64> = changetype<Column<f64>>(0);
let stride = 0;
let written = 0;

/** Starts a row of a table that is stored column by column. */
export function beginRow(table: Column<f64>, row: i32, rows: i32): void {
  if (scales[0] == 0) {
    for (let exponent = 0; exponent < 256; exponent++) {
      const decimals = 3 - i32(floor(f64(exponent - 127) * 0.30103));
      let scale = 1.0;
      for (let i = 0; i < min(decimals, 6); i++) scale *= 10;
      scales[exponent] = scale;
    }
  }
  cell = table.from(row);
  stride = rows;
  written = 0;
}

/** The number of features in the row so far. */
export function featureCount(): i32 {
  return written;
}

/** Adds a feature that must keep all its digits. */
@inline export function exactFeature(name: string, value: f64): void {
  featureNames[written++] = changetype<usize>(name);
  cell[0] = value;
  cell = cell.from(stride);
}

/** Adds a feature, rounded so that the model scores exactly the number that a CSV file holds. */
export function feature(name: string, value: f32): void {
  const bounded: f32 = abs(value) <= LARGEST ? value : value == value ? copysign(LARGEST, value) : 0;
  const scale = scales[(reinterpret<i32>(bounded) >> 23) & 255];
  exactFeature(name, nearest(f64(bounded) * scale) / scale + 0);
}

export function dmFeature(name: string, dm: f64): void {
  exactFeature(name, nearest(dm * 1000) / 1000 + 0);
}
