import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeCsv } from "../../gateway/formats/write-csv.ts";
import { createClient } from "../../gateway/library/index.ts";
import { numberColumn, textColumn } from "../../services/domain/table.ts";
import { pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { makeBestprof, makePfd, makePhcx } from "../support/folded-files.ts";
import { madeUpTable } from "../support/folded-tables.ts";
import { scratchFolders } from "../support/scratch.ts";
import { startPulsift } from "../support/server.ts";

const newFolder = scratchFolders();
const isHidden = (row) => row % 100 === 7;
const [known, pool] = [madeUpTable(1, 100, () => true), madeUpTable(2, 900, isHidden)];
const tables = newFolder();
const [knownCsv, poolCsv] = [join(tables, "known.csv"), join(tables, "pool.csv")];

function folderOf(files) {
  const folder = newFolder();
  mkdirSync(join(folder, "sub"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

function cluster(table, ...flags) {
  const out = newFolder();
  const result = pulsift(["cluster", table, "--known", knownCsv, "--out", out, ...flags]);
  return { ...result, out, text: () => readFileSync(join(out, "candidates.csv"), "utf8") };
}

beforeAll(async () => {
  const names = Array.from({ length: 900 }, (_, row) => `=cand${row}`);
  await writeCsv(knownCsv, known);
  await writeCsv(poolCsv, { columns: [textColumn("name", names), ...pool.columns] });
});

test("features writes a row for each candidate, and names the files that it cannot read", () => {
  const folder = folderOf({
    "a.pfd": makePfd(),
    "a.pfd.bestprof": makeBestprof(),
    "cut.pfd": makePfd().subarray(0, 999),
    "notes.txt": "",
    "sub/b.pfd.bestprof": makeBestprof(),
    "sub/c.phcx": makePhcx(),
  });
  const out = join(newFolder(), "features.csv");
  const { status, stderr } = pulsift(["features", folder, "--out", out]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/cut\.pfd: it ends after 999 bytes/);
  expect(stderr).toMatch(/Skipped .*notes\.txt/);
  expect(readRows(out).map((row) => [row.file, row.dm, row.dm_curve, row.dm_mean === ""])).toEqual([
    [join(folder, "a.pfd"), "60", "chi2", false],
    [join(folder, "sub/b.pfd.bestprof"), "56.77", "none", true],
    [join(folder, "sub/c.phcx"), "1", "htru2", false],
  ]);
});

test("cluster writes the ranking, the clusters and the plots", () => {
  const { status, out } = cluster(poolCsv, "--top", 5, "--unit", 300);
  expect(status).toBe(0);
  const rows = readRows(join(out, "candidates.csv"));
  expect(Object.keys(rows[0]).slice(0, 6)).toEqual(["row", "score", "accepted", "outlier", "name", "profile_mean"]);
  expect(rows.map(({ accepted }) => accepted).lastIndexOf("true")).toBe(4);
  for (const { row, name } of rows.slice(0, 5)) expect([isHidden(row), name]).toEqual([true, `'=cand${row}`]);
  const clusters = readRows(join(out, "clusters.csv"));
  expect(clusters.reduce((sum, { size }) => sum + Number(size), 0)).toBe(3 * (100 + 600));
  expect(readdirSync(out)).toEqual(expect.arrayContaining(["clusters.png", "decision-graph.png"]));
});

test("cluster takes folders of folded files", () => {
  const folds = (count, heightOf) =>
    folderOf(
      Object.fromEntries(
        [...new Array(count).keys()].map((i) => [
          `${i}.pfd`,
          makePfd({ seed: count + i, height: heightOf(i), parts: 3 }),
        ]),
      ),
    );
  const [pulsars, night] = [folds(12, (i) => 2 + i / 4), folds(60, (i) => (i === 33 ? 3 : 0))];
  const out = join(night, "ranked");
  expect(pulsift(["cluster", night, "--known", pulsars, "--out", out, "--no-report"]).status).toBe(0);
  expect(readRows(join(out, "candidates.csv"))[0].file).toBe(join(night, "33.pfd"));
});

test("cluster names the line of a bad cell, and replaces no input", () => {
  const lines = readFileSync(poolCsv, "utf8").split("\n");
  const folder = folderOf({ "candidates.csv": lines.with(3, lines[3].replace(/[^,]*$/, "")).join("\n") });
  const table = join(folder, "candidates.csv");
  expect(cluster(table)).toMatchObject({ status: 1, stderr: expect.stringContaining(":4: dm_kurtosis is missing") });
  expect(pulsift(["cluster", table, "--known", knownCsv, "--out", folder]).stderr).toContain("would replace it");
  expect(cluster(poolCsv, "--neighbours", 0).status).toBe(2);
});

test("the ranking does not depend on the threads", async () => {
  const large = join(tables, "large.csv");
  await writeCsv(large, madeUpTable(3, 15_000, isHidden));
  const [one, two] = [1, 2].map((threads) =>
    cluster(large, "--method", "paper", "--max-iterations", 5, "--no-report", "--threads", threads),
  );
  expect(two.text() === one.text()).toBe(true);
});

describe("a server", () => {
  let server = null;
  beforeAll(async () => {
    server = await startPulsift(["--threads", 1]);
  });
  afterAll(() => server.stop());

  const post = async (method, body) => {
    const headers = { "content-type": "application/json" };
    const url = `${server.url}/pulsift.v1.PipelineService/${method}`;
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  const asJson = ({ columns }) => ({
    columns: columns.map(({ name, numbers }) => ({ name, numbers: { values: [...numbers] } })),
  });

  test("ranks for the command as it does itself", () => {
    const flags = ["--no-report", "--unit", 200];
    expect(cluster(poolCsv, ...flags, "--server", server.grpc).text()).toBe(cluster(poolCsv, ...flags).text());
  });

  test("gives the library's results over gRPC and HTTP", async () => {
    const files = [
      { name: "a.pfd", content: makePfd() },
      { name: "b.phcx", content: Buffer.from("<phcf>") },
    ];
    const [here, there] = await Promise.all(
      [{ threads: 0 }, { server: server.grpc }].map(async (options) => {
        const client = createClient(options);
        const results = {
          ranking: await client.cluster({ known, pool, detailBlock: 0 }),
          rows: await client.describeFoldedFiles({ files }),
        };
        await client.close();
        return results;
      }),
    );
    expect(there).toEqual(here);
    expect(here.rows.refused).toEqual([expect.stringMatching(/^b\.phcx:/)]);
    expect((await post("Cluster", { known: asJson(known), pool: asJson(pool) })).score.values).toEqual([
      ...here.ranking.score,
    ]);
    const sent = files.map(({ name, content }) => ({ name, content: content.toString("base64") }));
    expect((await post("DescribeFoldedFiles", { files: sent })).features.columns[2].numbers.values).toEqual([60]);
  });
});

test("classify takes a folder, and scores only the DM curves that the model has learnt", async () => {
  const work = newFolder();
  const [labelled, model, out] = ["labelled.csv", "model.json", "out.csv"].map((name) => join(work, name));
  const classify = (input) => pulsift(["classify", input, "--model", model, "--out", out]);
  const mixed = folderOf({ "a.pfd": makePfd(), "b.phcx": makePhcx() });
  const label = numberColumn(
    "label",
    Float64Array.from({ length: 900 }, (_, row) => Number(isHidden(row))),
  );
  const scored = () => readRows(out).map(({ score }) => score !== "");

  // As HTRU2 comes: no header, and no word of its DM curves.
  await writeCsv(labelled, { columns: [...pool.columns, label] });
  writeFileSync(labelled, readFileSync(labelled, "utf8").replace(/.*\n/, ""));
  pulsift(["train", labelled, "--out", model]);
  expect(classify(mixed)).toMatchObject({ status: 1, stderr: expect.stringContaining("kind htru2, not chi2") });
  expect(scored()).toEqual([false, true]);
  expect(classify(join(mixed, "b.phcx")).status).toBe(0);

  await writeCsv(labelled, { columns: [...pool.columns, textColumn("dm_curve", new Array(900).fill("chi2")), label] });
  pulsift(["train", labelled, "--out", model]);
  expect([classify(mixed).status, ...scored()]).toEqual([1, true, false]);
  expect(classify(poolCsv)).toMatchObject({ status: 1, stderr: expect.stringContaining("kind chi2, not htru2") });
});

test("protocol prints the paper's figures and those of the hidden pulsars", async () => {
  const table = join(newFolder(), "labelled.csv");
  const label = numberColumn(
    "class",
    Float64Array.from({ length: 1000 }, (_, row) => Number(row % 10 === 0)),
  );
  await writeCsv(table, { columns: [...madeUpTable(5, 1000, (row) => row % 10 === 0).columns, label] });
  const { ranked, paper, ...sizes } = JSON.parse(
    pulsift(["protocol", table, "--known", 80, "--draws", 2, "--json"]).stdout,
  );
  expect(sizes).toEqual({ known: 80, hidden: 20, pool: 920 });
  expect([ranked.found_in_top_200, ranked.draws.length]).toEqual([20, 2]);
  expect(ranked.average_precision).toBeGreaterThan(0.9);
  // Known pulsars select their own clusters, which flatters the paper's recall.
  expect(paper.recall).toBeGreaterThan(paper.found / 20);
});
