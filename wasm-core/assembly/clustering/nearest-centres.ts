import { Column } from "../column";
import { splatOf } from "./lanes";

/** Rows that are measured together. They are stored by dimension, then row. */
export const BATCH = 4;

/** What `findNearest` found for each row of the batch: the centre, its distance, and that of the next nearest. */
export const nearest = changetype<Column<i64>>(memory.data(BATCH * 8, 16));
export const nearestDistance = changetype<Column<f64>>(memory.data(BATCH * 8, 16));
export const nextDistance = changetype<Column<f64>>(memory.data(BATCH * 8, 16));

/** Measures a batch against `count` chosen centres, of `centreCount` that are stored by column. Ties go to the first. */
export function findNearest(
  batch: Column<f64>, dims: i32, centres: Column<f64>, centreCount: i32, chosen: Column<i32>, count: i32,
): void {
  const end = batch.address(dims * BATCH);
  let bestA = f64x2.splat(f64.POSITIVE_INFINITY);
  let bestB = bestA, nextA = bestA, nextB = bestA, idA = bestA, idB = bestA;
  for (let i = 0; i < count; i++) {
    let centre = centres.from(chosen[i]);
    let values = batch;
    let a = f64x2.splat(0);
    let b = a;
    do {
      const from = splatOf(centre, 0);
      const gapA = f64x2.sub(values.lanes(0), from), gapB = f64x2.sub(values.lanes(2), from);
      a = f64x2.add(a, f64x2.mul(gapA, gapA));
      b = f64x2.add(b, f64x2.mul(gapB, gapB));
      values = values.from(BATCH);
      centre = centre.from(centreCount);
    } while (values.address(0) < end);
    const id = i64x2.splat(chosen[i]);
    idA = v128.bitselect(id, idA, f64x2.lt(a, bestA));
    idB = v128.bitselect(id, idB, f64x2.lt(b, bestB));
    nextA = f64x2.pmin(nextA, f64x2.pmax(bestA, a));
    nextB = f64x2.pmin(nextB, f64x2.pmax(bestB, b));
    bestA = f64x2.pmin(bestA, a);
    bestB = f64x2.pmin(bestB, b);
  }
  nearest.setLanes(0, idA);
  nearest.setLanes(2, idB);
  nearestDistance.setLanes(0, f64x2.sqrt(bestA));
  nearestDistance.setLanes(2, f64x2.sqrt(bestB));
  nextDistance.setLanes(0, f64x2.sqrt(nextA));
  nextDistance.setLanes(2, f64x2.sqrt(nextB));
}
