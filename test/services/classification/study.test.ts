import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { openJournal } from "../../../gateway/formats/experiment/journal.ts";
import { applyAlm } from "../../../services/classification/alm.ts";
import { evaluate } from "../../../services/classification/evaluate.ts";
import { planStudy, runTrials } from "../../../services/classification/experiment.ts";
import { findings } from "../../../services/classification/findings.ts";
import { assignFolds } from "../../../services/classification/folds.ts";
import { labelClasses } from "../../../services/classification/label-classes.ts";
import { labelledTable } from "../../../services/classification/labelled-table.ts";
import { precisionRecall } from "../../../services/classification/metrics.ts";
import { rankFeatures } from "../../../services/classification/select-features.ts";
import { smote } from "../../../services/classification/smote.ts";
import { testFold } from "../../../services/classification/test-fold.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { numberColumn, textColumn } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { listNearest } from "../../../wasm-core/src/prepare/nearest.ts";
import { arffOf, examplesOf, featureTable } from "../../support/feature-tables.ts";
import { scratchFolders } from "../../support/scratch.ts";
import { clouds, matrixOf, setOf } from "../../support/training-sets.ts";
import { WEKA_FILTERS, WEKA_JAR, wekaRanking } from "../../support/weka-filters.ts";

const core = createCore();
const scratch = scratchFolders();
const use = { labelColumn: "", columns: [], positive: [], mixBeams: false };
const settings = { learner: "forest", alm: "", select: "", smote: false, set: [{ name: "trees", value: 20 }] };
const here = { size: 1, run: (job) => testFold(job, { core, checkpoint() {} }) };
const tableOf = (columns) => ({
  columns: Object.entries(columns).map(([name, cells]) =>
    typeof cells[0] === "string" ? textColumn(name, cells) : numberColumn(name, Float64Array.from(cells)),
  ),
});

describe("labels", () => {
  const positiveOf = (cells, wanted = []) => labelClasses(tableOf({ label: cells }).columns[0], wanted).positive;

  test.each([
    [
      [0, 1, 2],
      ["1", "2"],
    ],
    [[-1, 1], ["1"]],
    [[1, 1, 2], ["2"]],
    [
      ["Pulsar", "pulsar ", "RRAT", "noise", "RFI", "unsure", "?"],
      ["Pulsar", "RRAT"],
    ],
    [["Non-Pulsar", "far"], ["far"]],
    [["junk", "frb", "frb"], ["frb"]],
    [
      ["a", "b", "b", "c"],
      ["a", "c"],
    ],
  ])("of %j, %j are positive", (cells, positive) => expect(positiveOf(cells)).toEqual(positive));

  test("a label that could be either is asked about", () => {
    expect(() => positiveOf(["pulsar", "noise", "maybe"])).toThrow('"maybe" positive or not');
    expect(positiveOf(["pulsar", "noise", "maybe"], ["MAYBE"])).toEqual(["maybe"]);
  });

  test("one class is refused", () =>
    expect(() => labelledTable(tableOf({ x: [1, 2], label: [0, 0] }), use)).toThrow(
      'column "label" holds only one class, "0"',
    ));
});

test.each([
  ["2", "pulsar pulsar pulsar pulsar pulsar"],
  ["4*", "pulsar pulsar pulsar very-bright-pulsar rrat"],
  ["4", "near mid mid far far"],
  ["7", "near-weak mid-strong mid-weak far-strong far-weak"],
  ["8", "near-weak mid-strong mid-weak far-strong rrat"],
])("ALM scheme %s", (scheme, expected) => {
  const label = ["pulsar", "pulsar", "pulsar", "very bright pulsar", "rrat", "noise"];
  const table = tableOf({ SNRPeakDM: [99.9, 100, 174.9, 175, 500, 500], AvgSNR: [8, 8.01, 5, 30, 6, 30], label });
  const { labels, classes } = applyAlm(labelledTable(table, use), scheme);
  expect([...labels].map((k) => classes[k]).join(" ")).toBe(`${expected} non-pulsar`);
});

describe("filters", () => {
  test.skipIf(!existsSync(WEKA_JAR)).each(Object.keys(WEKA_FILTERS))("%s gives Weka's merits", (filter) => {
    const table = featureTable(1500, 6, 4);
    // Rounded, so that values tie.
    table.columns[1].numbers = table.columns[1].numbers.map(Math.round);
    const path = join(scratch(), "table.arff");
    writeFileSync(path, arffOf(table));
    const merits = (ranking, form) => Object.fromEntries(ranking.map(({ name, merit }) => [name, form(merit)]));
    expect(merits(rankFeatures(core, examplesOf(table), filter), Number)).toEqual(
      merits(wekaRanking(filter, path), (merit) => expect.closeTo(merit, 3)),
    );
  });

  test("merits of a perfect, a partial and a constant feature", () => {
    const label = Array.from({ length: 400 }, (_, row) => row % 2);
    const examples = examplesOf(
      tableOf({ flat: label.map(() => 3), half: label.map((_, row) => Number(row % 4 === 1)), same: label, label }),
    );
    const merits = (filter) =>
      rankFeatures(core, examples, filter)
        .map(({ name, merit }) => `${name} ${merit.toFixed(3)}`)
        .join();
    expect(merits("infogain")).toBe("same 1.000,half 0.311,flat 0.000");
    expect(merits("gainratio")).toBe("same 1.000,half 0.384,flat 0.000");
    expect(merits("symmetrical")).toBe("same 1.000,half 0.344,flat 0.000");
    expect(merits("correlation")).toBe("same 1.000,half 0.577,flat 0.000");
    expect(merits("oner")).toBe("same 1.000,half 0.750,flat 0.500");
  });
});

