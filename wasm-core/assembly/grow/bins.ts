import { Column } from "../column";
import { rankAmong } from "../trees/rank";

/** Gives each value its bin: the number of cuts below it. */
export function binValues(values: Column<f32>, rows: i32, cuts: Column<f32>, count: i32, bins: Column<u16>): void {
  if (count == 0) memory.fill(bins.address(0), 0, usize(rows) << 1);
  else for (let row = 0; row < rows; row++) bins[row] = u16(rankAmong(cuts, count, values[row]));
}
