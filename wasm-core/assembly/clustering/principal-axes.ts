// Both kernels take `dims` columns of `rows` values, back to back.
import { Column } from "../column";
import { splatOf, sumPair } from "./lanes";

function dot(a: Column<f64>, b: Column<f64>, rows: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let row = 0;
  for (; row + 4 <= rows; row += 4) {
    even = f64x2.add(even, f64x2.mul(a.lanes(row), b.lanes(row)));
    odd = f64x2.add(odd, f64x2.mul(a.lanes(row + 2), b.lanes(row + 2)));
  }
  let sum = sumPair(f64x2.add(even, odd));
  for (; row < rows; row++) sum += a[row] * b[row];
  return sum;
}

function centre(columns: Column<f64>, rows: i32, dims: i32, means: Column<f64>): void {
  for (let dim = 0; dim < dims; dim++) {
    const column = columns.from(dim * rows);
    const mean = means[dim];
    for (let row = 0; row < rows; row++) column[row] -= mean;
  }
}

/** Centres the columns, and adds their products to the lower triangle of `products`. */
export function addProducts(columns: Column<f64>, rows: i32, dims: i32, means: Column<f64>, products: Column<f64>): void {
  centre(columns, rows, dims, means);
  for (let a = 0; a < dims; a++) {
    for (let b = 0; b <= a; b++) products[a * dims + b] += dot(columns.from(a * rows), columns.from(b * rows), rows);
  }
}

function combine(columns: Column<f64>, rows: i32, dims: i32, weights: Column<f64>, out: Column<f64>): void {
  for (let row = 0; row < rows; row += 2) {
    let sum = f64x2.splat(0);
    for (let dim = 0; dim < dims; dim++) {
      sum = f64x2.add(sum, f64x2.mul(columns.lanes(dim * rows + row), splatOf(weights, dim)));
    }
    out.setLanes(row, sum);
  }
}

/** Centres the columns, and writes a column of coordinates for each of `count` directions. */
export function rotate(
  columns: Column<f64>, rows: i32, dims: i32, means: Column<f64>, directions: Column<f64>, count: i32, out: Column<f64>,
): void {
  centre(columns, rows, dims, means);
  for (let axis = 0; axis < count; axis++) combine(columns, rows, dims, directions.from(axis * dims), out.from(axis * rows));
}
