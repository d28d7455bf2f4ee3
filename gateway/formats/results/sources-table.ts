import type { Source } from "../../../services/domain/sources.ts";
import type { CsvTable } from "../write-csv.ts";

/** The rows of sources.csv. */
export function sourcesTable(sources: readonly Source[]): CsvTable {
  const texts = (name: string, cell: (source: Source) => string) => ({ name, texts: sources.map(cell) });
  const numbers = (name: string, cell: (source: Source) => number | undefined) => ({
    name,
    numbers: Float64Array.from(sources, (source) => cell(source) ?? Number.NaN),
  });
  return {
    columns: [
      texts("source", ({ name }) => name),
      texts("beam", ({ beam }) => beam),
      numbers("dm", ({ dm }) => dm),
      numbers("pulses", ({ pulses }) => pulses),
      numbers("max_snr", ({ maxSnr }) => maxSnr),
      numbers("period_s", ({ periodS }) => periodS),
      texts("known_name", ({ known }) => known.name),
    ],
  };
}
