// The training set of the tree and rule learners, with its rows listed once in the order of each feature.
// Those lists are only ever filtered and partitioned, so nothing is sorted again.
import { mark, release } from "../arena";
import { Column } from "../column";
import { sortFeature } from "../sort-feature";

export let values: Column<f32> = changetype<Column<f32>>(0);
export let labels: Column<i32> = changetype<Column<i32>>(0);
export let rows = 0;
export let features = 0;
export let classes = 0;
/** Feature f's list starts at f * rows. */
export let sorted: Column<i32> = changetype<Column<i32>>(0);

@inline export function columnOf(feature: i32): Column<f32> {
  return values.from(feature * rows);
}

/** A threshold that `low` does not exceed and `high` does. */
export function between(low: f32, high: f32): f32 {
  const middle = f32((f64(low) + f64(high)) / 2);
  return middle < high ? middle : low;
}

function keepOrder(feature: i32): void {
  const position = mark();
  memory.copy(sorted.address(feature * rows), sortFeature(columnOf(feature), rows).address(0), rows << 2);
  release(position);
}

/** Call before any tree or rule learner. */
export function sortRows(matrix: Column<f32>, classOf: Column<i32>, rowCount: i32, featureCount: i32, classCount: i32): void {
  values = matrix;
  labels = classOf;
  rows = rowCount;
  features = featureCount;
  classes = classCount;
  sorted = Column.take<i32>(rows * features);
  for (let feature = 0; feature < features; feature++) keepOrder(feature);
}
