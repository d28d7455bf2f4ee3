// Rows in and scores out of blocks that lie column after column, so that SIMD lanes run across rows.
import { Column } from "../column";

/** Copies the picked rows of a matrix into a block whose columns are `stride` apart. */
export function gatherRows(
  values: Column<f32>, rows: i32, columns: i32, picked: Column<i32>, count: i32, block: Column<f32>, stride: i32,
): void {
  for (let column = 0; column < columns; column++) {
    const source = values.from(column * rows), target = block.from(column * stride);
    for (let i = 0; i < count; i++) target[i] = source[picked[i]];
  }
}

/** Writes a block's positive weights, a column for each class, as shares that lie row after row. */
export function writeShares(block: Column<f32>, stride: i32, count: i32, classes: i32, shares: Column<f32>): void {
  for (let row = 0; row < count; row++) {
    let sum: f32 = 0;
    for (let label = 0; label < classes; label++) sum += block[label * stride + row];
    for (let label = 0; label < classes; label++) shares[row * classes + label] = block[label * stride + row] / sum;
  }
}
