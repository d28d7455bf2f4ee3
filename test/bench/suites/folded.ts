import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readFolded } from "../../../gateway/formats/folded/read-folded.ts";
import { readTable } from "../../../gateway/formats/table/read-table.ts";
import { writeCsv } from "../../../gateway/formats/write-csv.ts";
import { createClient } from "../../../gateway/library/index.ts";
import { mean } from "../../../services/domain/moments.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { numberColumn, rowCount } from "../../../services/domain/table.ts";
import { CLI } from "../../support/cli.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { correlation, makePfd, makePhcx } from "../../support/folded-files.ts";
import { madeUpTable, rowsOf, splitPulsars } from "../../support/folded-tables.ts";
import { medianRun, runPeer, timeHere, timeNode } from "../measure.ts";

const METHODS = ["ranked", "paper"];
const PUBLISHED = { precision: 0.946, recall: 0.905, f1: 0.881 };
const REAL_FOLDS = [
  "M28A_bary_PSR_1824-2452A.pfd",
  "Ter5_080912_DM242.30_PSR_1748-2446A.pfd",
  "Ter5_080912_bary_DM238.30_ACCEL_Cand_2.pfd",
];

/** A table of HTRU2's size and share of pulsars. */
async function standIn(path, seed) {
  const isPulsar = (row) => row % 11 === 0;
  const label = Float64Array.from({ length: 17_898 }, (_, row) => Number(isPulsar(row)));
  await writeCsv(path, {
    columns: [...madeUpTable(seed, label.length, isPulsar).columns, numberColumn("class", label)],
  });
  return path;
}

async function againstPeer(report, client, path, { known, pool }, name) {
  await client.cluster({ known: rowsOf(known, [0, 1]), pool: rowsOf(pool, [0, 1]), settings: { trustColumns: true } });
  for (const method of METHODS) {
    const run = () => timeHere(() => client.cluster({ known, pool, settings: { method } }));
    // The first call also pays for V8's compilers, as the peer pays for its imports before its clock starts.
    const first = await run();
    const { cpuS } = await medianRun(7, "cpuS", run);
    const peer = await medianRun(3, "cpu_seconds", () =>
      JSON.parse(runPeer("phcal.py", [path, "--fixed", "--mode", method])),
    );
    const ratio = peer.cpu_seconds / cpuS;
    report(
      `${method}, ${name}, one thread`,
      { cpuS, firstCallCpuS: first.cpuS, numpyCpuS: peer.cpu_seconds, ratio },
      ratio >= 5,
    );
  }
}

async function accuracy(report, client, { columns }) {
  async function means(method, known) {
    const { draws } = await client.runProtocol({ table: { columns }, known, settings: { method } });
    return Object.fromEntries(
      Object.keys(draws[0]).map((key) => [key, mean(Float64Array.from(draws, (draw) => draw[key]))]),
    );
  }
  const paper = await means("paper", 1600);
  const isAsPublished = Object.entries(PUBLISHED).every(([key, value]) => Math.abs(paper[key] - value) <= 0.015);
  report("paper, HTRU2, 1600 known, 20 draws", paper, isAsPublished && paper.found >= 31);
  for (const [known, leastPrecision] of [
    [1600, 0.53],
    [820, 0.86],
    [100, 0.89],
    [20, 0.89],
  ]) {
    const { found, falseAlarms, foundInTop200, averagePrecision } = await means("ranked", known);
    const met = averagePrecision >= leastPrecision && (known < 1600 || (falseAlarms <= 200 && foundInTop200 >= 30.5));
    report(`ranked, HTRU2, ${known} known, 20 draws`, { found, falseAlarms, foundInTop200, averagePrecision }, met);
  }
}

async function growth(report, scratch, seed, { known, pool }) {
  const random = createRandom(seed);
  const [knownCsv, poolCsv] = [join(scratch, "known.csv"), join(scratch, "pool.csv")];
  await writeCsv(knownCsv, known);
  const microsPerRow = {};
  for (const rows of [10_000, 100_000, 1_000_000]) {
    const drawn = rowsOf(
      pool,
      Uint32Array.from({ length: rows }, () => random() * rowCount(pool)),
    );
    const jitter = ({ name, numbers }) => ({
      name,
      numbers: Float32Array.from(numbers, (value) => value * (0.995 + 0.01 * random())),
    });
    await writeCsv(poolCsv, { columns: drawn.columns.map(jitter) });
    const command = [CLI, "cluster", poolCsv, "--known", knownCsv, "--out", join(scratch, "ranked")];
    for (const method of METHODS) {
      const { stdout, ...usage } = timeNode([...command, "--method", method, "--threads", 1, "--no-report"]);
      const [before, now] = [microsPerRow[method], (1e6 * usage.cpuS) / rows];
      microsPerRow[method] = now;
      report(
        `cluster --method ${method}, ${rows} rows, one thread`,
        { ...usage, microsPerRow: now },
        before && now <= 1.25 * before,
      );
    }
    const { stdout, ...usage } = timeNode(command);
    report(`cluster, ${rows} rows, all threads, with plots and report`, usage);
  }
}

async function folds(report, scratch, seed) {
  const formats = {
    pfd: makePfd({ seed, parts: 16, subbands: 16, bins: 64 }),
    "phcx.gz": gzipSync(makePhcx({ curve: new Array(1196).fill(3) })),
  };
  for (const [ending, content] of Object.entries(formats)) {
    for (const count of [1, 200, 2000]) {
      const folder = join(scratch, `${ending}${count}`);
      mkdirSync(folder);
      for (let i = 0; i < count; i++) writeFileSync(join(folder, `${i}.${ending}`), content);
      const { stdout, ...usage } = timeNode([
        CLI,
        "features",
        folder,
        "--out",
        join(scratch, "features.csv"),
        "--threads",
        1,
      ]);
      report(`features, ${count} .${ending} of ${content.length >> 10} kB`, usage);
    }
  }
  if (lacksData("folded")) return;
  for (const name of REAL_FOLDS) {
    const [ours, theirs] = await Promise.all(
      [name, `${name}.bestprof`].map((it) => readFolded(dataPath("folded", it))),
    );
    const r = correlation(ours.profile, theirs.profile);
    report(`${name} against its .bestprof`, { correlation: r.toFixed(6) }, r >= 0.99);
  }
}

export default async ({ report, scratch, seed }) => {
  const isReal = !lacksData("htru2");
  const path = isReal ? dataPath("htru2", "htru2.csv") : await standIn(join(scratch, "stand-in.csv"), seed);
  const table = await readTable(path);
  const split = splitPulsars(table, (i) => i % 42 !== 41);
  const client = createClient({ threads: 0 });
  await againstPeer(report, client, path, split, isReal ? "HTRU2" : "made-up candidates");
  if (isReal) await accuracy(report, client, table);
  await client.close();
  await growth(report, scratch, seed, split);
  await folds(report, scratch, seed);
};
