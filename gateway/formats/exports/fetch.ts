import type { Observation } from "../../../services/domain/beam.ts";
import type { Candidates } from "../../../services/domain/candidates.ts";
import { pick } from "../../../services/domain/pick.ts";
import { earthSpeedTowards, hasPosition } from "../../../services/domain/sky.ts";
import type { CsvTable } from "../write-csv.ts";

/** The columns of the table of beams that `fetchTable` needs and this beam lacks. */
export function lackedByFetch(observation: Observation, knowsStart: boolean): string[] {
  const { rawFile, rawSampleTimeS, barycentric, mjd } = observation;
  return [
    rawFile === undefined && "raw_file",
    rawSampleTimeS === undefined && "raw_sample_time_s",
    (!knowsStart || (barycentric && mjd === undefined)) && "mjd",
    barycentric && !hasPosition(observation) && "ra and dec",
  ].filter((column) => typeof column === "string");
}

/** The accepted candidates, as the candmaker of `your` reads them to make FETCH's input. */
export function fetchTable(candidates: Candidates, observation: Observation): CsvTable {
  const { rawFile = "", rawSampleTimeS, barycentric, mjd } = observation;
  const rows = [...candidates.accepted.keys()].filter((row) => candidates.accepted[row]);
  const same = (name: string, text: string) => ({ name, texts: rows.map(() => text) });
  // Moving towards the source, the telescope meets in one second more than a second's worth of its pulses.
  const stretch = barycentric && hasPosition(observation) ? 1 + earthSpeedTowards(observation, mjd!) : 1;
  const log2Samples = (row: number) => Math.log2(candidates.widthMs[row]! / 1000 / rawSampleTimeS!);
  return {
    columns: [
      same("file", rawFile),
      { name: "snr", numbers: pick(candidates.snr, rows) },
      { name: "width", numbers: Uint32Array.from(rows, (row) => Math.max(0, Math.round(log2Samples(row)))) },
      { name: "dm", numbers: pick(candidates.dm, rows) },
      same("label", "0"),
      {
        name: "stime",
        numbers: pick(candidates.timeS, rows).map((timeS) => Math.round((1e6 * timeS) / stretch) / 1e6),
      },
      same("chan_mask_path", ""),
      same("num_files", "1"),
    ],
  };
}