describe("SMOTE", () => {
  test("neighbours agree with sorting all distances", () => {
    const { points } = clouds({ rows: 75, features: 5, classes: 2, seed: 1 });
    const expected = points.flatMap((point) => {
      const distances = points.map((other) => Math.hypot(...other.map((value, i) => value - point[i])));
      return [...points.keys()].sort((a, b) => distances[a] - distances[b]).slice(1, 6);
    });
    expect([...listNearest(core, matrixOf(points), 5)]).toEqual(expected);
  });

  test("doubles each rare class, with rows between its own neighbours", () => {
    // Class 1 is two distant clumps on a line, and class 2 lies between them.
    const xs = [...Array(50).fill(0), 1, 2, 3, 4, 5, 6, 101, 102, 103, 104, 105, 106, 50, 51];
    const labels = xs.map((x) => (x === 0 ? 0 : x === 50 || x === 51 ? 2 : 1));
    const larger = smote(
      core,
      setOf(
        xs.map((x) => [x, 2 * x]),
        labels,
        3,
      ),
      [false, true, true],
      1,
    );
    const added = [...larger.matrix.values.subarray(64, 78)];
    expect([...larger.labels]).toEqual([...labels, ...labels.slice(50)]);
    expect(added.filter((x, i) => !(i < 12 ? x % 100 > 1 && x % 100 < 6 : x > 50 && x < 51))).toEqual([]);
    expect([...larger.matrix.values.subarray(78 + 64)]).toEqual(added.map((x) => 2 * x));
  });
});

describe("cross-validation", () => {
  const random = createRandom(1);
  const count = (length, cell) => Array.from({ length }, (_, row) => cell(row));

  test("average precision takes equal scores as one step", () => {
    const { averagePrecision } = precisionRecall(Float32Array.of(0.9, 0.5, 0.5, 0.4, 0.1), (row) =>
      [0, 1, 4].includes(row),
    );
    expect(averagePrecision).toBeCloseTo((1 + 2 / 3 + 3 / 5) / 3, 12);
  });

  test("folds share the positives evenly, and too few are refused", () => {
    const table = labelledTable(tableOf({ x: count(100, random), label: count(100, (row) => Number(row < 10)) }), use);
    expect([...assignFolds(table, 5, 1).subarray(0, 10).toSorted()]).toEqual([0, 0, 1, 1, 2, 2, 3, 3, 4, 4]);
    expect(() => assignFolds(table, 11, 1)).toThrow("11 folds need as many positive rows, and there are 10");
  });

  test("a feature that only tells the beam is of no use, unless beams are mixed", async () => {
    const table = tableOf({
      beam: count(2000, (row) => `b${row % 40}`),
      x: count(2000, (row) => row % 40),
      label: count(2000, (row) => row % 2),
    });
    expect((await evaluate({ table, use, settings }, here)).f1).toBeLessThan(0.6);
    expect((await evaluate({ table, use: { ...use, mixBeams: true }, settings }, here)).f1).toBeGreaterThan(0.9);
  });

  test("selection and SMOTE find nothing in noise", async () => {
    const noise = Object.fromEntries(count(400, (i) => [`f${i}`, count(200, random)]));
    const table = tableOf({ ...noise, label: count(200, (row) => Number(row < 40)) });
    const result = await evaluate({ table, use, settings: { ...settings, select: "correlation", smote: true } }, here);
    expect(result.averagePrecision).toBeLessThan(0.33);
    expect(result.confusion.reduce((sum, rows) => sum + rows)).toBe(200);
  });
});

describe("the study", () => {
  test("never trains or tests on the fold that ranks", async () => {
    const table = featureTable(900, 6, 1);
    const request = { table, use, grid: { alm: [], select: ["none"], learner: ["forest"], smote: [false] } };
    async function trialsOf(study) {
      const trials = [];
      await runTrials(study, study.trials, here, (trial) => trials.push({ ...trial, fitS: 0 }));
      return trials;
    }
    const study = planStudy(core, request);
    const before = await trialsOf(study);
    for (const [row, fold] of study.folds.entries()) if (fold === 0) table.columns[0].numbers[row] *= -1;
    expect(await trialsOf(planStudy(core, request))).toEqual(before);
    expect(before.map(({ fold }) => fold)).toEqual([1, 2, 3, 4, 5]);
  });

  test("findings compare ALM with binary classifiers", () => {
    const trial = (alm, fitS, missed) => ({
      alm,
      select: "none",
      learner: "forest",
      fold: 1,
      recall: 1,
      f1: 1,
      fitS,
      missed,
    });
    const trials = [
      trial("2", 4, [1, 2, 3, 4]),
      trial("2", 4, [2, 3, 4]),
      trial("7", 1, [1, 3, 4]),
      trial("8", 3, [1, 2, 4]),
    ];
    expect(findings(trials).map(({ measured }) => measured)).toEqual([
      Number.NaN,
      Number.NaN,
      1,
      1,
      0.5,
      Number.NaN,
      expect.closeTo(2, 12),
    ]);
  });

  test("a stored journal of version 1 still opens, and a newer one is refused", async () => {
    const path = join(scratch(), "journal.jsonl");
    copyFileSync(resolve(import.meta.dirname, "../../stored/journal-1.jsonl"), path);
    const trial = (await openJournal(path, "abc")).find({
      alm: "7",
      select: "infogain",
      learner: "forest",
      smote: false,
      fold: 2,
    });
    expect([trial.recall, ...trial.missed]).toEqual([0.75, 3, 17, 40]);
    writeFileSync(path, '{"format":"pulsift-trials","version":2}\n');
    await expect(openJournal(path, "abc")).rejects.toThrow("version 2");
  });
});
