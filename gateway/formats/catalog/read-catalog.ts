import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { type Catalog, createCatalog } from "../../../services/domain/sources.ts";
import { type InputFile, inspect } from "../events/input-file.ts";
import { readText } from "../events/read-text.ts";
import { namedRows } from "../table/named-rows.ts";
import { readTable } from "../table/read-table.ts";
import { exportRows, psrcatRows } from "./atnf.ts";
import { type CatalogRow, entryOf, SPELLINGS } from "./entry.ts";

async function readAllLines(file: InputFile): Promise<string[]> {
  const decoder = new TextDecoder();
  let text = "";
  await readText(file, (chunk) => {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > LIMITS.catalogBytes)
      throw invalid(`${file.label}: over the limit of ${LIMITS.catalogBytes} bytes for a catalogue`);
  });
  return text.split(/\r\n?|\n/);
}

async function tableRows(file: InputFile): Promise<CatalogRow[]> {
  // An angle's digits tell how well it is known.
  const { rows, has, others } = namedRows(
    await readTable(file, { texts: ["ra", "dec", "decj", "dec_val"] }),
    SPELLINGS,
  );
  if (!has("psrj"))
    throw invalid(`${file.label}: there is no column "name". A catalogue has name, ra, dec, dm and period_s.`);
  // Matching would go on without it, and name sources that the period rules out.
  const unread = others.find((name) => /^(period|p0)/i.test(name));
  if (unread && !has("period_s") && !has("period_ms") && !has("f0")) {
    throw invalid(`${file.label}: the unit of column "${unread}" is unclear. Call it period_s or period_ms.`);
  }
  return rows;
}

/** Reads known sources from psrcat.db, ATNF's export, or a table of name, RA, Dec, DM and period. */
export async function readCatalog(path: string): Promise<Catalog> {
  const file = inspect(path);
  const lines = await readAllLines(file);
  const rows = psrcatRows(path, lines) ?? exportRows(path, lines) ?? (await tableRows(file));
  if (rows.length > LIMITS.catalogEntries) throw invalid(`${path}: over the limit of ${LIMITS.catalogEntries} sources`);
  const entries = rows.map(entryOf);
  const catalog = createCatalog(entries.map(({ name }) => name));
  entries.forEach(({ values }, row) => {
    for (const column of Object.keys(values) as (keyof typeof values)[])
      catalog[column][row] = values[column] ?? Number.NaN;
  });
  const isKnown = (value: number) => !Number.isNaN(value);
  if (!catalog.raDeg.some(isKnown))
    throw invalid(`${path}: no source in it has a position. Give the columns ra and dec.`);
  if (!catalog.dm.some(isKnown) && !catalog.periodS.some(isKnown)) {
    throw invalid(`${path}: no source in it has a DM or a period. Give the columns dm and period_s.`);
  }
  return catalog;
}
