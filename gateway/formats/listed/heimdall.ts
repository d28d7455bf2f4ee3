import { createListed } from "../../../services/domain/beam.ts";
import type { TableFile } from "../table/read-table.ts";
import { columnOf, type SearchList } from "./list-columns.ts";

// Heimdall prints six digits of a time, which after 1,000 s is coarser than most pulses. Samples are exact.
const TIME_DIGITS = 6;
const MOST = 1e15;

/** The sample time, as the shortest number that gives every row's time to the digits that were printed. */
function sampleTimeS(timeS: Float64Array, sample: Float64Array): number | undefined {
  let [least, most] = [0, Number.POSITIVE_INFINITY];
  timeS.forEach((time, row) => {
    if (sample[row] === 0 || time === 0) return;
    // Half of the last digit, and the error of the 32-bit float that it was printed from.
    const slackS = 0.5 * 10 ** (Math.floor(Math.log10(time)) + 1 - TIME_DIGITS) + 2e-7 * time;
    least = Math.max(least, (time - slackS) / sample[row]!);
    most = Math.min(most, (time + slackS) / sample[row]!);
  });
  const rounded = Array.from({ length: 12 }, (_, digits) => Number(((least + most) / 2).toPrecision(digits + 1)));
  return rounded.find((value) => value >= least && value <= most && Number.isFinite(value));
}

/** Heimdall's 9 columns, or its coincidencer's 14, of which the count and mask of beams cannot be trusted. */
export function heimdallList(file: TableFile): SearchList {
  const snr = columnOf(file, 0, "S/N", 0, MOST);
  const sample = columnOf(file, 1, "sample", 0, MOST);
  const printedS = columnOf(file, 2, "time", 0, 1e9);
  const boxcar = columnOf(file, 3, "log2 of the boxcar", 0, 30);
  const [first, last] = [columnOf(file, 7, "first sample", 0, MOST), columnOf(file, 8, "last sample", 0, MOST)];
  const exactS = sampleTimeS(printedS, sample);
  // Rows that share no sample time come from several runs, or were written with fewer digits.
  const latest = sample.reduce((best, value, row) => (value > sample[best]! ? row : best), 0);
  const sampleS = (row: number) => exactS ?? printedS[sample[row] ? row : latest]! / (sample[row] || sample[latest]!);
  const timeS = exactS ? sample.map((value) => Number((value * exactS).toFixed(9))) : printedS;
  const timeOf = (samples: Float64Array) =>
    samples.map((value, row) => timeS[row]! + (value - sample[row]!) * sampleS(row));
  const isCoincided = file.columns.length > 9;
  return {
    listed: {
      ...createListed(0),
      timeS,
      dm: new Float32Array(columnOf(file, 5, "DM", -MOST, MOST)),
      snr: new Float32Array(snr),
      widthS: Float32Array.from(boxcar, (log2, row) => 2 ** log2 * sampleS(row)),
      sample: new Uint32Array(sample),
      members: new Uint32Array(columnOf(file, 6, "members", 0, 2 ** 32 - 1)),
      startTimeS: timeOf(first),
      stopTimeS: timeOf(last),
    },
    beams: isCoincided ? Array.from(columnOf(file, 13, "beam", 0, 1e6), String) : [],
    observation: { rawSampleTimeS: exactS },
    isOnePointing: true,
  };
}
