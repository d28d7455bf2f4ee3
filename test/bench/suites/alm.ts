// The D-RAPID paper's claims on ALM and information gain, on a simulated table of its size with its 22 features.
import { join } from "node:path";
import { writeCsv } from "../../../gateway/formats/write-csv.ts";
import { pickRows } from "../../../services/classification/examples.ts";
import { shuffle } from "../../../services/classification/shuffle.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { findColumn, textColumn } from "../../../services/domain/table.ts";
import { readRows } from "../../support/csv.ts";
import { labelledRun, runPulsift } from "../labelled-run.ts";

const [POSITIVES, NEGATIVES] = [5000, 100_000];
// As in the paper, the positives come from beams with sources, and most negatives from other beams.
const SEARCH = "--duration-s 15 --high-dm 350";
const SKIES = {
  sources: "--count 95 --pulsars 4 --rrats 3 --bursts 4 --interferers 10",
  others: "--count 135 --pulsars 0 --interferers 250",
};
// The paper's forest is unpruned. Ten trees show its time as well as a hundred.
const UNPRUNED = "trees=10,sample=1,leaves=1000000,minLeaf=1,bins=65536";

async function simulateTable(report, scratch, seed) {
  const path = join(scratch, "table.csv");
  const folders = Object.entries(SKIES).map(([name, sky], i) => {
    runPulsift(
      "simulate",
      ...`${SEARCH} ${sky}`.split(" "),
      "--name",
      name,
      "--seed",
      seed + i,
      "--out",
      join(scratch, name),
    );
    return join(scratch, name);
  });
  const { file, labels, pulses, others } = await labelledRun(folders, join(scratch, "run"));
  const some = (rows, count) => shuffle(Uint32Array.from(rows), createRandom(seed)).subarray(0, count);
  const [positives, negatives] = [some(pulses, POSITIVES), some(others, NEGATIVES)];
  const rows = Uint32Array.from([...positives, ...negatives]).sort();
  const first = file.columns.indexOf(findColumn(file, "start_dm"));
  const { columns } = pickRows({ columns: file.columns.slice(first, first + 22) }, rows);
  const texts = (name, cells) =>
    textColumn(
      name,
      Array.from(rows, (row) => cells[row]),
    );
  await writeCsv(path, {
    columns: [texts("beam", findColumn(file, "beam").texts), ...columns, texts("label", labels)],
  });
  report("table", { positives: positives.length, negatives: negatives.length });
  return path;
}

export default async ({ report, scratch, seed }) => {
  const [table, out] = [await simulateTable(report, scratch, seed), join(scratch, "study")];
  // The paper deals rows to folds whatever their beam.
  const common = [table, "--seed", seed, "--threads", 1];
  runPulsift(
    "experiment",
    ...common,
    "--mix-beams",
    "--learner",
    "forest",
    "--select",
    "none,infogain",
    "--no-smote",
    "--out",
    out,
  );
  for (const { alm, select, recall, f1, fit_s } of readRows(join(out, "classifiers.csv")))
    report(`forest, scheme ${alm}, selection ${select}`, { recall, f1, fit_s });
  for (const { finding, paper, measured } of readRows(join(out, "findings.csv"))) report(finding, { paper, measured });

  function evaluate(label, ...args) {
    const { recall, f1, fit_s } = JSON.parse(runPulsift("evaluate", ...common, "--json", ...args));
    report(label, { recall, f1, fit_s });
  }
  evaluate("forest, scheme 8, information gain, beams kept whole", "--alm", 8, "--select", "infogain");
  evaluate("boost, scheme 2", "--mix-beams", "--alm", 2, "--learner", "boost");
  for (const args of [
    ["--alm", 2],
    ["--alm", 8],
    ["--alm", 8, "--select", "infogain"],
  ])
    evaluate(`10 unpruned trees, ${args.join(" ")}`, "--mix-beams", "--set", UNPRUNED, ...args);
};
