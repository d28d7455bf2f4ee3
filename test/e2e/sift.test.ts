import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { CLI, pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { infText, prestoText, someRows, writeFiles } from "../support/event-files.ts";
import { scratchFolders } from "../support/scratch.ts";

vi.setConfig({ testTimeout: 90_000 });
const scratch = scratchFolders();
const beam = (seed, options) => prestoText(someRows(seed, options));
const small = writeFiles(scratch(), { "a.singlepulse": beam(1), "a.inf": infText(), "b.singlepulse": beam(2) });

function sift(input, ...flags) {
  const out = flags.includes("--out") ? flags[flags.indexOf("--out") + 1] : scratch();
  const run = pulsift(["sift", input, "--out", out, ...flags]);
  const text = (name) => readFileSync(join(out, name), "utf8");
  return {
    ...run,
    out,
    text,
    rows: () => readRows(join(out, "candidates.csv")),
    summary: () => JSON.parse(text("summary.json")),
  };
}

test("writes the results, and says what it found", () => {
  const run = sift(small, "--timings");
  expect(run.status).toBe(0);
  expect(run.text("candidates.csv")).toMatch(
    /^id,beam,time_s,dm,dm_error,snr,width_ms,events,score,accepted,reason,source,/,
  );
  expect(run.text("sources.csv")).toMatch(/^source,beam,dm,pulses,max_snr,period_s,known_name/);
  const bright = run.rows().filter(({ snr }) => snr > 10);
  expect(bright.map(({ beam, dm }) => `${beam} ${dm}`)).toEqual([...Array(3).fill("a 100"), ...Array(3).fill("b 100")]);
  const events = [1, 2].map((seed) => someRows(seed).length);
  expect(run.summary()).toMatchObject({
    version: 1,
    settings: { method: "default", threshold: 0.5 },
    events: events[0] + events[1],
    candidates: run.rows().length,
    beams: [
      { beam: "a", events: events[0], centre_mhz: 1350 },
      { beam: "b", events: events[1] },
    ],
    files: readdirSync(run.out).sort(),
  });
  expect(run.stdout).toMatch(/accepted, from \d+ events in 2 beams/);
  expect(run.stderr).toMatch(/parse events +\d+/);
});

test("a bad file is named and gives exit code 1; the other beams, also empty ones, are done", () => {
  const run = sift(
    writeFiles(scratch(), { "a.singlepulse": "1 2 3\n", "=b,.singlepulse": beam(1), "c.singlepulse": "", "n.txt": "" }),
  );
  expect(run.status).toBe(1);
  expect(run.stderr).toMatch(/a.singlepulse:1: expected 5 columns/);
  expect(run.summary()).toMatchObject({
    beams: [{ beam: "=b," }, { beam: "c", events: 0 }],
    refused: [{ input: expect.stringMatching(/a.singlepulse$/) }],
    skipped: [{ input: expect.stringMatching(/n.txt$/) }],
  });
  expect(run.rows()[0].beam).toBe("'=b,");
});

test.each([
  [["--centre-mhz", 1400], /give both/],
  [["--centre-mhz", 100, "--bandwidth-mhz", 300], /no band/],
  [["--eps", 3], /need --method paper/],
  [["--method", "paper", "--bin-weight", 0], /--bin-weight: must be above 0/],
])("%j is wrong usage", (flags, message) => {
  expect(sift(small, ...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("a cluster file that it wrote gives the same pulses", () => {
  const clusters = join(scratch(), "clusters.csv");
  const peaks = (run) =>
    run
      .rows()
      .filter(({ snr }) => snr > 10)
      .map(({ id }) => id);
  const first = peaks(sift(small, "--write-clusters", clusters));
  expect(first).toHaveLength(6);
  expect(peaks(sift(small, "--clusters", clusters))).toEqual(first);
  const ofA = writeFiles(scratch(), { "c.csv": readFileSync(clusters, "utf8").replaceAll(/^,,,b,.*\n/gm, "") });
  expect(peaks(sift(small, "--clusters", join(ofA, "c.csv")))).toEqual(first.slice(0, 3));
});

describe("the folder for results", () => {
  test("loses the last run's files, keeps all others, and is no input", () => {
    const input = writeFiles(scratch(), { "a.singlepulse": beam(1) });
    const out = writeFiles(join(input, "out"), { "labels.csv": "kept", "mine.singlepulse": "", "groups.txt": "stale" });
    copyFileSync(join(import.meta.dirname, "../stored/summary-1.json"), join(out, "summary.json"));
    const run = sift(input, "--out", out);
    expect(run.summary().beams).toHaveLength(1);
    expect(readdirSync(out).sort()).toEqual([...run.summary().files, "labels.csv", "mine.singlepulse"].sort());
    expect(run.text("labels.csv")).toBe("kept");

    const before = run.text("summary.json");
    expect(sift(join(input, "mistyped"), "--out", out).status).toBe(1);
    expect(run.text("summary.json")).toBe(before);
  });

  test("keeps the last run's results when no beam can be read", () => {
    const first = sift(small);
    const before = first.text("candidates.csv");
    const cutOff = writeFiles(scratch(), { "a.singlepulse": `${beam(1)}  12.00    5.1` });
    expect(sift(cutOff, "--out", first.out)).toMatchObject({ status: 1, stderr: expect.stringContaining("as it was") });
    expect(first.text("candidates.csv")).toBe(before);
  });

  test("is refused if a newer pulsift wrote it, if it cannot be written, or if an input would be lost", () => {
    const newer = writeFiles(scratch(), { "summary.json": '{"format":"pulsift-summary","version":2}' });
    expect(sift(small, "--out", newer)).toMatchObject({ status: 1, stderr: expect.stringMatching(/has version 2/) });
    expect(sift(small, "--out", join(small, "a.inf/x")).stderr).toMatch(/a.inf\/x: cannot write it/);
    const own = writeFiles(scratch(), { "candidates.csv": "dm,snr,time,sample,downfact\n" });
    expect(sift(own, "--out", own).stderr).toMatch(/would replace this input/);
  });

  test("gets no partial result when the disk takes no more", () => {
    const out = scratch();
    const limited = [
      'trap "" XFSZ; ulimit -f 1; exec "$@"',
      "-",
      process.execPath,
      CLI,
      "sift",
      join(small, "a.singlepulse"),
      "--out",
      out,
    ];
    const { status, stderr } = spawnSync("bash", ["-c", ...limited], { encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot write it \(EFBIG/)]);
    expect(readdirSync(out)).toEqual([]);
  });

  test("is written even if nobody reads the output", async () => {
    const out = scratch();
    const child = spawn(process.execPath, [CLI, "sift", small, "--out", out, "--timings"]);
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(existsSync(join(out, "summary.json"))).toBe(true);
  });
});

describe("a survey", () => {
  const texts = [1, 2, 3].map((seed) => beam(seed, { noise: 8000 }));
  const survey = writeFiles(
    scratch(),
    Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`b${i}.singlepulse`, texts[i % 3]])),
  );
  const results = (run) => ["candidates.csv", "sources.csv", "summary.json"].map(run.text).join();

  async function interrupted(signal) {
    const out = scratch();
    const child = spawn(process.execPath, [CLI, "sift", survey, "--out", out, "--threads", "1"]);
    const [exit, saved] = [once(child, "exit"), join(out, ".pulsift/beams")];
    while (child.exitCode === null && !(existsSync(saved) && readdirSync(saved).length > 3)) await setTimeout(2);
    child.kill(signal);
    const stderr = (await child.stderr.toArray()).join("");
    expect(await exit).toEqual([null, signal]);
    expect(readdirSync(out)).toEqual([".pulsift"]);
    return { out, stderr };
  }

  test("gives the same on any number of threads, and after Ctrl-C", async () => {
    const whole = results(sift(survey, "--threads", 2));
    const { out, stderr } = await interrupted("SIGINT");
    expect(stderr).toMatch(/interrupted/);
    const resumed = sift(survey, "--out", out, "--threads", 1);
    expect(resumed.stderr).toMatch(/Resumed: \d+ beams/);
    expect(results(resumed) === whole).toBe(true);
    expect(readdirSync(out)).not.toContain(".pulsift");
  });

  test("resumes after a kill, but not with other settings or a changed file", async () => {
    expect(sift(survey, "--out", (await interrupted("SIGKILL")).out, "--threshold", 0.9).stderr).not.toMatch(/Resumed/);
    const { out } = await interrupted("SIGKILL");
    appendFileSync(join(survey, "b0.singlepulse"), "1 6 1 10000 3\n");
    const run = sift(survey, "--out", out);
    expect(run.stderr).toMatch(/Resumed/);
    const eventsOf = (name) => run.summary().beams.find(({ beam }) => beam === name).events;
    expect(eventsOf("b0")).toBe(eventsOf("b3") + 1);
  });
});
