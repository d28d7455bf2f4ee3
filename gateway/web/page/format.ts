import type { Entry } from "../run.ts";

/** A number with `digits` decimals, or nothing where it is not known. */
export function fixed(value: number | undefined, digits: number): string {
  return value === undefined || Number.isNaN(value) ? "" : value.toFixed(digits);
}

export function significant(value: number | undefined, digits: number): string {
  return value === undefined || Number.isNaN(value) ? "" : String(Number(value.toPrecision(digits)));
}

/** A folded candidate's id without its folders, which most of them share. */
export function shortName({ id }: Entry): string {
  return id.split(/[/\\]/).at(-1)!;
}

export function whole(value: number): string {
  return value.toLocaleString("en");
}

/** "1 beam", "2,000 beams". */
export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** What is known of a candidate, in a line. */
export function measures({ snr, dm, timeS, widthMs, periodS }: Entry): string {
  const phrases = [
    [fixed(snr, 1), "S/N ", ""],
    [fixed(dm, 2), "DM ", ""],
    [fixed(timeS, 3), "at ", " s"],
    [significant(widthMs, 3), "", " ms wide"],
    [significant(1000 * periodS, 7), "period ", " ms"],
  ];
  return phrases.flatMap(([value, before, after]) => (value ? [`${before}${value}${after}`] : [])).join(" · ");
}
