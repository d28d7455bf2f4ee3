// The filters' rankings against Weka's, and their time and SMOTE's on larger tables.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../../../gateway/formats/table/read-table.ts";
import { FILTERS } from "../../../services/classification/choices.ts";
import { toMatrix } from "../../../services/classification/model.ts";
import { rankFeatures } from "../../../services/classification/select-features.ts";
import { smote } from "../../../services/classification/smote.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { arffOf, examplesOf, featureTable } from "../../support/feature-tables.ts";
import { WEKA_FILTERS, WEKA_JAR, wekaRanking } from "../../support/weka-filters.ts";
import { timeHere } from "../measure.ts";

const core = createCore();

async function compare(report, scratch, seed) {
  const [name, table] = lacksData("htru2")
    ? ["a generated table", featureTable(18_000, 6, seed)]
    : ["HTRU2", await readTable(dataPath("htru2", "htru2.csv"))];
  const path = join(scratch, "table.arff");
  writeFileSync(path, arffOf(table));
  for (const filter of Object.keys(WEKA_FILTERS)) {
    const { result: theirs, wallS: wekaProcessS } = await timeHere(() => wekaRanking(filter, path));
    const { result: ours, cpuS } = await timeHere(() => rankFeatures(core, examplesOf(table), filter));
    const meritOf = new Map(theirs.map(({ name, merit }) => [name, merit]));
    const sameOrder = ours.every(({ name }, place) => meritOf.get(name) === theirs[place].merit);
    const largestGap = Math.max(...ours.map(({ name, merit }) => Math.abs(merit - meritOf.get(name))));
    report(`${filter} on ${name}`, { sameOrder, largestGap, cpuS, wekaProcessS }, sameOrder);
  }
}

export default async ({ report, scratch, seed }) => {
  if (existsSync(WEKA_JAR)) await compare(report, scratch, seed);
  else console.warn("Skipping the comparison: install Debian's weka, or set PULSIFT_WEKA_JAR.");
  for (const rows of [10_000, 100_000, 1_000_000]) {
    const examples = examplesOf(featureTable(rows, 22, seed));
    const figures = {};
    for (const filter of FILTERS)
      figures[`${filter}S`] = (await timeHere(() => rankFeatures(core, examples, filter))).cpuS;
    const matrix = toMatrix(
      examples.features.columns.map(({ numbers }) => numbers),
      [],
    );
    const { cpuS } = await timeHere(() =>
      smote(core, { matrix, labels: examples.labels, classes: 2 }, [false, true], seed),
    );
    report(`${rows} rows by 22`, { ...figures, smoteS: cpuS });
  }
};
