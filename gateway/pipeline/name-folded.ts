import type { Catalog } from "../../services/domain/sources.ts";
import { findColumn, rowCount, type Table } from "../../services/domain/table.ts";
import { createMatcher } from "../../services/sources/match-catalog.ts";
import { knownColumns } from "../formats/results/sources-table.ts";

/** A table of folded candidates, with the columns that say which known pulsar each is. */
export function nameFolded(table: Table, catalog: Catalog): Table {
  const match = createMatcher(catalog);
  const [raDeg, decDeg, dm, periodS] = ["ra_deg", "dec_deg", "dm", "period_s"].map(
    (name) => findColumn(table, name)!.numbers,
  );
  const matches = Array.from({ length: rowCount(table) }, (_, row) => {
    const known = (column?: Float64Array) => (Number.isNaN(column![row]) ? undefined : column![row]);
    return match({ raDeg: known(raDeg), decDeg: known(decDeg), dm: known(dm), periodS: known(periodS) });
  });
  return { columns: [...table.columns, ...knownColumns(matches)] };
}
