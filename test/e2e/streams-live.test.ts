import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { writeCsv } from "../../gateway/formats/write-csv.ts";
import { candidateRows, connectStreams, createClient, readBeams } from "../../gateway/library/index.ts";
import { simulateBeam } from "../../services/simulation/simulate-beam.ts";
import { createCore } from "../../wasm-core/src/core.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { madeUpTable, rowsOf } from "../support/folded-tables.ts";
import { playLive, watchBeam } from "../support/live.ts";
import { collect, command, resultFiles, startBroker, startWorker, stopAll, until } from "../support/nats.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();
const local = createClient({ threads: 0 });
const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => start + i);
let [url, workers] = [];

beforeAll(async () => {
  ({ url } = await startBroker(folder()));
  workers = await Promise.all([startWorker(url), startWorker(url)]);
});
afterAll(stopAll);

async function connected(survey) {
  const streams = await connectStreams({ url, survey });
  onTestFinished(streams.close);
  return streams;
}

/** Plays a beam live, with a slice's boundary on the very peak of its brightest accepted pulse. */
async function compareWithWhole(beam, slicesBefore) {
  const [streams, whole] = [await connected("live"), await local.sift({ beam })];
  const rows = candidateRows(whole.candidates);
  const edge = rows.filter(({ accepted }) => accepted).sort((a, b) => b.snr - a.snr)[0];
  const { seen, ended } = await watchBeam(streams, beam.name);
  const sliceS = edge.timeS / slicesBefore;
  // Candidates must come while the beam runs.
  const after = ({ publishedS }) => publishedS > 2 * sliceS && until(() => seen.length > 0);
  await playLive(streams, beam, { sliceS, after });
  const messages = await ended;
  expect(messages.some(({ slice }) => slice.startS === edge.timeS)).toBe(true);

  const [end, sent] = [messages.at(-1), messages.flatMap(({ result }) => candidateRows(result.candidates))];
  expect(new Set(sent.map(({ id }) => id)).size).toBe(sent.length);
  const latest = new Map([...sent, ...candidateRows(end.revised)].map((row) => [row.id, row]));
  const verdicts = (some) =>
    [...some].flatMap(({ id, snr, accepted, source = "" }) => (snr >= 7 ? [`${id} ${accepted} ${source}`] : [])).sort();
  expect(verdicts(latest.values())).toEqual(verdicts(rows));
  expect(end).toMatchObject({ state: "done", result: { counts: { read: whole.counts.read } } });
  expect(end.result.sources.map(({ name }) => name)).toEqual(whole.sources.map(({ name }) => name));
  return end.result;
}

describe("a live beam", () => {
  test("gives each pulse of its whole once, and its sources at the end", async () => {
    const pulses = range(0, 12).map((i) => ({ timeS: 1 + 1.7 * i, dm: 120, widthMs: 4, snr: i === 5 ? 60 : 15 }));
    const { beam } = simulateBeam(createCore(), { durationS: 22, highDm: 300, pulses, interferers: 2 });
    expect((await compareWithWhole(beam, 4)).sources[0].pulses).toBeGreaterThanOrEqual(12);
  });

  test.skipIf(lacksData("palfa"))("does so for the PALFA beam", async () => {
    const [beam] = await collect(readBeams([dataPath("palfa")]));
    await compareWithWhole(beam, 8);
  });

  test("ends also when it has no events, and refuses events that come too late", async () => {
    const streams = await connected("live");
    const beam = { name: "quiet", centreMhz: 1400, bandwidthMhz: 300, trialDms: [0, 1, 2] };
    await expect(streams.openBeam({ beam: { ...beam, trialDms: [] } })).rejects.toThrow(/needs its DM plan/);
    const [live, { ended }] = [await streams.openBeam({ beam }), await watchBeam(streams, "quiet")];
    await live.add({}, 20);
    const late = { dm: [1], snr: [9], timeS: [19], sample: [1], downfact: [1] };
    await expect(live.add(late, 21)).rejects.toThrow(/row 0 is at 19 s, and the beam is complete to 20 s/);
    await live.end();
    expect((await ended).at(-1)).toMatchObject({ state: "done", result: { counts: { read: 0 } } });
  });
});

describe("folded candidates", () => {
  const known = madeUpTable(1, 60, () => true);
  const pool = madeUpTable(2, 700, (row) => row % 25 === 0);

  test("cluster --nats writes a local run's files, and clusters no block twice", async () => {
    const [root, here, there] = [folder(), folder(), folder()];
    await Promise.all([writeCsv(join(root, "known.csv"), known), writeCsv(join(root, "pool.csv"), pool)]);
    const args = ["cluster", join(root, "pool.csv"), "--known", join(root, "known.csv"), "--unit", 140, "--no-report"];
    expect((await command([...args, "--out", here])).status).toBe(0);
    for (const _ of [1, 2]) expect((await command([...args, "--out", there, "--nats", url])).status).toBe(0);
    const names = ["candidates.csv", "clusters.csv"];
    expect(resultFiles(there, names)).toEqual(resultFiles(here, names));
    expect(workers.flatMap(({ lines }) => lines).filter((line) => line.includes("process clustering"))).toHaveLength(5);
  });

  test("fill windows, outlive their worker and a bad message, and are flushed in time", async () => {
    const streams = await connected("folded");
    const publish = (start, stop) =>
      streams.publishFolded({ id: range(start, stop).map(String), features: rowsOf(pool, range(start, stop)) });
    const ranked = async () => {
      const messages = await collect(streams.ranked({ from: "start", follow: false }));
      return messages.flatMap(({ id, score, windows }) => id.map((name, i) => [Number(name), score[i], windows[i]]));
    };
    await publish(0, 130);
    await streams.publishFolded({ id: ["bad"], features: { columns: [{ name: "other", numbers: [1] }] } });
    await publish(130, 450);
    await streams.setKnownPulsars({ known, settings: { unit: 200 }, flushS: 1000 });
    await until(async () => (await ranked()).length === 200);
    await until(() => workers.some(({ lines }) => lines.some((line) => line.includes("process folded"))));
    await Promise.all(workers.map((worker) => worker.stop("SIGKILL")));

    await publish(450, 700);
    await streams.setKnownPulsars({ known, settings: { unit: 200 }, flushS: 0.2 });
    await startWorker(url, ["clustering"]);
    await until(async () => (await ranked()).length === 700);
    const scores = range(0, 700).map(() => []);
    for (const [start, from] of [
      [0, 0],
      [200, 200],
      [300, 400],
    ]) {
      const { score } = await local.cluster({
        known,
        pool: rowsOf(pool, range(start, start + 400)),
        settings: { unit: 400 },
      });
      for (const row of range(from, start + 400)) scores[row].push(score[row - start]);
    }
    expect(await ranked()).toEqual(
      scores.map((own, row) => [row, own.reduce((a, b) => a + b) / own.length, own.length]),
    );
    expect(JSON.parse((await command(["dead-letters", "--stage", "folded", "--nats", url])).stdout).cause).toMatch(
      /column/,
    );
    const { stdout } = await command([
      "subscribe",
      "pulsift.ranked.folded",
      "--no-follow",
      "--accepted",
      "--nats",
      url,
    ]);
    const accepted = stdout
      .trim()
      .split("\n")
      .map((line) => Number(JSON.parse(line).id));
    expect(accepted.filter((row) => row % 25 === 0).length).toBeGreaterThan(Math.max(14, accepted.length / 2));
  });
});
