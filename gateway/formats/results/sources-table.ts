import type { CatalogMatch, Source } from "../../../services/domain/sources.ts";
import { type Column, numberColumn, type Table, textColumn } from "../../../services/domain/table.ts";

function columnsOf<Row>(rows: readonly Row[]) {
  return {
    texts: (name: string, cell: (row: Row) => string) => textColumn(name, rows.map(cell)),
    numbers: (name: string, digits: number, cell: (row: Row) => number | undefined) =>
      numberColumn(
        name,
        Float64Array.from(rows, (row) => Number(cell(row)?.toPrecision(digits))),
      ),
  };
}

/** The columns that tell of a match with the catalogue. */
export function knownColumns(matches: readonly CatalogMatch[]): Column[] {
  const { texts, numbers } = columnsOf(matches);
  return [
    texts("known_name", ({ name }) => name),
    texts("known_basis", ({ basis }) => basis),
    numbers("known_separation_deg", 3, ({ separationDeg }) => separationDeg),
    numbers("known_dm_difference", 3, ({ dmDifference }) => dmDifference),
    numbers("known_period_ratio", 6, ({ periodRatio }) => periodRatio),
    numbers("known_period_difference_s", 3, ({ periodDifferenceS }) => periodDifferenceS),
  ];
}

/** The rows of sources.csv: one for each source in each beam that has it. */
export function sourcesTable(sources: readonly Source[]): Table {
  const { texts, numbers } = columnsOf(sources);
  return {
    columns: [
      texts("source", ({ name }) => name),
      texts("beam", ({ beam }) => beam),
      numbers("dm", 6, ({ dm }) => dm),
      numbers("pulses", 10, ({ pulses }) => pulses),
      numbers("max_snr", 7, ({ maxSnr }) => maxSnr),
      numbers("period_s", 10, ({ periodS }) => periodS),
      ...knownColumns(sources.map(({ known }) => known)),
      numbers("dm_error", 2, ({ dmError }) => dmError),
      numbers("claimed", 10, ({ claimed }) => claimed),
      numbers("period_error_s", 2, ({ periodErrorS }) => periodErrorS),
      numbers("period_false_alarm", 2, ({ periodFalseAlarm }) => periodFalseAlarm),
      texts("brightest_id", ({ brightestId }) => brightestId),
      numbers("time_s", 15, ({ timeS }) => timeS),
      numbers("width_ms", 7, ({ widthMs }) => widthMs),
      numbers("mjd", 16, ({ mjd }) => mjd),
      numbers("ra_deg", 9, ({ raDeg }) => raDeg),
      numbers("dec_deg", 8, ({ decDeg }) => decDeg),
      texts("beyond_milky_way", ({ beyondMilkyWay }) => String(beyondMilkyWay ?? "")),
    ],
  };
}
