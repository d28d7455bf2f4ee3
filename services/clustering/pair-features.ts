import { invalid, PulsiftError } from "../domain/error.ts";
import { type ColumnChoice, chooseColumns } from "../domain/feature-columns.ts";
import { dmCurveKinds, isDmFeature, USUAL_DM_CURVE } from "../domain/folded.ts";
import { LIMITS } from "../domain/limits.ts";
import { type Column, findColumn, rowCount, type Table } from "../domain/table.ts";

/** A table, with what messages call it and, if it was a file, the line of each row. */
export interface Rows extends Table {
  label: string;
  lines?: number[];
}

export interface Feature {
  name: string;
  known: Float64Array;
  pool: Float64Array;
}

type Pair = [known: Column, pool: Column];

const isUnnamed = ({ name }: Column) => /^(column_\d+)?$/.test(name);
const list = (columns: Column[]) => columns.map(({ name }) => name).join(", ");

/** A table's features by the usual rule, or those of `columns`. */
function choose(rows: Rows, columns: readonly string[]): ColumnChoice {
  if (rowCount(rows) === 0) throw invalid(`${rows.label}: there are no rows`);
  try {
    return chooseColumns(rows, { columns, lastIsLabel: "if-binary" });
  } catch (error) {
    throw invalid(`${rows.label}: ${PulsiftError.from(error).message}`);
  }
}

function pairColumns(known: Rows, pool: Rows, columns: readonly string[], notes: string[]): Pair[] {
  const { features, notices } = choose(pool, columns);
  notes.push(...notices.map((notice) => `${pool.label}: ${notice}`));
  const repeated = features.find((column) => !isUnnamed(column) && findColumn(pool, column.name) !== column);
  if (repeated) throw invalid(`${pool.label}: two columns are called ${repeated.name}`);
  const lacking = features.filter(({ name }) => !findColumn(known, name));
  const byName = (columns.length > 0 || !features.every(isUnnamed)) && lacking.length === 0;
  const ofKnown = choose(known, byName ? features.map(({ name }) => name) : []);
  if (ofKnown.label?.numbers.includes(0) && ofKnown.label.numbers.includes(1)) {
    throw invalid(`${known.label}: column ${ofKnown.label.name} marks some rows as no pulsars. Give only the pulsars.`);
  }
  const sharesNames = lacking.length < features.length && !features.every(isUnnamed);
  const isInPlace = (column: Column, i: number) =>
    lacking.includes(column) || findColumn(known, column.name) === ofKnown.features[i];
  if (sharesNames && !(ofKnown.features.length === features.length && features.every(isInPlace))) {
    throw invalid(`${known.label}: it lacks the features ${list(lacking)} of ${pool.label}. Choose with --columns.`);
  }
  if (ofKnown.features.length !== features.length) {
    throw invalid(
      `${known.label} has ${ofKnown.features.length} features, but ${pool.label} has ${features.length}. Give both the same columns, or headers with the same names.`,
    );
  }
  if (lacking.length > 0) {
    notes.push(
      `The tables name their features differently, so they are paired in order: ${list(ofKnown.features)} with ${list(features)}.`,
    );
  }
  return features.map((column, i) => [ofKnown.features[i]!, column]);
}

/** Leaves out the DM curve's features unless all rows have one kind of curve. */
function dropUnlikeCurves(pairs: Pair[], known: Rows, pool: Rows, notes: string[]): Pair[] {
  const stated = [known, pool].map(dmCurveKinds);
  const kinds = new Set(stated.flatMap((some) => (some.length > 0 ? some : [USUAL_DM_CURVE])));
  const kept = pairs.filter((pair) => !pair.some(({ name }) => isDmFeature(name)));
  if ((kinds.size === 1 && !kinds.has("none")) || kept.length === pairs.length) return pairs;
  const [ofKnown, ofPool] = stated.map((some) => some.join(", ") || `no dm_curve column, so ${USUAL_DM_CURVE}`);
  const cause = `DM curves are missing or on different scales (${known.label}: ${ofKnown}; ${pool.label}: ${ofPool})`;
  if (kept.length === 0) throw invalid(cause);
  notes.push(`${cause}. Their features are left out of the ranking.`);
  return kept;
}

function firstUnusable(numbers: Float64Array): number {
  for (let row = 0; row < numbers.length; row++) if (!Number.isFinite(numbers[row])) return row;
  return -1;
}

/** A column's numbers, which must be one for each row and all finite. */
function finiteNumbers(rows: Rows, name: string, numbers: Float64Array): Float64Array {
  if (numbers.length !== rowCount(rows)) {
    throw invalid(`${rows.label}: column ${name} has ${numbers.length} numbers for ${rowCount(rows)} rows`);
  }
  const row = firstUnusable(numbers);
  if (row < 0) return numbers;
  const place = rows.lines ? `${rows.label}:${rows.lines[row]}` : `${rows.label}: row ${row}`;
  throw invalid(`${place}: ${name} is ${Number.isNaN(numbers[row]) ? "missing" : "infinite"}. Mend or remove the row.`);
}

/** Finds each feature in both tables: by name or, where names differ, by order. A file brings its own `readNumbers`. */
export function pairFeatures(
  known: Rows,
  pool: Rows,
  columns: readonly string[],
  readNumbers = (_: Rows, { numbers }: Column) => numbers,
): { features: Feature[]; notes: string[] } {
  const notes: string[] = [];
  const pairs = dropUnlikeCurves(pairColumns(known, pool, columns, notes), known, pool, notes);
  if (pairs.length > LIMITS.clusterFeatures) {
    throw invalid(`${pool.label}: ${pairs.length} features are over the limit of ${LIMITS.clusterFeatures}`);
  }
  const features = pairs.map(([ofKnown, ofPool]) => ({
    name: ofPool.name,
    known: finiteNumbers(known, ofKnown.name, readNumbers(known, ofKnown)),
    pool: finiteNumbers(pool, ofPool.name, readNumbers(pool, ofPool)),
  }));
  return { features, notes };
}
