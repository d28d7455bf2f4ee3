export interface Sorting {
  /** The title of a column, or another order's name. */
  by: string;
  descending: boolean;
}

export type SortKey<Row> = (row: Row) => number | string | undefined;

// So that beam 10 follows beam 9.
const { compare } = new Intl.Collator("en", { numeric: true });

/** Sorts stably. Rows that lack the value come last either way. */
export function sortRows<Row>(rows: readonly Row[], key: SortKey<Row>, descending: boolean): Row[] {
  const keyed = rows.map((row) => ({ row, value: key(row) }));
  const isKnown = ({ value }: (typeof keyed)[number]) => value === 0 || Boolean(value);
  const known = keyed.filter(isKnown).sort(({ value: a }, { value: b }) => {
    const order = typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b));
    return descending ? -order : order;
  });
  return [...known, ...keyed.filter((item) => !isKnown(item))].map(({ row }) => row);
}
