import { createRandom } from "../../services/domain/random.ts";
import { numberColumn } from "../../services/domain/table.ts";
import { gaussian } from "./maths.ts";

/** Normal features, and a last column `label` that is 1 for about a tenth of the rows: a noisy function of the first six. */
export function featureTable(rows, features, seed) {
  const random = createRandom(seed);
  const normal = () => Math.round(1e4 * gaussian(random)) / 1e4;
  const columns = Array.from({ length: features }, (_, i) => numberColumn(`f${i}`, new Float64Array(rows).map(normal)));
  const [a, b, c, d, e, f] = columns.map(({ numbers }) => numbers);
  const labels = a.map((_, i) =>
    Number(2 * a[i] + b[i] * c[i] + Math.abs(d[i]) + 0.5 * e[i] + 0.3 * (f[i] + normal()) > 3.8),
  );
  return { columns: [...columns, numberColumn("label", labels)] };
}

/** Such a table as `trainModel` takes it. */
export const examplesOf = ({ columns }) => ({
  features: { columns: columns.slice(0, -1) },
  labels: Uint32Array.from(columns.at(-1).numbers),
  classes: ["0", "1"],
  positive: ["1"],
});

/** A table's numbers, row by row. */
export const rowsOf = ({ columns }) =>
  Array.from(columns[0].numbers, (_, row) => columns.map(({ numbers }) => numbers[row]));

/** A table of numbers whose last column is 0 or 1, as Weka reads it. */
export function arffOf(table) {
  const types = table.columns.map(
    ({ name }, i) => `@attribute ${name} ${i + 1 < table.columns.length ? "numeric" : "{0,1}"}`,
  );
  return ["@relation table", ...types, "@data", ...rowsOf(table)].join("\n");
}
