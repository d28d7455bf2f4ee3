import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { DUPLICATE, type KnownPulse, matchTruth } from "../../services/domain/match-truth.ts";
import { findColumn, textsOf } from "../../services/domain/table.ts";
import { parseFileName } from "./events/file-names.ts";
import { numbersOf, requireColumn, rowError, type TableFile } from "./table/read-table.ts";

/** The label of a candidate that is none of the known pulses. */
export const NO_PULSE_LABEL = "non-pulsar";

type Truth = KnownPulse & { kind: string };

export function isTruth(file: TableFile): boolean {
  return findColumn(file, "time_tol_s") !== undefined;
}

function finiteNumbers(file: TableFile, name: string): Float64Array {
  const numbers = numbersOf(file, requireColumn(file, name));
  const row = numbers.findIndex((value) => !Number.isFinite(value));
  if (row >= 0) throw rowError(file, row, `expected a number in column "${name}"`);
  return numbers;
}

// A beam without pulses has no row, so the beams whose files lie beside the truth count too.
function pulsesByBeam(file: TableFile): Map<string, Truth[]> {
  const beside = readdirSync(dirname(file.label))
    .map(parseFileName)
    .filter(({ kind }) => kind === "events");
  const beams = new Map(beside.map(({ stem }) => [stem, [] as Truth[]]));
  const [timeS, dm, snr, timeTolS, dmTol] = ["time_s", "dm", "snr", "time_tol_s", "dm_tol"].map((name) =>
    finiteNumbers(file, name),
  );
  const kinds = findColumn(file, "kind")?.texts ?? [];
  for (const [row, beam] of textsOf(requireColumn(file, "beam")).entries()) {
    const pulse = {
      timeS: timeS![row]!,
      dm: dm![row]!,
      snr: snr![row]!,
      timeTolS: timeTolS![row]!,
      dmTol: dmTol![row]!,
    };
    if (!beams.has(beam)) beams.set(beam, []);
    beams.get(beam)!.push({ ...pulse, kind: kinds[row]?.toLowerCase() || "pulse" });
  }
  return beams;
}

/** Labels candidates by a truth.csv. Those of other beams, and further ones on a pulse that has one, get "". */
export function labelByTruth(candidates: TableFile, truthFile: TableFile): string[] {
  const truth = pulsesByBeam(truthFile);
  const [timeS, dm, snr] = ["time_s", "dm", "snr"].map((name) => finiteNumbers(candidates, name));
  const rowsOf = new Map<string, number[]>();
  for (const [row, beam] of textsOf(requireColumn(candidates, "beam")).entries())
    (rowsOf.get(beam) ?? rowsOf.set(beam, []).get(beam)!).push(row);

  const labels = candidates.lines.map(() => "");
  for (const [beam, rows] of rowsOf) {
    const pulses = truth.get(beam)?.filter((pulse) => pulse.snr > 0);
    if (!pulses) continue;
    const own = (column: Float64Array | undefined) => rows.map((row) => column![row]!);
    for (const [i, match] of matchTruth(pulses, { timeS: own(timeS), dm: own(dm), snr: own(snr) }).entries())
      if (match !== DUPLICATE) labels[rows[i]!] = pulses[match]?.kind ?? NO_PULSE_LABEL;
  }
  return labels;
}
