import type { Entry, Part } from "./run.ts";

/** Accepted candidates come first. S/N orders those that are all but certain, and lifts bright rejected ones. */
export function merit({ accepted, score, snr, timeS }: Entry): number {
  // Only a pulse has a time. Folded candidates keep the order of their ranking.
  const brightness = snr > 0 && !Number.isNaN(timeS) ? snr / (snr + 30) / 2 : 0;
  return (accepted ? 2 : 0) + (score || 0) + brightness;
}

export function byMerit(a: Entry, b: Entry): number {
  return merit(b) - merit(a);
}

function columnOf({ columns }: Part, name: string) {
  return columns.find((column) => column.name === name);
}

export function idsOf(part: Part): readonly string[] {
  return columnOf(part, "id")?.texts ?? [];
}

/** A column of numbers by its name; empty where the part has none. */
export function numbersOf(part: Part, name: string): ArrayLike<number> {
  return columnOf(part, name)?.numbers ?? [];
}

/** All the candidates of the part at `index`, row by row. */
export function entriesOf(part: Part, index: number): Entry[] {
  const texts = (name: string) => columnOf(part, name)?.texts ?? [];
  const [accepted, reason, source] = [texts("accepted"), texts("reason"), texts("source")];
  const numbers = (name: string) => numbersOf(part, name);
  const [score, timeS, dm, snr] = [numbers("score"), numbers("time_s"), numbers("dm"), numbers("snr")];
  const [widthMs, periodS] = [numbers("width_ms"), numbers("period_s")];
  return idsOf(part).map((id, row) => ({
    id,
    part: index,
    score: score[row] ?? Number.NaN,
    accepted: accepted[row] === "true",
    reason: reason[row] ?? "",
    source: source[row] ?? "",
    timeS: timeS[row] ?? Number.NaN,
    dm: dm[row] ?? Number.NaN,
    snr: snr[row] ?? Number.NaN,
    widthMs: widthMs[row] ?? Number.NaN,
    periodS: periodS[row] ?? Number.NaN,
  }));
}
