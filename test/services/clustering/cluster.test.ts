import { afterAll, describe, expect, test } from "vitest";
import { readTable } from "../../../gateway/formats/table/read-table.ts";
import { createClient } from "../../../gateway/library/index.ts";
import { slideWindow } from "../../../services/clustering/windows.ts";
import { numberColumn, textColumn } from "../../../services/domain/table.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { madeUpTable, rowsOf, splitPulsars, tableOf } from "../../support/folded-tables.ts";

const client = createClient({ threads: 0 });
afterAll(() => client.close());

const isHidden = (row) => row % 100 === 7;
const known = madeUpTable(1, 200, () => true);
const many = madeUpTable(4, 1000, () => true);
const pool = madeUpTable(2, 1500, isHidden);
const rank = (changes = {}) => client.cluster({ known, pool, ...changes });
const rowsWith = (flags) => [...flags.keys()].filter((row) => flags[row]);
const withColumns = ({ columns }, ...more) => ({ columns: [...columns, ...more] });
const withNumbers = ({ columns }, numbersOf) => ({
  columns: columns.map(({ name, numbers }, i) => numberColumn(name, numbersOf(numbers, i))),
});

test.each(["ranked", "paper"])("the %s method finds hidden pulsars", async (method) => {
  const { accepted, notes, clusters } = await rank({ known: many, settings: { method, unit: 400 } });
  expect(rowsWith(accepted).filter(isHidden).length).toBeGreaterThanOrEqual(10);
  expect(rowsWith(accepted).length).toBeLessThan(method === "ranked" ? 20 : 80);
  expect(notes).toEqual([]);
  expect(new Set(clusters.columns[0].numbers).size).toBe(4);
});

test("a pool of noise gives nothing", async () => {
  expect(rowsWith((await rank({ pool: madeUpTable(3, 1500, () => false) })).accepted)).toEqual([]);
});

test("top accepts the best N, and few known pulsars are advised to use it", async () => {
  const few = rowsOf(known, [0, 1, 2, 3, 4, 5, 6, 7]);
  expect((await rank({ known: few })).notes.join()).toContain("top N");
  const best = rowsWith((await rank({ known: few, settings: { top: 10 } })).accepted);
  expect(best.map(isHidden)).toEqual(new Array(10).fill(true));
  expect((await rank({ known: rowsOf(known, [0]), settings: { method: "paper", share: 1 } })).notes.join()).toContain(
    "No candidate is in a cluster",
  );
});

test.each([
  ["paper", 2],
  ["ranked", 2],
  ["ranked", 3],
])("in the %s method, each row is in the %i blocks of its window", (method, window) => {
  const windows = slideWindow(103, 5, { method, unit: 20, window });
  const seen = new Array(103).fill(0);
  for (let block = 0; block < windows.count; block++) for (const row of windows.poolRows(block)) seen[row]++;
  expect([windows.count, new Set(seen)]).toEqual([5, new Set([window])]);
});

test("constant and collinear columns do not change the paper's result, nor constant ones the ranked", async () => {
  const padded = (table, ...of) =>
    withColumns(table, ...of.map((make, i) => numberColumn(`more${i}`, table.columns[0].numbers.map(make))));
  const ranked = await rank({ known: padded(known, () => 0.1), pool: padded(pool, () => 0.1) });
  expect(ranked.score).toEqual((await rank()).score);
  const more = [() => 0.1, (value) => 1e-4 * value];
  const settings = { method: "paper" };
  const paper = await rank({ known: padded(known, ...more), pool: padded(pool, ...more), settings });
  expect(paper.accepted).toEqual((await rank({ settings })).accepted);
});

test("one known pulsar, one candidate and one feature are enough", async () => {
  const { score, notes } = await client.cluster({ known: tableOf([1]), pool: tableOf([2]) });
  expect(score[0]).toBeGreaterThan(0);
  expect(notes.join()).toContain("too few");
});

test("columns are paired by name, in any order and letter case", async () => {
  const columns = known.columns.toReversed().map((column) => ({ ...column, name: column.name.toUpperCase() }));
  expect((await rank({ known: { columns } })).score).toEqual((await rank()).score);
});

test("a few names may differ where the others stand in the same places", async () => {
  const columns = known.columns.map((column) => ({ ...column, name: column.name.replace("_sd", "_stdev") }));
  const { score, notes } = await rank({ known: { columns } });
  expect([score, notes]).toEqual([(await rank()).score, [expect.stringContaining("paired in order")]]);
  await expect(rank({ known: { columns: columns.toReversed() } })).rejects.toThrow("lacks the features profile_sd");
});

test("known pulsars that are like the pool's noise are remarked on", async () => {
  expect((await rank({ known: madeUpTable(6, 200, () => false) })).notes.join()).toContain("Most of the pool");
});

