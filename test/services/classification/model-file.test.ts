import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { RandomForestClassifier } from "ml-random-forest";
import { describe, expect, test } from "vitest";
import { defaultModel } from "../../../services/classification/chosen-model.ts";
import { LEARNER_NAMES } from "../../../services/classification/learners.ts";
import { exportForest } from "../../../services/classification/ml-random-forest/export-forest.ts";
import { predict } from "../../../services/classification/model.ts";
import { decodeModel, encodeModel } from "../../../services/classification/model-file.ts";
import { scoreCandidates } from "../../../services/classification/score-candidates.ts";
import { trainModel } from "../../../services/classification/train-model.ts";
import { linkTrees } from "../../../services/classification/trees/tree-node.ts";
import { createCandidates, FEATURES_VERSION } from "../../../services/domain/candidates.ts";
import { numberColumn } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { examplesOf, featureTable, rowsOf } from "../../support/feature-tables.ts";

const core = createCore();
const examples = examplesOf(featureTable(400, 6, 1));
const unseen = examplesOf(featureTable(300, 6, 2)).features;
const forest = await trainModel(core, examples, { settings: { trees: 9 } });
const bytesOf = (json) => Buffer.from(JSON.stringify(json));
const scores = async (model, table = unseen) => [...(await predict(core, model, table)).score];

test.each(LEARNER_NAMES)("a %s model scores the same from its file", async (learner) => {
  const model = await trainModel(core, examples, { learner });
  expect(await scores(await decodeModel(encodeModel(model)))).toEqual(await scores(model));
});

test("the default model passes the checks that its quick loading skips", async () => {
  const checked = await decodeModel(readFileSync(resolve(import.meta.dirname, "../../../dist/default-model.json")));
  expect(checked.features).toEqual(defaultModel().features);
});

test("a stored model of version 1 still opens, and scores as it did", async () => {
  const model = await decodeModel(readFileSync(resolve(import.meta.dirname, "../../stored/model-1.json")));
  const columns = [numberColumn("y", Float64Array.of(0, 0, 9)), numberColumn("X", Float64Array.of(1, 7, Number.NaN))];
  expect(await scores(model, { columns })).toEqual([0, 0.75, 1]);
});

test.each([
  ["version 2, and this pulsift reads version 1", (file) => ({ ...file, version: 2 })],
  ["not a pulsift model", () => [1]],
  ["features: missing", (file) => ({ ...file, features: undefined })],
  ["fill: expected", (file) => ({ ...file, fill: [1] })],
  ["positive: expected", (file) => ({ ...file, positive: ["0", "1"] })],
  ['learner: "constructor" is not one of', (file) => ({ ...file, learner: "constructor" })],
  ["parameters.leaves: expected", (file) => ({ ...file, classes: ["0", "1", "2"] })],
  [
    "parameters.cuts: damaged, as it does not match its checksum",
    (file) => JSON.parse(JSON.stringify(file).replace(/("cuts":.*?"base64":")..../, "$1AAAA")),
  ],
])("a damaged model is refused: %s", async (message, damage) => {
  const error = await decodeModel(bytesOf(damage(JSON.parse(encodeModel(forest)))), "m.json").catch((error) => error);
  expect(error.message).toMatch(/^m\.json: /);
  expect(error.message).toContain(message);
});

test("a model that is cut short is refused", () =>
  expect(decodeModel(encodeModel(forest).subarray(0, 900))).rejects.toThrow("cut short"));

test("columns are found by name, and a missing value is the training median", async () => {
  expect(await scores(forest, { columns: unseen.columns.toReversed() })).toEqual(await scores(forest));
  await expect(scores(forest, { columns: unseen.columns.slice(1) })).rejects.toThrow('no column "f0"');
  const withFirst = (value) => ({
    columns: unseen.columns.with(0, numberColumn("f0", new Float64Array(300).fill(value))),
  });
  expect(await scores(forest, withFirst(Number.NaN))).toEqual(
    await scores(forest, withFirst(examples.features.columns[0].numbers.toSorted()[200])),
  );
  expect(await scores(forest, withFirst(Infinity))).toEqual(await scores(forest, withFirst(100)));
});

test("candidates get the likeliest reason, from a model of their own kind of features", async () => {
  const features = (values) => ({ columns: [numberColumn("x", Float64Array.from(values))] });
  const labels = Uint32Array.from({ length: 400 }, (_, row) => row % 4);
  const classes = ["noise", "interference", "other", "burst"];
  const model = await trainModel(
    core,
    { features: features(labels), labels, classes, positive: ["burst"] },
    { kind: "pulses", featuresVersion: FEATURES_VERSION },
  );
  const candidates = createCandidates("b", {
    id: [..."abcd"],
    features: features([0, 1, 2, 3]),
    featuresVersion: FEATURES_VERSION,
  });
  expect(await scoreCandidates(core, candidates, model)).toMatchObject({
    accepted: [false, false, false, true],
    reason: ["noise", "interference", "low_score", "pulse"],
  });
  await expect(scoreCandidates(core, candidates, { ...model, featuresVersion: 99 })).rejects.toThrow(
    "version 99 of the features",
  );
  await expect(scoreCandidates(core, candidates, { ...model, kind: "other" })).rejects.toThrow('"other" features');
});

describe("ml-random-forest", () => {
  const unnamed = { columns: unseen.columns.map((column, i) => ({ ...column, name: `column_${i + 1}` })) };
  const theirVotes = (library) => library.predictionValues(rowsOf(unseen)).to2DArray();
  const ourCounts = async (saved, trees) =>
    (await scores(await decodeModel(bytesOf(saved)), unnamed)).map((score) => Math.round(score * trees));
  const counted = (votes) => votes.map((row) => row.filter(Boolean).length);

  test("its forest casts the same votes here", async () => {
    const library = new RandomForestClassifier({ nEstimators: 7, seed: 1, noOOB: true, maxFeatures: 5 });
    library.train(rowsOf(examples.features), [...examples.labels]);
    expect(new Set(counted(theirVotes(library))).size).toBeGreaterThan(2);
    expect(await ourCounts(library, 7)).toEqual(counted(theirVotes(library)));
  });

  test("each of our trees casts the same vote there, and back here", async () => {
    const vote = (node, row) =>
      node.left
        ? vote(Math.fround(row[node.feature]) <= node.threshold ? node.left : node.right, row)
        : Number(node.values[1] > node.values[0]);
    const votes = rowsOf(unseen).map((row) => linkTrees(forest.parameters, 2).map((root) => vote(root, row)));
    expect(theirVotes(RandomForestClassifier.load(JSON.parse(bytesOf(exportForest(forest)))))).toEqual(votes);
    expect(await ourCounts(exportForest(forest), 9)).toEqual(counted(votes));
  });

  test("a damaged or a regression forest is refused", async () => {
    const saved = exportForest(forest);
    saved.baseModel.estimators[3].root.splitColumn = 6;
    await expect(decodeModel(bytesOf(saved))).rejects.toThrow("estimators[3]");
    await expect(decodeModel(bytesOf({ ...saved, name: "RFRegression" }))).rejects.toThrow("only an RFClassifier");
  });
});
