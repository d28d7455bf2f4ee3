import { invalid, type PulsiftError } from "../../../services/domain/error.ts";
import { textsOf } from "../../../services/domain/table.ts";
import { parseNumber } from "../events/cells.ts";
import { isMissing } from "./layout.ts";
import { rowError, type TableFile } from "./read-table.ts";

/** A row whose cells go by the name of their field. An empty cell is undefined. */
export interface NamedRow<Field extends string> {
  text(field: Field): string | undefined;
  /** Refuses a cell that `parse` makes nothing of, saying that it must be `wanted`. */
  parsed<Value>(field: Field, wanted: string, parse: (text: string) => Value | undefined): Value | undefined;
  number(field: Field, least?: number, most?: number): number | undefined;
  error(cause: string): PulsiftError;
}

/** A column's name as spellings are compared: in lower case, and with only its letters and digits. */
export const tidyName = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

export function namedRow<Field extends string>(
  cell: (field: Field) => string | undefined,
  point: string,
  error: NamedRow<Field>["error"],
): NamedRow<Field> {
  function text(field: Field) {
    const value = cell(field)?.trim();
    return value === undefined || isMissing(value) || /^(\*|-+)$/.test(value) ? undefined : value;
  }
  const parsed: NamedRow<Field>["parsed"] = (field, wanted, parse) => {
    const given = text(field);
    const value = given === undefined ? undefined : parse(given.replace(point, "."));
    if (given === undefined || value !== undefined) return value;
    throw error(`${field} must be ${wanted}, not ${JSON.stringify(given.slice(0, 40))}`);
  };
  function number(field: Field, least = -Number.MAX_VALUE, most = Number.MAX_VALUE) {
    const range =
      most < Number.MAX_VALUE ? ` from ${least} to ${most}` : least > -Number.MAX_VALUE ? ` of at least ${least}` : "";
    return parsed(field, `a number${range}`, (given) => {
      const value = parseNumber(given) ?? Number.NaN;
      return value >= least && value <= most ? value : undefined;
    });
  }
  return { text, parsed, number, error };
}

/**
 * The rows of a table that people write by hand. A field is in the column of its own name or of one of its other
 * `spellings`, whichever comes first in that order. `others` names the columns that are no field's.
 */
export function namedRows<Field extends string>(file: TableFile, spellings: Record<Field, readonly string[]>) {
  if (!file.hasHeader) throw invalid(`${file.label}: it needs a first line that names its columns`);
  const names = file.columns.map(({ name }) => tidyName(name));
  const known = new Set(["index"]);
  const columns = new Map<Field, string[]>();
  for (const field of Object.keys(spellings) as Field[]) {
    const accepted = [tidyName(field), ...spellings[field]];
    for (const name of accepted) known.add(name);
    const name = accepted.find((spelling) => names.includes(spelling));
    if (name === undefined) continue;
    if (names.indexOf(name) !== names.lastIndexOf(name))
      throw invalid(`${file.label}: two columns are called ${field}`);
    columns.set(field, textsOf(file.columns[names.indexOf(name)]!));
  }
  return {
    has: (field: Field) => columns.has(field),
    others: file.columns.filter((_, place) => !known.has(names[place]!)).map(({ name }) => name),
    rows: file.lines.map((_, row) =>
      namedRow<Field>(
        (field) => columns.get(field)?.[row],
        file.point,
        (cause) => rowError(file, row, cause),
      ),
    ),
  };
}