test("DM curves of different kinds are left out", async () => {
  const { columns, notes } = await rank({
    pool: withColumns(pool, textColumn("dm_curve", new Array(1500).fill("chi2"))),
  });
  expect(columns).toEqual(["profile_mean", "profile_sd", "profile_skewness", "profile_kurtosis"]);
  expect(notes.join()).toContain("different scales");
});

test("a block comes back in detail, with its matrix", async () => {
  const { detail } = await rank({
    settings: { unit: 300 },
    detailBlock: 4,
    matrix: { kind: "distance", rows: [0, 1] },
  });
  expect([...detail.poolRows.subarray(0, 2), detail.block.rho.length, detail.block.matrix.length]).toEqual([
    4, 9, 800, 4,
  ]);
});

const swapped = (table, a, b) => withNumbers(table, (_, i) => table.columns[i === a ? b : i === b ? a : i].numbers);
const wave = (rows, step, size, offset) =>
  Array.from({ length: rows }, (_, row) => offset + size * Math.sin(step * row));
const waves = (rows) => tableOf(wave(rows, 1, 1, 0), wave(rows, 2.3, 1, 5), wave(rows, 0.7, 1, 2));

test.each([
  ["known: there are no rows", { known: { columns: [] } }],
  ["pool: there are no rows", { pool: rowsOf(pool, []) }],
  ["known: column f1 has 1 numbers for 2 rows", { known: tableOf([2, 3], [3]), pool: tableOf([2], [3]) }],
  ["pool: row 1: f0 is infinite", { known: tableOf([2]), pool: tableOf([2, 1 / 0]) }],
  ["known: row 0: f0 is missing", { known: tableOf([Number.NaN]), pool: tableOf([2]) }],
  ["no feature varies", { known: tableOf([0.3]), pool: tableOf([0.3, 0.3]) }],
  ["too large to square", { known: tableOf([1e200]), pool: tableOf([2, 3e200]), settings: { method: "paper" } }],
  ["kernel overflows", { known: tableOf([1e60]), pool: tableOf([2, 3e60]), settings: { method: "paper" } }],
  ["it lacks the features dm_kurtosis", { known: { columns: known.columns.slice(0, 7) } }],
  ["has 1 features, but pool has 8", { known: tableOf([2]) }],
  [
    "marks some rows as no pulsars",
    { known: withColumns(known, numberColumn("class", new Float64Array(200).fill(1, 9))) },
  ],
  ["two columns are called profile_mean", { pool: withColumns(pool, { ...pool.columns[0] }) }],
  ["100001 blocks are over", { pool: tableOf(new Array(100_001).fill(2)), settings: { unit: 1 } }],
  ["settings.neighbours", { settings: { neighbours: 0 } }],
  ["settings.method", { settings: { method: "best" } }],
  ["detail_block", { detailBlock: 1 }],
  ["over the limit of 100000", { pool: tableOf(new Array(100_000).fill(2)), settings: { unit: 100_000 } }],
  ["profile_mean runs from", { known: withNumbers(known, (numbers) => numbers.map((value) => 1000 * value)) }],
  ["can be a curve's mean, sd, skewness and kurtosis in the pool", { known: swapped(known, 2, 3) }],
  ["fit the pool better with their f1 as f0, f0 as f1", { known: swapped(waves(30), 0, 1), pool: waves(900) }],
])("it refuses with: %s", async (message, changes) => {
  await expect(rank(changes)).rejects.toMatchObject({
    code: "invalid_argument",
    message: expect.stringContaining(message),
  });
});

test("trustColumns ranks all the same", async () => {
  expect((await rank({ known: swapped(known, 2, 3), settings: { trustColumns: true } })).score).toHaveLength(1500);
});

describe.skipIf(lacksData("htru2"))("HTRU2's check values", () => {
  test.each([
    ["paper", (i) => i % 42 !== 41, "47 47 41 39 38 36 32 38 44 41 41 45 53 55", 34, 784],
    ["ranked", (i) => i % 42 !== 41, "26 28 29 27 25 26 27 29 26 29 26 26 25 31", 34, 184],
    ["ranked", (i) => i % 82 === 0, "59 77 75 75 65 56 61 65 74 63 71 66 52 70 67", 1209, 68],
  ])("%s, %s", async (method, isKnown, centres, found, falseAlarms) => {
    const { truth, ...tables } = splitPulsars(await readTable(dataPath("htru2", "htru2.csv")), isKnown);
    const { accepted, clusters } = await client.cluster({ ...tables, settings: { method } });
    const counts = [];
    for (const block of clusters.columns[0].numbers) counts[block] = (counts[block] ?? 0) + 1;
    expect(counts.join(" ")).toBe(centres);
    const hits = rowsWith(accepted).filter((row) => truth[row]).length;
    expect(Math.abs(hits - found)).toBeLessThanOrEqual(1);
    expect(Math.abs(rowsWith(accepted).length - hits - falseAlarms)).toBeLessThanOrEqual(0.02 * falseAlarms);
  });
});
