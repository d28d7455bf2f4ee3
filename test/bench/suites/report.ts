import { appendFileSync, linkSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser, openPage, plotsDrawn } from "../../support/browser.ts";
import { CLI } from "../../support/cli.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { medianRun, timeNode } from "../measure.ts";
import { simulate as simulateBeams } from "../sift-inputs.ts";

const KINDS_OF_BEAM = 8;
const STORM_EVENTS = 5_000_000;
const STORM_S = 10;

const simulate = (out, seed, ...flags) => simulateBeams(out, seed, "--name", "s", ...flags);

/** `count` beams, which are the few in `kinds` under other names. */
function manyBeams(out, kinds, count) {
  mkdirSync(out);
  for (let beam = 0; beam < count; beam++) {
    for (const ending of ["singlepulse", "inf"])
      linkSync(join(kinds, `s_b0${1 + (beam % KINDS_OF_BEAM)}.${ending}`), join(out, `beam${beam}.${ending}`));
  }
  return out;
}

/** One beam, in which a simulated storm recurs until it has enough events. */
function longStorm(out, seed) {
  const path = join(
    simulate(out, seed, "--count", 1, "--duration-s", STORM_S, "--storms", 3, "--bursts", 1),
    "s_b01.singlepulse",
  );
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => /^\s*\d/.test(line));
  const events = lines.map((line) => line.trim().split(/\s+/).map(Number));
  for (let turn = 1; turn * events.length < STORM_EVENTS; turn++) {
    const later = events.map(([dm, snr, timeS, sample, downfact]) => {
      const laterS = timeS + turn * STORM_S;
      return `${dm} ${snr} ${laterS.toFixed(6)} ${Math.round((sample * laterS) / (timeS || 1))} ${downfact}\n`;
    });
    appendFileSync(path, later.join(""));
  }
  return out;
}

/** The time from asking for a view of the report until all the plots in the window are drawn. */
async function timeOpening(browser, file, view) {
  const page = await openPage(browser, `${pathToFileURL(file)}#view=${view}`);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  await plotsDrawn(page, 1);
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".plot")].every(
      (plot) => plot.getBoundingClientRect().top >= innerHeight || plot.querySelector("canvas"),
    ),
  );
  const openMs = await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(performance.now()))));
  const { metrics } = await devtools.send("Performance.getMetrics");
  await page.close();
  if (page.faults.length > 0) throw new Error(page.faults.join("\n"));
  return { openS: openMs / 1000, openCpuS: metrics.find(({ name }) => name === "ProcessTime").value };
}

export default async ({ report, scratch, seed }) => {
  const out = join(scratch, "out");
  const sift = (input, ...flags) => timeNode([CLI, "sift", input, "--out", out, ...flags]);
  const kinds = simulate(
    join(scratch, "kinds"),
    seed,
    "--count",
    KINDS_OF_BEAM,
    "--duration-s",
    10,
    "--interferers",
    4,
  );

  const [name, survey] = lacksData("corpus")
    ? ["200 simulated beams", manyBeams(join(scratch, "survey"), kinds, 200)]
    : ["the corpus", dataPath("corpus")];
  const { bare, whole, ratio } = await medianRun(3, "ratio", () => {
    const [bare, whole] = [sift(survey, "--threads", 1, "--no-report"), sift(survey, "--threads", 1)];
    return { bare, whole, ratio: whole.cpuS / bare.cpuS };
  });
  const times = { cpuS: whole.cpuS, withoutCpuS: bare.cpuS, ratio, wallRatio: whole.wallS / bare.wallS };
  report(`sift with its report, ${name}, one thread`, times, Math.max(ratio, times.wallRatio) <= 2);

  const browser = await launchBrowser();
  try {
    for (const [label, makeInput] of [
      ["1 beam", () => manyBeams(join(scratch, "1"), kinds, 1)],
      ["100 beams", () => manyBeams(join(scratch, "100"), kinds, 100)],
      ["1,000 beams", () => manyBeams(join(scratch, "1000"), kinds, 1000)],
      ["a storm", () => longStorm(join(scratch, "storm"), seed)],
    ]) {
      const { stdout, ...usage } = sift(makeInput());
      const { events, candidates } = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
      const [reportMb, storedMb] = ["report.html", "plots.cbor"].map((file) => statSync(join(out, file)).size / 1e6);
      report(`sift of ${label}`, { events, candidates, ...usage, storedMb });
      for (const view of ["overview", "beams"]) {
        const opening = await medianRun(3, "openS", () => timeOpening(browser, join(out, "report.html"), view));
        report(`report of ${label}, ${view}`, { reportMb, ...opening }, reportMb < 50 && opening.openS < 2);
      }
    }
  } finally {
    await browser.close();
  }
};
