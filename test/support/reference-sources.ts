import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { matchTruth } from "../../services/domain/match-truth.ts";
import { readRows } from "./csv.ts";
import { dataPath } from "./data.ts";

/** The time and DM of the published burst in each of Heimdall's reference files. */
const PUBLISHED_BURSTS = { FRB010724: [1726.7, 370], FRB110220: [209.1, 945], FRB120127: [187.7, 554] };

const isBurst = (name, timeS, dm) =>
  Math.abs(timeS - PUBLISHED_BURSTS[name][0]) < 0.1 && Math.abs(dm / PUBLISHED_BURSTS[name][1] - 1) < 0.05;

/** Copies those files, each also as NAME_faint.cand, in which the burst's rows are scaled to a highest S/N of 9. */
export function copyHeimdallFiles(folder) {
  for (const name of Object.keys(PUBLISHED_BURSTS)) {
    const text = readFileSync(dataPath("heimdall", `${name}_all.cand`), "utf8");
    const rows = text
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t"));
    const own = rows.filter((cells) => isBurst(name, cells[2], cells[5]));
    const scale = 9 / Math.max(...own.map(([snr]) => snr));
    for (const cells of own) cells[0] *= scale;
    writeFileSync(join(folder, `${name}_all.cand`), text);
    writeFileSync(join(folder, `${name}_faint.cand`), rows.map((cells) => `${cells.join("\t")}\n`).join(""));
  }
}

/** For each of those files: the burst's score, the best of the rest, and how many of the rest were accepted. */
export function heimdallFigures(out) {
  const candidates = readRows(join(out, "candidates.csv"));
  return Object.keys(PUBLISHED_BURSTS).flatMap((name) =>
    [`${name}_all`, `${name}_faint`].map((file) => {
      const rows = candidates.filter(({ beam }) => beam.startsWith(file)).sort((a, b) => b.score - a.score);
      const burst = rows.find((row) => row.accepted === "true" && isBurst(name, row.time_s, row.dm));
      const others = rows.filter((row) => row !== burst);
      const othersAccepted = others.filter((row) => row.accepted === "true").length;
      return { file, burstScore: Number(burst?.score), nextScore: Number(others[0].score), othersAccepted };
    }),
  );
}

/** Holds a run's sources and claims against the rows of truth files. */
export function sourceFigures(truthPaths, out) {
  const truth = truthPaths.flatMap(readRows);
  const sources = readRows(join(out, "sources.csv"));
  const accepted = readRows(join(out, "candidates.csv")).filter((row) => row.accepted === "true");
  const figures = { sources: sources.length, found: 0, false: 0, claims: 0, falseClaims: 0 };
  for (const beam of new Set(accepted.map((row) => row.beam))) {
    const rows = accepted.filter((row) => row.beam === beam);
    const known = truth
      .filter((row) => row.beam === beam)
      .map((row) => ({
        timeS: +row.time_s,
        dm: +row.dm,
        snr: +row.snr,
        timeTolS: +row.time_tol_s,
        dmTol: +row.dm_tol,
      }));
    const column = (name) => rows.map((row) => Number(row[name]));
    matchTruth(known, { timeS: column("time_s"), dm: column("dm"), snr: column("snr") }).forEach((match, row) => {
      figures[match >= 0 ? "found" : "false"]++;
      if (!rows[row].reason.startsWith("source_")) return;
      figures.claims++;
      if (match < 0) figures.falseClaims++;
    });
  }

  const periodic = truth.filter((row) => row.period_s > 0);
  const agree = (a, b) => a.beam === b.beam && Math.abs(a.period_s / b.period_s - 1) <= 1e-3;
  const strong = [...new Set(periodic.map((row) => row.source))]
    .map((name) => periodic.filter((row) => row.source === name && row.snr >= 7))
    .filter((pulses) => pulses.length >= 8);
  const wrong = sources.filter((source) => source.period_s && !periodic.some((row) => agree(source, row)));
  return {
    ...figures,
    periodicSources: strong.length,
    periodsFound: strong.filter(([pulse]) => sources.some((source) => agree(source, pulse))).length,
    periodsWrong: wrong.length,
    // A few wide pulses may give the right period, but to less than 0.1%.
    ofThoseWithinError: wrong.filter((source) =>
      periodic.some(
        (row) => row.beam === source.beam && Math.abs(row.period_s - source.period_s) < 4 * source.period_error_s,
      ),
    ).length,
    periodsInEmptyBeams: wrong.filter(({ beam }) => !truth.some((row) => row.beam === beam)).length,
  };
}
