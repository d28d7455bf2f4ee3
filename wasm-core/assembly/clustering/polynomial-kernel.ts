import { Column } from "../column";
import { gatherPair, splatOf } from "./lanes";

/** (x . y + eta) ** degree, for x in `row` and y in each of `first` and `second`. */
@inline export function polynomialKernel(
  axes: Column<f64>, rows: i32, dims: i32, row: i32, first: i32, second: i32, eta: f64, degree: i32,
): v128 {
  let base = f64x2.splat(eta);
  for (let dim = 0, axis = axes; dim < dims; dim++, axis = axis.from(rows)) {
    base = f64x2.add(base, f64x2.mul(splatOf(axis, row), gatherPair(axis, first, second)));
  }
  let power = base;
  for (let i = 1; i < degree; i++) power = f64x2.mul(power, base);
  return power;
}
