import { createListed } from "../../../services/domain/beam.ts";
import { DAY_S } from "../../../services/domain/sky.ts";
import { textsOf } from "../../../services/domain/table.ts";
import type { TableFile } from "../table/read-table.ts";
import { columnOf, type SearchList } from "./list-columns.ts";

// Widths are printed to 0.01 ms.
const NARROWEST_MS = 0.005;
// It lists no samples, so ids count these from midnight.
const TICKS_IN_DAY = 1e4 * DAY_S;

/** TransientX's 11 columns. They give only MJDs, but it names its file ROOT_START_BEAM.cands. */
export function transientxList(file: TableFile, stem: string): SearchList {
  const mjd = columnOf(file, 2, "MJD", 30_000, 100_000);
  const earliest = mjd.reduce((least, value) => Math.min(least, value));
  const named = Number(/_(\d{5}\.\d{10})_[^.]*$/.exec(stem)?.[1]);
  // The dispersion of a pulse that the data begins in can put its top before the start.
  const knowsStart = Math.abs(earliest - named) < 1;
  const startMjd = knowsStart ? named : Math.floor(earliest);
  return {
    listed: {
      ...createListed(0),
      timeS: mjd.map((value) => Number(((value - startMjd) * DAY_S).toFixed(6))),
      dm: new Float32Array(columnOf(file, 3, "DM", -1e6, 1e6)),
      widthS: Float32Array.from(columnOf(file, 4, "width", 0, 1e9), (ms) => Math.max(ms, NARROWEST_MS) / 1000),
      snr: new Float32Array(columnOf(file, 5, "S/N", 0, 1e15)),
      sample: Uint32Array.from(mjd, (value) => Math.round((value % 1) * TICKS_IN_DAY)),
      lowMhz: new Float32Array(columnOf(file, 6, "low frequency", 1, 1e6)),
      highMhz: new Float32Array(columnOf(file, 7, "high frequency", 1, 1e6)),
    },
    beams: textsOf(file.columns[0]!),
    observation: { mjd: startMjd },
    isOnePointing: false,
    knowsStart,
  };
}
