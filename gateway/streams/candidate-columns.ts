import type { Candidates } from "../../services/domain/candidates.ts";
import { type NumberColumn, pick } from "../../services/domain/pick.ts";
import { numberColumn } from "../../services/domain/table.ts";

/** Makes each column of a message from the same column of all `parts`. All else is the first part's. */
function mapColumns<Message extends object>(
  parts: Message[],
  make: (columns: (NumberColumn | unknown[])[]) => unknown,
) {
  const entries = Object.entries(parts[0]!).map(([name, value]) => {
    const isColumn = Array.isArray(value) || ArrayBuffer.isView(value);
    return [name, isColumn ? make(parts.map((part) => part[name as keyof Message] as never)) : value];
  });
  return Object.fromEntries(entries) as Message;
}

function joinNumbers<Column extends NumberColumn>(columns: Column[]): Column {
  const rows = columns.reduce((sum, { length }) => sum + length, 0);
  const joined = new (columns[0]!.constructor as new (length: number) => Column)(rows);
  let start = 0;
  for (const column of columns) {
    joined.set(column, start);
    start += column.length;
  }
  return joined;
}

/** The rows of all parts, one part after the other. */
export function joinRows<Message extends object>(parts: Message[]): Message {
  return mapColumns(parts, (columns) =>
    Array.isArray(columns[0]) ? columns.flat() : joinNumbers(columns as NumberColumn[]),
  );
}

export function joinCandidates(parts: Candidates[]): Candidates {
  const columns = parts[0]!.features.columns.map(({ name }, index) =>
    numberColumn(name, joinNumbers(parts.map(({ features }) => features.columns[index]!.numbers))),
  );
  return { ...joinRows(parts), features: { columns } };
}

/** The candidates whose row passes `test`. */
export function filterCandidates(candidates: Candidates, test: (row: number) => boolean): Candidates {
  const rows = [...candidates.id.keys()].filter(test);
  const picked = mapColumns([candidates], ([column]) => {
    if (column!.length === 0) return column;
    return Array.isArray(column) ? rows.map((row) => column[row]) : pick(column!, rows);
  });
  const columns = candidates.features.columns.map(({ name, numbers }) => numberColumn(name, pick(numbers, rows)));
  return { ...picked, features: { columns } };
}
