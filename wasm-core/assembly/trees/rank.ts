import { Column } from "../column";

@inline function advance(at: usize, step: usize, value: f32): usize {
  return at + (step & -usize(load<f32>(at + step - 4) < value));
}

/**
 * Gives each value the number of `cuts`, which ascend, that lie below it. Four searches run side by side, with no
 * branch to mispredict, so up to three ranks past the end are overwritten.
 */
export function rankValues<T>(values: Column<f32>, rows: i32, cuts: Column<f32>, count: i32, ranks: Column<T>): void {
  const start = cuts.address(0);
  for (let row = 0; row < rows; row += 4) {
    const w = values[row], x = values[row + 1], y = values[row + 2], z = values[row + 3];
    let a = start, b = start, c = start, d = start;
    for (let choices = count + 1; choices > 1; choices -= choices >> 1) {
      const step = usize(choices >> 1) << 2;
      a = advance(a, step, w); b = advance(b, step, x); c = advance(c, step, y); d = advance(d, step, z);
    }
    ranks[row] = <T>((a - start) >> 2); ranks[row + 1] = <T>((b - start) >> 2);
    ranks[row + 2] = <T>((c - start) >> 2); ranks[row + 3] = <T>((d - start) >> 2);
  }
}
