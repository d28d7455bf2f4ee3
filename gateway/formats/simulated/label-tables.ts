import { numberColumn, type Table, textColumn } from "../../../services/domain/table.ts";
import type { Interference, TruePulse } from "../../../services/simulation/recipe.ts";

/** What was put into one beam. */
export interface Labels {
  name: string;
  truth: TruePulse[];
  interference: Interference[];
}

function columnsOf<Row>(rows: Row[]) {
  return {
    texts: (name: string, cell: (row: Row) => string) => textColumn(name, rows.map(cell)),
    numbers: (name: string, decimals: number, cell: (row: Row) => number | undefined) =>
      numberColumn(
        name,
        Float64Array.from(rows, (row) => Math.round((cell(row) ?? Number.NaN) * 10 ** decimals) / 10 ** decimals),
      ),
  };
}

/** A beam's rows of `truth.csv`. */
export function truthTable({ name, truth }: Labels): Table {
  const { texts, numbers } = columnsOf(truth);
  return {
    columns: [
      texts("beam", () => name),
      texts("kind", (pulse) => pulse.kind),
      texts("source", (pulse) => pulse.source),
      numbers("time_s", 6, (pulse) => pulse.timeS),
      numbers("dm", 3, (pulse) => pulse.dm),
      numbers("width_ms", 3, (pulse) => pulse.widthMs),
      numbers("snr", 2, (pulse) => pulse.snr),
      numbers("period_s", 7, (pulse) => pulse.periodS),
      // Rounding must not put the peak outside the tolerances.
      numbers("time_tol_s", 6, (pulse) => pulse.timeTolS + 1e-6),
      numbers("dm_tol", 3, (pulse) => pulse.dmTol + 1e-3),
      numbers("peak_time_s", 6, (pulse) => pulse.peakTimeS),
      numbers("peak_dm", 2, (pulse) => pulse.peakDm),
      numbers("injected_snr", 2, (pulse) => pulse.injectedSnr),
    ],
  };
}

/** A beam's rows of `interference.csv`. */
export function interferenceTable({ name, interference }: Labels): Table {
  const { texts, numbers } = columnsOf(interference);
  return {
    columns: [
      texts("beam", () => name),
      texts("kind", (episode) => episode.kind),
      numbers("time_s", 6, (episode) => episode.timeS),
      numbers("duration_s", 6, (episode) => episode.durationS),
      numbers("snr", 2, (episode) => episode.snr),
    ],
  };
}
