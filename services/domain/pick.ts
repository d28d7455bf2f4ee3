export type NumberColumn = Float32Array | Float64Array | Uint32Array;

/** The given rows of a column. */
export function pick<Column extends NumberColumn>(column: Column, rows: ArrayLike<number>): Column {
  const picked = new (column.constructor as new (length: number) => Column)(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = column[rows[i]!]!;
  return picked;
}

/** The given rows of each column. An empty column stays empty. */
export function pickRows<Columns extends Record<string, NumberColumn>>(
  columns: Columns,
  rows: ArrayLike<number>,
): Columns {
  const picked = Object.entries(columns).map(([name, column]) => [
    name,
    column.length > 0 ? pick(column, rows) : column,
  ]);
  return Object.fromEntries(picked) as Columns;
}

/** Up to `most` values, evenly spread. */
export function sample(values: Float64Array, most: number): Float64Array {
  const count = Math.min(most, values.length);
  const some = new Float64Array(count);
  for (let i = 0; i < count; i++) some[i] = values[Math.floor((i * values.length) / count)]!;
  return some;
}
