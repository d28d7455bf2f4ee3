import { checkpoint } from "../arena";
import { Column } from "../column";

/** Scaled values stay within this, so that a wild one cannot overflow a sum. */
const LIMIT: f64 = 1000;

function measureColumn(column: Column<f32>, rows: i32, byRange: bool, centre: Column<f64>, factor: Column<f64>): void {
  let sum: f64 = 0, low = column[0], high = low;
  for (let row = 0; row < rows; row++) {
    const value = column[row];
    sum += value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const mean = sum / rows;
  let squares: f64 = 0;
  if (!byRange) for (let row = 0; row < rows; row++) squares += (column[row] - mean) * (column[row] - mean);
  centre[0] = mean;
  factor[0] = low == high ? 0 : 1 / (byRange ? f64(high) - f64(low) : Math.sqrt(squares / rows));
}

/** Finds each column's mean, and one over its range or standard deviation: 0 for a constant column. */
export function measureColumns(
  values: Column<f32>, rows: i32, columns: i32, byRange: bool, centres: Column<f64>, factors: Column<f64>,
): void {
  for (let i = 0; i < columns; i++) {
    checkpoint();
    measureColumn(values.from(i * rows), rows, byRange, centres.from(i), factors.from(i));
  }
}

function scaleColumn(column: Column<f32>, rows: i32, centre: f64, factor: f64): void {
  for (let row = 0; row < rows; row++) {
    const scaled = (column[row] - centre) * factor;
    column[row] = f32(abs(scaled) <= LIMIT ? scaled : copysign(LIMIT, scaled));
  }
}

export function scaleColumns(values: Column<f32>, rows: i32, columns: i32, centres: Column<f64>, factors: Column<f64>): void {
  for (let i = 0; i < columns; i++) {
    checkpoint();
    scaleColumn(values.from(i * rows), rows, centres[i], factors[i]);
  }
}
