import type { Position } from "../../services/domain/sky.ts";
import type { NamedRow } from "./table/named-rows.ts";

const SEXAGESIMAL = /^([+-]?)(\d{1,3})[\s:hd°]+(\d{1,2}(?:\.\d*)?)(?:[\s:m'′]+(\d{1,2}(?:\.\d*)?))?[\sms"″'′]*$/i;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** `unitDeg` is the size of the first field of the sexagesimal form. A lone number is always in degrees. */
function parseAngle(text: string, unitDeg: number): number | undefined {
  const tidy = text.trim().replace("−", "-");
  if (DECIMAL.test(tidy)) return Number(tidy);
  const [, sign, whole, minutes, seconds = "0"] = SEXAGESIMAL.exec(tidy) ?? [];
  if (whole === undefined || Number(minutes) > 60 || Number(seconds) > 60) return undefined;
  // The sign is kept apart, or -00:12:30 would lose it.
  return (sign === "-" ? -unitDeg : unitDeg) * (Number(whole) + Number(minutes) / 60 + Number(seconds) / 3600);
}

/** Degrees from `hh:mm[:ss.s]`, `12h34m56s` or a number of degrees. Undefined for anything else. */
export function parseRa(text: string): number | undefined {
  const deg = parseAngle(text, /[d°]/i.test(text) ? 1 : 15);
  return deg !== undefined && deg >= 0 && deg <= 360 ? deg : undefined;
}

/** Degrees from `±dd:mm[:ss.s]`, `-12d34m56s` or a number of degrees. Undefined for anything else. */
export function parseDec(text: string): number | undefined {
  const deg = parseAngle(text, 1);
  return deg !== undefined && Math.abs(deg) <= 90 ? deg : undefined;
}

/** The position in a row's `ra` and `dec`, if it has one. */
export function positionOf(row: NamedRow<"ra" | "dec">): Position | undefined {
  const raDeg = row.parsed("ra", "hh:mm:ss or degrees", parseRa);
  const decDeg = row.parsed("dec", "dd:mm:ss or degrees", parseDec);
  if (raDeg !== undefined && decDeg !== undefined) return { raDeg, decDeg };
  if (raDeg === decDeg) return undefined;
  throw row.error("give both ra and dec, or neither");
}

/** What tables call the columns that `positionOf` reads. */
export const POSITION_SPELLINGS = {
  ra: ["raj", "radeg", "rajd", "raval", "rahms", "rajhms", "raj2000", "rahhmmss", "rightascension"],
  dec: ["decj", "decdeg", "decjd", "decval", "decdms", "decjdms", "decj2000", "dej2000", "decddmmss", "declination"],
};
