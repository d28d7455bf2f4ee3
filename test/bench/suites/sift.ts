import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileOfBytes } from "../../../gateway/formats/events/input-file.ts";
import { parseEvents } from "../../../gateway/formats/events/parse-events.ts";
import { readBeams } from "../../../gateway/library/index.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { CLI } from "../../support/cli.ts";
import { dataPath } from "../../support/data.ts";
import { prestoText, rowsOf, writeFiles } from "../../support/event-files.ts";
import { medianRun, mustRun, runPeer, timeHere, timeNode } from "../measure.ts";
import {
  filesIn,
  repeatBeams,
  shuffled,
  simulate,
  splitByTrial,
  surveyText,
  unpack,
  writeLongBeam,
} from "../sift-inputs.ts";

// Node reads these certificates at each start, which would hide our own start-up behind its.
const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
const ONE_THREAD = ["--threads", 1, "--no-report"];

async function beamsIn(path) {
  const beams = [];
  for await (const beam of readBeams(path)) beams.push(beam);
  return beams;
}

/** The median time by the clock of a program, with nothing preloaded. */
async function wallMs(program, ...args) {
  const run = () => timeHere(() => mustRun(program, args, { env, stdio: "ignore" }));
  return (await medianRun(11, "wallS", run)).wallS * 1000;
}

export default async ({ report, scratch, seed }) => {
  const at = (name) => join(scratch, name);
  const command = (input, ...flags) => [CLI, "sift", input, "--out", at("out"), ...flags];
  async function sift(runs, input, flags = ONE_THREAD) {
    const { wallS, cpuS, peakMb } = await medianRun(runs, "cpuS", () => timeNode(command(input, ...flags), { env }));
    const { events, candidates } = JSON.parse(readFileSync(at("out/summary.json"), "utf8"));
    return { events, candidates, wallS, cpuS, peakMb };
  }
  /** The reference data or, where that is missing, simulated beams like it. */
  const reference = (name, ...flags) =>
    existsSync(dataPath(name))
      ? [name, dataPath(name)]
      : [`simulated ${name}`, simulate(at(`like-${name}`), seed, ...flags)];

  const [corpusName, packed] = reference("corpus", "--count", 18, "--duration-s", 60);
  const corpus = unpack(packed, at("corpus"));
  const eventFiles = filesIn(corpus, /\.singlepulse$/);
  // In turns, since a shared machine's speed drifts from one minute to the next.
  const { peerS, ours } = await medianRun(5, "times", async () => {
    const peerS = JSON.parse(runPeer("baselines.py", ["group", ...eventFiles])).seconds;
    const ours = await sift(3, corpus);
    return { peerS, ours, times: peerS / ours.cpuS };
  });
  report(
    `${corpusName}, against pandas and DBSCAN`,
    { ...ours, peerS, times: peerS / ours.cpuS },
    peerS >= 10 * ours.cpuS,
  );
  report(`${corpusName}, as it is stored`, await sift(3, packed));

  const [core, texts] = [createCore(), eventFiles.map((path) => fileOfBytes(path, readFileSync(path)))];
  const parse = () => timeHere(() => parseEvents(core, texts, { addRows() {}, observationOf: () => 0 }));
  const millionsPerS = ours.events / (await medianRun(9, "cpuS", parse)).cpuS / 1e6;
  report("parsing PRESTO's rows", { millionsPerS });

  const survey = repeatBeams(corpus, at("survey"), 25);
  const [one, two] = [await sift(3, survey), await sift(3, survey, ["--threads", 2, "--no-report"])];
  report("a large survey, one thread", one);
  report("a large survey, two threads", { ...two, speedUp: one.wallS / two.wallS }, one.wallS >= 1.7 * two.wallS);

  const [palfaName, palfa] = reference("palfa", "--count", 1, "--band", "palfa", "--duration-s", 5, "--quiet-s", 263);
  const { nodeMs, siftMs } = await medianRun(7, "times", async () => {
    const nodeMs = await wallMs(process.execPath, "-e", 0);
    const siftMs = await wallMs(process.execPath, ...command(palfa));
    return { nodeMs, siftMs, times: siftMs / nodeMs };
  });
  report(`${palfaName}, with its report`, { siftMs, nodeMs, times: siftMs / nodeMs }, siftMs <= 5 * nodeMs);

  const trials = splitByTrial((await beamsIn(palfa))[0], at("trials"));
  const paths = filesIn(trials, /\.singlepulse$/);
  const startMs = await wallMs(process.execPath, ...command(writeFiles(at("empty"), { "b.singlepulse": "" })));
  const [catMs, filesMs] = [await wallMs("cat", ...paths), await wallMs(process.execPath, ...command(trials))];
  const times = (filesMs - startMs) / catMs;
  report(`${palfaName}, a file for each trial`, { files: paths.length, filesMs, startMs, catMs, times }, times <= 3);
  mustRun("tar", ["-czf", at("trials.tgz"), "-C", trials, "."]);
  report(`${palfaName}, those files in a .tgz`, await sift(3, at("trials.tgz")));

  const fresh = (name, ...flags) => simulate(at(name), seed, "--count", 1, ...flags);
  report("a small beam", await sift(3, fresh("small", "--duration-s", 3, "--interferers", 1)));
  const usual = fresh("usual", "--duration-s", 60);
  report("a usual beam", await sift(3, usual));
  const rows = rowsOf((await beamsIn(usual))[0]);
  const tenfold = writeLongBeam(at("tenfold.singlepulse"), rows, 10 * rows.length);
  report("ten times that", await sift(3, tenfold));
  const mixed = prestoText(shuffled(rowsOf((await beamsIn(tenfold))[0]), seed));
  report("the same, rows in random order", await sift(3, writeFiles(at("mixed"), { "b.singlepulse": mixed })));
  report("a beam of storms", await sift(3, fresh("storms", "--duration-s", 30, "--storms", 10, "--normalise", "beam")));
  const bright = [2, 5, 8].flatMap((timeS) => ["--pulse", `${timeS},${timeS * 60},3,2000`]);
  report("very bright pulses", await sift(3, fresh("bright", "--duration-s", 10, "--normalise", "beam", ...bright)));
  const table = writeFiles(at("table"), { "s.csv": surveyText(await beamsIn(corpus), seed) });
  report(`${corpusName} as one survey CSV, rows in random order`, await sift(1, table));

  rmSync(survey, { recursive: true });
  for (const count of [2e6, 20e6]) {
    report(
      `a beam of ${count / 1e6} million events`,
      await sift(1, writeLongBeam(at("long.singlepulse"), rows, count)),
    );
  }
};
