import { join } from "node:path";
import { readTable } from "../../gateway/formats/table/read-table.ts";
import { labelByTruth, NO_PULSE_LABEL } from "../../gateway/formats/truth.ts";
import { findColumn } from "../../services/domain/table.ts";
import { CLI } from "../support/cli.ts";
import { mustRun } from "./measure.ts";

export const runPulsift = (...args) => mustRun(process.execPath, [CLI, ...args]).stdout;

/** Sifts folders that each have a truth.csv. Gives the candidates, their labels, and the rows that are pulses and not. */
export async function labelledRun(folders, out) {
  runPulsift("sift", ...folders, "--out", out, "--no-report");
  const file = await readTable(join(out, "candidates.csv"));
  const parts = await Promise.all(
    folders.map(async (folder) => labelByTruth(file, await readTable(join(folder, "truth.csv")))),
  );
  const labels = file.lines.map((_, row) => parts.map((part) => part[row]).join(""));
  const feature = findColumn(file, "snr_peak_dm").numbers;
  const usable = [...labels.keys()].filter((row) => labels[row] !== "" && !Number.isNaN(feature[row]));
  const [pulses, others] = [false, true].map((isNone) =>
    usable.filter((row) => (labels[row] === NO_PULSE_LABEL) === isNone),
  );
  return { file, labels, pulses, others };
}
