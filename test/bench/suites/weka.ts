// Each learner against its counterpart in Weka, on the same five folds, and alone on large tables of eight classes.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { loadLearner } from "../../../services/classification/learners.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { clouds, fit, setOf, verdictsOf } from "../../support/training-sets.ts";
import { WEKA_JAR } from "../../support/weka-filters.ts";
import { mustRun, timeHere } from "../measure.ts";

const FOLDS = [0, 1, 2, 3, 4];
const COUNTERPARTS = {
  j48: "trees.J48",
  part: "rules.PART",
  jrip: "rules.JRip",
  smo: "functions.SMO",
  mlp: "functions.MultilayerPerceptron",
  forest: "trees.RandomForest",
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function f1Of(labels, verdicts) {
  const found = labels.filter((label, row) => label > 0 && verdicts[row] > 0).length;
  return (2 * found) / (labels.filter(Boolean).length + verdicts.filter(Boolean).length);
}

function loadTable(seed) {
  if (lacksData("htru2"))
    return { name: "clouds", ...clouds({ rows: 18_000, features: 8, classes: 2, seed, commonShare: 0.8 }) };
  const rows = parse(readFileSync(dataPath("htru2", "htru2.csv"))).map((cells) => cells.map(Number));
  return { name: "HTRU2", points: rows.map((row) => row.slice(0, -1)), labels: rows.map((row) => row.at(-1)) };
}

/** Deals each class's rows, shuffled, to the folds in turn. */
function drawFolds(labels, seed) {
  const random = createRandom(seed);
  const keys = labels.map((label) => label + random());
  const foldOf = [...labels];
  for (const [place, row] of [...labels.keys()].sort((a, b) => keys[a] - keys[b]).entries())
    foldOf[row] = place % FOLDS.length;
  return foldOf;
}

function runWeka({ points, labels }, foldOf, scratch) {
  const [table, folds] = [join(scratch, "table.arff"), join(scratch, "folds.txt")];
  const header = ["@relation table", ...points[0].map((_, i) => `@attribute f${i} numeric`), "@attribute class {0,1}"];
  writeFileSync(table, [...header, "@data", ...points.map((point, row) => `${point},${labels[row]}`)].join("\n"));
  writeFileSync(folds, foldOf.join("\n"));
  const program = resolve(import.meta.dirname, "../peers/WekaFolds.java");
  const { stdout } = mustRun("java", ["-cp", WEKA_JAR, program, table, folds, ...Object.values(COUNTERPARTS)]);
  return JSON.parse(`[${stdout.trim().split("\n")}]`);
}

async function compare(report, scratch, seed) {
  const table = loadTable(seed);
  const foldOf = drawFolds(table.labels, seed);
  const inside = (list, fold) => list.filter((_, row) => foldOf[row] === fold);
  const outside = (list, fold) => list.filter((_, row) => foldOf[row] !== fold);
  const sets = FOLDS.map((fold) => setOf(outside(table.points, fold), outside(table.labels, fold), 2));
  const truth = FOLDS.flatMap((fold) => inside(table.labels, fold));
  const wekaRuns = runWeka(table, foldOf, scratch);

  for (const [name, counterpart] of Object.entries(COUNTERPARTS)) {
    const learner = await loadLearner(name);
    const ours = [];
    for (const set of sets) ours.push(await timeHere(() => fit(learner, set)));
    const theirs = wekaRuns.filter((run) => run.learner === counterpart);
    const verdicts = FOLDS.flatMap((fold) => verdictsOf(learner, ours[fold].result, inside(table.points, fold), 2));
    const wekaVerdicts = theirs.flatMap(({ accepted }) => [...accepted].map(Number));
    const [f1, wekaF1] = [f1Of(truth, verdicts), f1Of(truth, wekaVerdicts)];
    const [fitS, wekaFitS] = [median(ours.map((run) => run.cpuS)), median(theirs.map((run) => run.fitS))];
    const figures = { f1, wekaF1, fitS, wekaFitS, ratio: wekaFitS / fitS };
    report(`${name} on ${table.name}`, figures, f1 >= wekaF1 - 0.01 && figures.ratio >= 3);
  }
}

async function scale(report, seed, rows) {
  const shape = { features: 22, classes: 8, spread: 0.8, commonShare: 0.94 };
  const { points, labels } = clouds({ rows: rows + 20_000, seed, ...shape });
  const set = setOf(points.slice(0, rows), labels.slice(0, rows), shape.classes);
  for (const name of Object.keys(COUNTERPARTS)) {
    const learner = await loadLearner(name);
    const { cpuS, result } = await timeHere(() => fit(learner, set));
    const f1 = f1Of(labels.slice(rows), verdictsOf(learner, result, points.slice(rows), shape.classes));
    const processPeakMb = process.resourceUsage().maxRSS / 1024;
    report(`${name} on ${rows} rows, 22 features, 8 classes`, { fitS: cpuS, f1, processPeakMb });
  }
}

export default async ({ report, scratch, seed }) => {
  if (existsSync(WEKA_JAR)) await compare(report, scratch, seed);
  else console.warn(`Skipping the comparison: install Debian's weka and default-jdk, or set PULSIFT_WEKA_JAR.`);
  for (const rows of [10_000, 100_000]) await scale(report, seed, rows);
};
