// Whether a few labels help: half of the beams get some, and the model is judged on the other half.
import { join } from "node:path";
import { openModel } from "../../../gateway/cli/learn/open-model.ts";
import { writeCsv } from "../../../gateway/formats/write-csv.ts";
import { precisionRecall, rates } from "../../../services/classification/metrics.ts";
import { predict } from "../../../services/classification/model.ts";
import { shuffle } from "../../../services/classification/shuffle.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { findColumn, textColumn } from "../../../services/domain/table.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { CLI } from "../../support/cli.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { labelledRun, runPulsift } from "../labelled-run.ts";
import { timeNode } from "../measure.ts";

const core = createCore();

function beamFolders(scratch, seed) {
  if (!lacksData("corpus")) return ["lband", "gbt350"].map((band) => dataPath("corpus", band));
  runPulsift("simulate", "--mix", "--count", 40, "--seed", seed, "--out", join(scratch, "beams"));
  return [join(scratch, "beams")];
}

export default async ({ report, scratch, seed }) => {
  const { file, labels, pulses, others } = await labelledRun(beamFolders(scratch, seed), join(scratch, "run"));
  const [isPulse, beams, random] = [new Set(pulses), findColumn(file, "beam").texts, createRandom(seed)];
  const isLabelled = new Map([...new Set(beams)].map((beam) => [beam, random() < 0.5]));
  const rows = [...shuffle(Uint32Array.from([...pulses, ...others]), random)];
  const [own, unseen] = [true, false].map((side) => rows.filter((row) => isLabelled.get(beams[row]) === side));
  const pick = (cells, some) => (cells.length > 0 ? some.map((row) => cells[row]) : []);
  const [table, labelFile, model] = ["own.csv", "labels.csv", "model.json"].map((name) => join(scratch, name));
  await writeCsv(table, {
    columns: file.columns.map(({ name, numbers, texts }) => ({
      name,
      numbers: Float64Array.from(pick(numbers, own)),
      texts: pick(texts, own),
    })),
  });

  function judge({ score }) {
    const count = (truth, verdict) =>
      unseen.filter((row) => isPulse.has(row) === truth && score[row] >= 0.5 === verdict).length;
    const { averagePrecision } = precisionRecall(Float32Array.from(pick(score, unseen)), (i) => isPulse.has(unseen[i]));
    return { ...rates(count(true, true), count(true, false), count(false, true)), averagePrecision };
  }
  const base = await predict(core, await openModel(), file);
  report("the default model", judge(base));
  const doubtful = own.toSorted((a, b) => Math.abs(base.score[a] - 0.5) - Math.abs(base.score[b] - 0.5));
  for (const [name, chosen, ...flags] of [
    ["20 least certain", doubtful.slice(0, 20), "--with-simulated"],
    ["20 at random", own.slice(0, 20), "--with-simulated"],
    ["20 least certain false ones", doubtful.filter((row) => !isPulse.has(row)).slice(0, 20), "--with-simulated"],
    ["200 least certain", doubtful.slice(0, 200), "--with-simulated"],
    ["200 least certain, alone in a forest", doubtful.slice(0, 200), "--learner", "forest"],
  ]) {
    await writeCsv(labelFile, {
      columns: [
        textColumn("id", pick(findColumn(file, "id").texts, chosen)),
        textColumn("label", pick(labels, chosen)),
      ],
    });
    const { cpuS } = timeNode([CLI, "train", table, "--labels", labelFile, ...flags, "--out", model, "--threads", 1]);
    report(name, { ...judge(await predict(core, await openModel(model), file)), cpuS });
  }
};
