import { Column } from "../column";
import { splatOf } from "./lanes";

/**
 * Writes the squared distances from a point, whose coordinates lie `stride` apart, to `count` centres that are stored
 * by column. It writes whole fours.
 */
export function squaredDistances(
  point: Column<f64>, stride: i32, centres: Column<f64>, count: i32, dims: i32, out: Column<f64>,
): void {
  for (let centre = 0; centre < count; centre += 4) {
    let a = f64x2.splat(0);
    let b = a;
    let values = centres.from(centre), coordinate = point;
    for (let left = dims; left > 0; left--, values = values.from(count), coordinate = coordinate.from(stride)) {
      const from = splatOf(coordinate, 0);
      const gapA = f64x2.sub(values.lanes(0), from), gapB = f64x2.sub(values.lanes(2), from);
      a = f64x2.add(a, f64x2.mul(gapA, gapA));
      b = f64x2.add(b, f64x2.mul(gapB, gapB));
    }
    out.setLanes(centre, a);
    out.setLanes(centre + 2, b);
  }
}
