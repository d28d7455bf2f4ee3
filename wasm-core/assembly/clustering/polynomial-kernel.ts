import { Column } from "../column";
import { gatherPair, splatOf } from "./lanes";

/**
 * Writes (x . y + eta) ** degree, for x in `row` and y in each of `count` other rows. It reads and writes whole fours,
 * so `others` must be followed by valid rows.
 */
export function polynomialKernel(
  axes: Column<f64>, rows: i32, dims: i32, row: i32, others: Column<i32>, count: i32, eta: f64, degree: i32, out: Column<f64>,
): void {
  for (let i = 0; i < count; i += 4) {
    const at = others.address(i);
    const first = load<i32>(at), second = load<i32>(at, 4), third = load<i32>(at, 8), fourth = load<i32>(at, 12);
    let a = f64x2.splat(eta);
    let b = a;
    for (let left = dims, axis = axes; left > 0; left--, axis = axis.from(rows)) {
      const own = splatOf(axis, row);
      a = f64x2.add(a, f64x2.mul(own, gatherPair(axis, first, second)));
      b = f64x2.add(b, f64x2.mul(own, gatherPair(axis, third, fourth)));
    }
    let powerA = a, powerB = b;
    for (let left = degree; left > 1; left--) {
      powerA = f64x2.mul(powerA, a);
      powerB = f64x2.mul(powerB, b);
    }
    out.setLanes(i, powerA);
    out.setLanes(i + 2, powerB);
  }
}
