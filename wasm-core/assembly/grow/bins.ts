import { Column } from "../column";
import { rankValues } from "../trees/rank";

/** Gives each value its bin. Call it for the columns in their order: it writes a little past the end. */
export function binValues(values: Column<f32>, rows: i32, cuts: Column<f32>, count: i32, bins: Column<u16>): void {
  rankValues<u16>(values, rows, cuts, count, bins);
}
