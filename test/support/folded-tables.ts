import { FOLDED_FEATURES } from "../../services/domain/folded.ts";
import { pick } from "../../services/domain/pick.ts";
import { createRandom } from "../../services/domain/random.ts";
import { numberColumn } from "../../services/domain/table.ts";
import { describeFolded } from "../../services/features/describe-folded.ts";
import { makeCurves } from "./folded-files.ts";

/** Lyon's features of made-up candidates, of which those rows that `isPulsar` names are pulsars. */
export function madeUpTable(seed, rows, isPulsar) {
  const random = createRandom(seed);
  const { columns } = describeFolded(Array.from({ length: rows }, (_, row) => makeCurves(random, isPulsar(row))));
  return { columns: columns.filter(({ name }) => FOLDED_FEATURES.includes(name)) };
}

/** A table of the given columns of numbers, called f0, f1 and so on. */
export const tableOf = (...columns) => ({
  columns: columns.map((numbers, i) => numberColumn(`f${i}`, Float64Array.from(numbers))),
});

export const rowsOf = ({ columns }, rows) => ({
  columns: columns.map(({ name, numbers }) => numberColumn(name, pick(numbers, rows))),
});

/** Splits a table whose last column is the label. `isKnown` is asked of each pulsar's number. */
export function splitPulsars({ columns }, isKnown) {
  const label = columns.at(-1).numbers;
  const [known, pool] = [[], []];
  let pulsars = 0;
  for (const row of label.keys()) (label[row] === 1 && isKnown(pulsars++) ? known : pool).push(row);
  const features = { columns: columns.slice(0, -1) };
  return { known: rowsOf(features, known), pool: rowsOf(features, pool), truth: pool.map((row) => label[row] === 1) };
}
