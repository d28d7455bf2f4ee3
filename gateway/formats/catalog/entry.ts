import { fromEcliptic, RAD } from "../../../services/domain/sky.ts";
import { parseNumber } from "../events/cells.ts";
import { POSITION_SPELLINGS, parseDec, parseRa, positionOf } from "../sky-position.ts";
import type { NamedRow } from "../table/named-rows.ts";

/** What each form of catalogue calls a field, beside its own name. The J name goes before the B name. */
export const SPELLINGS = {
  psrj: ["jname", "name", "psr", "pulsar", "source", "sourcename", "psrb"],
  ...POSITION_SPELLINGS,
  ra_error: ["raerr"],
  dec_error: ["decerr"],
  elong: [],
  elat: [],
  dm: ["dmval", "dmpccm3", "dmcm3pc", "dmpccc", "dispersionmeasure"],
  period_s: ["period", "p0", "p", "periodval", "p0s", "ps", "periodsec"],
  period_ms: ["p0ms", "pms"],
  f0: ["f0hz", "frequencyval"],
  p1: ["pdot"],
  f1: [],
  pepoch: [],
};

export type Field = keyof typeof SPELLINGS;
export type CatalogRow = NamedRow<Field>;

/** The size, in degrees or hours, of an angle's last field, and of its last digit. */
export function lastPlace(angle: string): { field: number; digit: number } {
  const field = 60 ** -(angle.match(/\d[\s:hdm°']+(?=\d)/g)?.length ?? 0);
  return { field, digit: field * 10 ** -(/[.,](\d+)/.exec(angle)?.[1]?.length ?? 0) };
}

/** An angle is good to its stated error, which is in its own units or in sexagesimal, and at best to its last digit. */
function errorDeg(row: CatalogRow, field: "ra" | "dec"): number {
  const angle = row.text(field) ?? "";
  const stated = row.text(`${field}_error`) ?? "";
  const unitDeg = field === "ra" && /\d[\s:h]+\d/.test(angle) ? 15 : 1;
  const inOwnUnits = parseNumber(stated);
  const statedDeg = inOwnUnits === undefined ? (field === "ra" ? parseRa : parseDec)(stated) : inOwnUnits * unitDeg;
  return Math.max(statedDeg ?? 0, lastPlace(angle).digit * unitDeg);
}

function placeOf(row: CatalogRow) {
  const place = positionOf(row);
  if (place) {
    const acrossDeg = errorDeg(row, "ra") * Math.cos(place.decDeg * RAD);
    return { ...place, positionErrorDeg: Math.hypot(acrossDeg, errorDeg(row, "dec")) };
  }
  const [longitude, latitude] = [row.number("elong"), row.number("elat", -90, 90)];
  return longitude === undefined || latitude === undefined ? undefined : fromEcliptic(longitude, latitude);
}

/** A row's name, and its values under the names of the catalogue's columns. */
export function entryOf(row: CatalogRow) {
  const name = row.text("psrj");
  if (name === undefined) throw row.error("the source has no name");
  const [periodMs, hz, hzPerS] = [row.number("period_ms", 0), row.number("f0", 0), row.number("f1")];
  const periodS = row.number("period_s", 0) ?? (periodMs && periodMs / 1000) ?? (hz && 1 / hz);
  const periodDerivative = row.number("p1") ?? (hzPerS && periodS && -hzPerS * periodS ** 2);
  const values = { ...placeOf(row), dm: row.number("dm"), periodS, periodDerivative, periodMjd: row.number("pepoch") };
  return { name, values };
}
