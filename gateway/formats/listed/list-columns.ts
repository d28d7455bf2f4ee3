import type { ListedCandidates, Observation } from "../../../services/domain/beam.ts";
import { numbersOf, rowError, type TableFile } from "../table/read-table.ts";

/** One search's whole list. A column is empty where that search does not give it. */
export interface SearchList {
  listed: ListedCandidates;
  /** Each row's beam, where the file says. */
  beams: string[];
  observation: Observation;
  /** Whether the beams of one file were observed at once. */
  isOnePointing: boolean;
  /** Set where the rows give MJDs: whether their times count from the start of the observation. */
  knowsStart?: boolean;
}

/** The numbers in a list's column, which must all lie from `least` to `most`. */
export function columnOf(file: TableFile, place: number, name: string, least: number, most: number): Float64Array {
  const numbers = numbersOf(file, { ...file.columns[place]!, name });
  const row = numbers.findIndex((value) => !(value >= least && value <= most));
  if (row < 0) return numbers;
  throw rowError(
    file,
    row,
    `column ${place + 1} (${name}) must be from ${least} to ${most}, not ${Number.isNaN(numbers[row]) ? "empty" : numbers[row]}`,
  );
}
