// The default forest against the fastest peers, boosting at the default model's size, and loading a model.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { RandomForestClassifier } from "ml-random-forest";
import { readTable } from "../../../gateway/formats/table/read-table.ts";
import { pickRows } from "../../../services/classification/examples.ts";
import { predict } from "../../../services/classification/model.ts";
import { decodeModel, decodeOwnModel } from "../../../services/classification/model-file.ts";
import { trainModel } from "../../../services/classification/train-model.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { CLI } from "../../support/cli.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { examplesOf, featureTable, rowsOf } from "../../support/feature-tables.ts";
import { medianRun, runPeer, timeHere, timeNode } from "../measure.ts";

const core = createCore();

async function scoringRate(model, table) {
  const { cpuS, result } = await medianRun(5, "cpuS", () => timeHere(() => predict(core, model, table)));
  return result.score.length / cpuS;
}

async function againstPeers(report, name, path, seed) {
  const peers = JSON.parse(runPeer("baselines.py", ["forest", path]));
  for (const [peer, figures] of Object.entries(peers)) report(`${peer} on ${name}`, figures);
  const evaluate = () => JSON.parse(timeNode([CLI, "evaluate", path, "--json", "--threads", 1, "--seed", seed]).stdout);
  const { f1, average_precision, fit_s } = await medianRun(3, "fit_s", evaluate);
  const examples = examplesOf(await readTable(path));
  const rows = examples.labels.length;
  // As the peers do: the table ten times over.
  const many = pickRows(
    examples.features,
    new Uint32Array(10 * rows).map((_, row) => row % rows),
  );
  const rows_per_s = await scoringRate(await trainModel(core, examples, { seed }), many);
  const fitRatio = Math.min(...Object.values(peers).map((peer) => peer.fit_s)) / fit_s;
  const scoreRatio = rows_per_s / Math.max(...Object.values(peers).map((peer) => peer.rows_per_s));
  report(
    `forest's accuracy on ${name}`,
    { f1, average_precision },
    name === "HTRU2" ? f1 >= 0.88 && average_precision >= 0.92 : undefined,
  );
  report(`forest's speed on ${name}`, { fit_s, fitRatio, rows_per_s, scoreRatio }, fitRatio >= 2 && scoreRatio >= 2);
  return examples;
}

// It is so slow that it gets a tenth of the trees and few rows.
async function againstLibrary(report, examples, seed) {
  const rows = new Uint32Array(2000).map((_, i) => Math.floor((i * examples.labels.length) / 2000));
  const few = {
    ...examples,
    features: pickRows(examples.features, rows),
    labels: rows.map((row) => examples.labels[row]),
  };
  const points = rowsOf(few.features);
  const theirs = await timeHere(() =>
    new RandomForestClassifier({ nEstimators: 10, noOOB: true }).train(points, [...few.labels]),
  );
  const ours = await medianRun(5, "cpuS", () =>
    timeHere(() => trainModel(core, few, { settings: { trees: 10 }, seed })),
  );
  report("10 trees on 2,000 rows", { mlRandomForestS: theirs.cpuS, fitS: ours.cpuS, ratio: theirs.cpuS / ours.cpuS });
}

async function alone(report, learner, rows, features, seed) {
  const examples = examplesOf(featureTable(rows, features, seed));
  const { cpuS, result: model } = await timeHere(() => trainModel(core, examples, { learner, seed }));
  const unseen = examplesOf(featureTable(50_000, features, seed + 1));
  const found = (await predict(core, model, unseen.features)).score.map((score) => score >= 0.5);
  const f1 =
    (2 * found.filter((one, row) => one && unseen.labels[row]).length) /
    (found.filter(Boolean).length + unseen.labels.filter(Boolean).length);
  const figures = { fitS: cpuS, rowsPerS: await scoringRate(model, unseen.features), f1 };
  report(`${learner} on ${rows} rows by ${features}`, {
    ...figures,
    processPeakMb: process.resourceUsage().maxRSS / 1024,
  });
}

export default async ({ report, scratch, seed }) => {
  const generated = join(scratch, "table.csv");
  writeFileSync(generated, rowsOf(featureTable(18_000, 8, seed)).join("\n"));
  const [name, path] = lacksData("htru2")
    ? ["a generated table", generated]
    : ["HTRU2", dataPath("htru2", "htru2.csv")];
  await againstLibrary(report, await againstPeers(report, name, path, seed), seed);
  for (const rows of [10_000, 100_000, 1_000_000]) await alone(report, "forest", rows, 22, seed);
  for (const rows of [30_000, 300_000]) await alone(report, "boost", rows, 70, seed);

  const file = readFileSync(resolve(import.meta.dirname, "../../../dist/default-model.json"));
  for (const decode of [decodeOwnModel, decodeModel]) {
    const { wallS } = await medianRun(5, "wallS", () => timeHere(() => decode(file)));
    report(`${decode.name} on the default model, warm`, { kB: file.length / 1000, ms: wallS * 1000 });
  }
};
