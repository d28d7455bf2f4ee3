import { appendFileSync, linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createRandom } from "../../services/domain/random.ts";
import { CLI } from "../support/cli.ts";
import { PRESTO_HEADER, prestoLine, prestoText, rowsOf, writeFiles } from "../support/event-files.ts";
import { mustRun } from "./measure.ts";

/** The files in a folder and below it whose names match. */
export const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

export function simulate(out, seed, ...flags) {
  mustRun(process.execPath, [CLI, "simulate", "--out", out, "--seed", seed, ...flags]);
  return out;
}

/** A copy of a folder's beams with their gzip undone. */
export function unpack(from, to) {
  const content = (path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));
  const paths = filesIn(from, /\.(inf|singlepulse(\.gz)?)$/);
  return writeFiles(to, Object.fromEntries(paths.map((path) => [basename(path, ".gz"), content(path)])));
}

/** A folder's beams, several times over under new names. */
export function repeatBeams(from, to, times) {
  mkdirSync(to);
  for (const path of filesIn(from, /\.(inf|singlepulse)$/)) {
    for (let copy = 0; copy < times; copy++) linkSync(path, join(to, `${copy}_${basename(path)}`));
  }
  return to;
}

/** A beam as a search leaves it: a file for each DM trial, of zero bytes where it had no event. */
export function splitByTrial(beam, to) {
  const trials = new Map([...beam.trialDms].map((dm) => [dm, []]));
  for (const row of rowsOf(beam)) (trials.get(row[0]) ?? trials.set(row[0], []).get(row[0])).push(row);
  const files = [...trials].map(([dm, rows]) => [`b_DM${dm.toFixed(2)}.singlepulse`, rows[0] ? prestoText(rows) : ""]);
  const band = `central_freq_low_chan,total_bandwidth\n${beam.centreMhz - beam.bandwidthMhz / 2},${beam.bandwidthMhz}\n`;
  return writeFiles(to, { ...Object.fromEntries(files), "b_inf.txt": band });
}

export function shuffled(items, seed) {
  const random = createRandom(seed);
  const copy = [...items];
  for (let i = copy.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [copy[i], copy[j]] = [copy[j], copy[i]];
  }
  return copy;
}

/** Writes a beam of `count` events: the rows, again and again, each time after the last. */
export function writeLongBeam(path, rows, count) {
  const lengthS = Math.ceil(rows.reduce((last, row) => Math.max(last, row[2]), 0));
  writeFileSync(path, PRESTO_HEADER);
  for (let done = 0, shiftS = 0; done < count; done += rows.length, shiftS += lengthS) {
    const later = ([dm, snr, timeS, sample, downfact]) =>
      prestoLine([dm, snr, timeS + shiftS, sample && Math.round((sample * (timeS + shiftS)) / timeS), downfact]);
    appendFileSync(
      path,
      rows
        .slice(0, count - done)
        .map(later)
        .join(""),
    );
  }
  return path;
}

/** The beams as the lines of one survey CSV, header first and the rest in random order. */
export function surveyText(beams, seed) {
  const lines = beams.flatMap((beam, i) =>
    rowsOf(beam).map(
      ([dm, snr, ...rest]) => `SIM,60000,G${i >> 3}.00+00.50,${i & 7},${dm.toFixed(2)},${snr.toFixed(2)},${rest}`,
    ),
  );
  return `survey,mjd,pointing,beam,dm,snr,time,sample,downfact\n${shuffled(lines, seed).join("\n")}\n`;
}
