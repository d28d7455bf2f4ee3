import { Column } from "./column";
import { orderOfKeys, risingKey } from "./sort";

/** The rows in rising order of their values. */
export function sortFeature(values: Column<f32>, rows: i32): Column<i32> {
  const keys = Column.take<u32>(rows);
  for (let row = 0; row < rows; row++) keys[row] = risingKey(values[row]);
  return orderOfKeys(keys, rows);
}
