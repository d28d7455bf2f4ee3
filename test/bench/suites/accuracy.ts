// Recall and precision: on the reference beams by peers/score.py, and against S/N on freshly simulated ones.
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { CLI } from "../../support/cli.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { score } from "../../support/score.ts";
import { mustRun } from "../measure.ts";

const SCORE = resolve(import.meta.dirname, "../peers/score.py");
const SNR_EDGES = [6, 7, 8, 10, 15, 30, Number.POSITIVE_INFINITY];

export default async ({ report, scratch, seed }) => {
  let runs = 0;
  const sift = (input, ...flags) => {
    const out = join(scratch, `out${runs++}`);
    mustRun(process.execPath, [CLI, "sift", input, "--out", out, "--no-report", ...flags]);
    return join(out, "candidates.csv");
  };
  const figures = (folder, candidates) => {
    const result = JSON.parse(mustRun("python3", [SCORE, join(folder, "truth.csv"), candidates, "--json"]).stdout);
    const share = (cut) => result.recall[cut].found / result.recall[cut].of;
    const { precision, duplicates } = result;
    const recalls = { recall6: share(6), recall7: share(7), recall30: share(30), bursts8: share("frb 8") };
    return { accepted: result.candidates, false: result.false, duplicates, precision, ...recalls };
  };
  const withoutBand = (folder) => {
    const copy = join(scratch, `bare${runs++}`);
    cpSync(folder, copy, { recursive: true, filter: (path) => !/\.inf$|_inf\.txt$/.test(path) });
    return copy;
  };

  if (!lacksData("palfa")) {
    const folder = dataPath("palfa");
    const found = figures(folder, sift(folder));
    report("PALFA", found, found.recall6 >= 11 / 12 && found.false <= 1 && found.duplicates === 0);
    report("PALFA, no band", figures(folder, sift(withoutBand(folder))));
    report("PALFA, paper", figures(folder, sift(folder, "--method", "paper")));
  }
  for (const band of lacksData("corpus") ? [] : ["lband", "gbt350"]) {
    const folder = dataPath("corpus", band);
    const found = figures(folder, sift(folder));
    const recalls = found.recall7 >= 0.96 && found.recall6 >= 0.92 && found.bursts8 >= 0.93 && found.recall30 === 1;
    report(band, found, recalls && found.precision >= 0.95 && found.duplicates <= 0.005 * found.accepted);
    const bare = figures(folder, sift(withoutBand(folder)));
    report(`${band}, no band`, bare, bare.recall7 >= found.recall7 - 0.03 && bare.precision >= found.precision - 0.03);
    report(`${band}, paper`, figures(folder, sift(folder, "--method", "paper")));
  }

  for (const band of ["lband", "gbt350", "chime"]) {
    const folder = join(scratch, band);
    const sky = ["--count", 40, "--duration-s", 30, "--bursts", 10, "--interferers", 20];
    mustRun(process.execPath, [CLI, "simulate", "--out", folder, "--band", band, "--seed", seed, ...sky]);
    const { recall, precision } = score(join(folder, "truth.csv"), sift(folder));
    const bins = SNR_EDGES.slice(1).map((high, i) => [
      `snr${SNR_EDGES[i]}`,
      recall(({ snr }) => snr >= SNR_EDGES[i] && snr < high),
    ]);
    report(`simulated one-off bursts, ${band}`, { precision, ...Object.fromEntries(bins) });
  }
};
