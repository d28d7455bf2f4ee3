import { invalid } from "../../../services/domain/error.ts";
import { parseNumber, SEPARATORS, splitCells } from "../events/cells.ts";
import { namedRow, tidyName } from "../table/named-rows.ts";
import { type CatalogRow, type Field, lastPlace, SPELLINGS } from "./entry.ts";

const HEAD_LINES = 30;

const spellingsOf = (field: Field): string[] => [tidyName(field), ...SPELLINGS[field]];
const errorAt = (label: string, index: number) => (cause: string) => invalid(`${label}:${index + 1}: ${cause}`);

/** The angle that an error belongs to. */
const ANGLES: Partial<Record<Field, Field>> = { ra_error: "ra", dec_error: "dec" };

/** A row of ATNF's, where an error follows its value, as a number of the angle's last `unit`. */
function atnfRow(
  cellsOf: (field: Field) => (string | undefined)[] | undefined,
  unit: "field" | "digit",
  error: CatalogRow["error"],
): CatalogRow {
  function cell(field: Field): string | undefined {
    const [value, stated] = cellsOf(ANGLES[field] ?? field) ?? [];
    if (!ANGLES[field] || value === undefined) return value;
    return String((parseNumber(stated?.replace(",", ".") ?? "") ?? 0) * lastPlace(value)[unit]);
  }
  return namedRow(cell, ",", error);
}

/** psrcat.db: lines of `KEY value error reference`, and a line of `@---` after each pulsar. */
export function psrcatRows(label: string, lines: string[]): CatalogRow[] | undefined {
  if (!lines.some((line) => line.startsWith("@-"))) return undefined;
  const fields = new Map(Object.keys(SPELLINGS).map((field) => [field, spellingsOf(field as Field)]));
  const rows: CatalogRow[] = [];
  let record: Map<string, string> | undefined;
  lines.forEach((line, index) => {
    const key = /^\s*([^\s#]+)/.exec(line)?.[1]?.toLowerCase();
    if (key === undefined) return;
    if (key.startsWith("@")) record = undefined;
    else if (record) record.set(key, line);
    else {
      const own = new Map([[key, line]]);
      const cellsOf = (field: Field) =>
        own
          .get(fields.get(field)!.find((name) => own.has(name)) ?? "")
          ?.trim()
          .split(/\s+/)
          .slice(1);
      rows.push(atnfRow(cellsOf, "digit", errorAt(label, index)));
      record = own;
    }
  });
  return rows;
}

/** ATNF's export. Below its line of names comes one of units, and the columns of errors and references have no name. */
export function exportRows(label: string, lines: string[]): CatalogRow[] | undefined {
  const filled = [...lines.keys()].filter((index) => /[^\s;,|"]/.test(lines[index]!));
  for (const [at, headerIndex] of filled.slice(0, HEAD_LINES).entries()) {
    for (const separator of SEPARATORS.slice(0, -1)) {
      const header = splitCells(lines[headerIndex]!, separator);
      const names = header.map(tidyName);
      const units = splitCells(lines[filled[at + 1] ?? -1] ?? "", separator);
      const hasUnits = units.some((unit) => /^\((hms|deg)\)$/i.test(unit));
      if (!hasUnits || !spellingsOf("psrj").some((name) => names.includes(name))) continue;

      const places = new Map(
        (Object.keys(SPELLINGS) as Field[]).map((field) => [
          field,
          names.indexOf(spellingsOf(field).find((name) => names.includes(name)) ?? "?"),
        ]),
      );
      const width = names.findLastIndex(Boolean) + 1;
      const heads = new Set([lines[headerIndex], lines[filled[at + 1]!]]);
      const isRow = (index: number) => !heads.has(lines[index]) && !/^(#|```)/.test(lines[index]!);
      return filled
        .slice(at + 2)
        .filter(isRow)
        .map((index) => {
          const cells = splitCells(lines[index]!, separator);
          const error = errorAt(label, index);
          if (cells.length < width) throw error(`expected ${width} cells, found ${cells.length}`);
          const cellsOf = (field: Field) => {
            const place = places.get(field)!;
            return place < 0 ? undefined : [cells[place], header[place + 1] === "" ? cells[place + 1] : undefined];
          };
          return atnfRow(cellsOf, "field", error);
        });
    }
  }
  return undefined;
}
