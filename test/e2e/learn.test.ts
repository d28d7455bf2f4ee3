import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { writeCsv } from "../../gateway/formats/write-csv.ts";
import { createClient } from "../../gateway/library/index.ts";
import { pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { arffOf, featureTable } from "../support/feature-tables.ts";
import { scratchFolders } from "../support/scratch.ts";
import { startPulsift } from "../support/server.ts";

const folder = scratchFolders()();
const at = (name) => join(folder, name);
const table = featureTable(1200, 6, 1);
const attempt = (line) => pulsift(line.split(" "), { cwd: folder });

function run(line) {
  const result = attempt(line);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

beforeAll(async () => {
  await writeCsv(at("t.csv"), table);
  run("train t.csv --out m.json");
});

test("train, look at and apply a model, and keep the true class", () => {
  expect(run("model m.json").stdout).toMatch(/importance\nf0 +0\.[4-9]/);
  writeFileSync(at("t.arff"), arffOf(table).replace("@attribute label", "@attribute class"));
  run("classify t.arff --model m.json --out scored.csv");
  const rows = readRows(at("scored.csv"));
  expect(Object.keys(rows[0]).slice(-3)).toEqual(["label", "score", "class"]);
  expect(rows.filter((row) => row.class !== row.label || row.score >= 0.5 !== (row.class === "1")).length).toBeLessThan(
    30,
  );
});

test("a forest exported to ml-random-forest is read back, with its columns by place", () => {
  run("model m.json --export theirs.json");
  expect(run("classify t.csv --model theirs.json --out voted.csv").stderr).toContain(
    "in this order: f0, f1, f2, f3, f4, f5.",
  );
  expect(readRows(at("voted.csv")).filter((row) => row.class !== row.label).length).toBeLessThan(30);
});

test("the command, the library, gRPC and HTTP give the same", async () => {
  const server = await startPulsift(["--threads", 1]);
  const printed = JSON.parse(run("evaluate t.csv --json --plot curve.svg").stdout);
  expect(printed.f1).toBeGreaterThan(0.65);
  expect(readFileSync(at("curve.svg"), "utf8")).toContain("Precision");
  try {
    for (const options of [{ threads: 0 }, { server: server.grpc }]) {
      const client = createClient(options);
      const { train, classify, evaluate, experiment, rankFeatures, describeModel } = client.classification;
      const { model: file } = await train({ table });
      expect(Buffer.from(file).toString()).toBe(readFileSync(at("m.json"), "utf8"));
      expect((await classify({ table, model: { file } })).class).toHaveLength(1200);
      expect((await describeModel({ model: { file } })).importances[0].name).toBe("f0");
      expect(await evaluate({ table })).toMatchObject({ f1: printed.f1, averagePrecision: printed.average_precision });
      expect((await rankFeatures({ table, settings: { select: "infogain" } })).ranking[0].name).toBe("f0");
      expect((await experiment({ table, grid: { learner: ["j48"], select: ["oner"] } })).trials).toHaveLength(10);
      await expect(train({ table, settings: { alm: "7" } })).rejects.toMatchObject({ code: "invalid_argument" });
      await client.close();
    }
    const columns = table.columns.map(({ name, numbers }) => ({ name, numbers: { values: [...numbers] } }));
    const request = {
      method: "POST",
      body: JSON.stringify({ table: { columns } }),
      headers: { "content-type": "application/json" },
    };
    expect((await (await fetch(`${server.url}/pulsift.v1.ClassificationService/Evaluate`, request)).json()).f1).toBe(
      printed.f1,
    );
  } finally {
    await server.stop();
  }
});

test.each([
  ["a,b,label\n1,2,0\n3,x,1\n4,5,1\n", "train bad.csv --out no", 1, 'bad.csv:3: expected a number in column "b"'],
  ["a,label\n1,0\n2,0\n", "train bad.csv --out no", 1, 'bad.csv: column "label" holds only one class'],
  ["a,label\n1,0\n2,1\n", "evaluate bad.csv", 1, "bad.csv: folds: too few rows"],
  ["f0,f1\n1,2\n", "classify bad.csv --model m.json --out no", 1, 'bad.csv: there is no column "f2"'],
  ["{", "classify t.csv --model bad.csv --out no", 1, "bad.csv: not a model"],
  ["", "train t.csv --set tree=5 --out no", 2, "trees=100"],
])("bad input %#", (content, line, status, message) => {
  writeFileSync(at("bad.csv"), content);
  expect(attempt(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(existsSync(at("no"))).toBe(false);
});

test.each([
  ["t.csv", "train t.csv --out ./t.csv"],
  ["m.json", "classify t.csv --model m.json --out m.json"],
  ["m.json", "model m.json --export m.json"],
  ["t.csv", "features t.csv --out t.csv"],
])("%s is not written over by `%s`", (name, line) => {
  const before = readFileSync(at(name), "utf8");
  expect(attempt(line)).toMatchObject({ status: 1, stderr: expect.stringContaining("would replace it") });
  expect(readFileSync(at(name), "utf8")).toBe(before);
});

test("an experiment resumes where it was cut off, with the same results on any number of threads", async () => {
  await writeCsv(at("larger.csv"), featureTable(15_000, 6, 1));
  const line = "experiment larger.csv --learner j48 --select none,infogain --top 3 --out study --threads";
  const results = () => readRows(at("study/trials.csv")).map(({ fit_s, ...trial }) => trial);
  run(`${line} 2`);
  const whole = results();
  expect(whole).toHaveLength(20);
  expect(readdirSync(at("study")).filter((name) => name.endsWith(".png"))).toHaveLength(4);
  const journal = readFileSync(at("study/journal.jsonl"), "utf8").split("\n");
  writeFileSync(at("study/journal.jsonl"), journal.slice(0, 9).join("\n").slice(0, -9));
  expect(run(`${line} 1`).stderr).toContain("of which 7 were done before");
  expect(results()).toEqual(whole);
  expect(attempt(`${line} 1 --seed 2`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("another table, seed"),
  });
});

describe("on sift's candidates", () => {
  const verdicts = (path) =>
    readRows(at(path)).map(({ id, score, accepted, reason }) => [id, score, accepted, reason].join());
  beforeAll(() => {
    run(
      "simulate --out beams --count 3 --duration-s 6 --high-dm 300 --bursts 5 --pulse 3,150,4,30 --interferers 6 --threads 1",
    );
    run("sift beams --out run --no-report --threads 1");
  });

  test("a model learnt from truth.csv works in sift, and rescoring gives sift's verdicts", () => {
    run("train run --labels beams/truth.csv --alm 4 --out own.json");
    expect(JSON.parse(readFileSync(at("own.json")))).toMatchObject({
      kind: "pulses",
      features: expect.not.arrayContaining(["snr"]),
    });
    run("sift beams --model own.json --out again --no-report --threads 1");
    const bright = readRows(at("again/candidates.csv")).filter(
      (row) => Math.abs(row.time_s - 3) < 0.02 && row.snr > 20,
    );
    expect(bright.map((row) => row.accepted)).toEqual(["true", "true", "true"]);
    run("classify again --model own.json --out same.csv");
    expect(verdicts("same.csv")).toEqual(verdicts("again/candidates.csv"));
    expect(verdicts("same.csv")).not.toEqual(verdicts("run/candidates.csv"));
  });

  test("a few labels correct the default model, and leave the rest", () => {
    const rows = readRows(at("run/candidates.csv")).filter((row) => row.snr_max !== "");
    const [rejected, bright] = [rows.filter((row) => row.score < 0.5), rows.filter((row) => row.score > 0.9)];
    const overlooked = rejected.reduce((best, row) => (Number(row.score) > Number(best.score) ? row : best));
    const labels = [
      `${overlooked.id},RRAT`,
      `${rejected.find((row) => row !== overlooked).id},noise`,
      `${bright[0].id},unsure`,
      "gone,pulsar",
    ];
    writeFileSync(at("labels.csv"), `id,label\n${labels.join("\n")}\n`);
    expect(run("train run --labels labels.csv --out better.json --threads 1").stderr).toMatch(
      /1 of its 4 ids are not.*agreed with 1 of 2 labels, and now agrees with 2/s,
    );
    run("classify run --model better.json --out better.csv");
    const after = new Map(readRows(at("better.csv")).map((row) => [row.id, row.score >= 0.5]));
    expect(bright.filter((row) => !after.get(row.id))).toEqual([]);
    expect(rejected.filter((row) => after.get(row.id)).length).toBeLessThan(1 + rejected.length / 10);
  });
});

test.skipIf(lacksData("htru2"))("the default forest on HTRU2", () => {
  const { f1, average_precision } = JSON.parse(pulsift(["evaluate", dataPath("htru2", "htru2.csv"), "--json"]).stdout);
  expect(f1).toBeGreaterThan(0.88);
  expect(f1).toBeLessThan(0.9);
  expect(average_precision).toBeGreaterThan(0.92);
});
