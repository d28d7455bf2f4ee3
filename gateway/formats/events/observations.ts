import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { parseNumber } from "./cells.ts";

/** An observation's survey, MJD, pointing and beam. Those that a file lacks are empty. */
export type ObservationKey = readonly string[];

export const NO_KEY: ObservationKey = ["", "", "", ""];

// Fewer rows than this for each observation show that the key is not one.
const FEWEST_MEAN_ROWS = 2;
const TRUSTED_OBSERVATIONS = 100;

/** Spells a key in one way, since a spreadsheet rewrites 56475.0 as 56475 and 03 as 3. */
export function tidyKey(key: ObservationKey): ObservationKey {
  const [survey = "", mjd = "", pointing = "", beam = ""] = key.map((cell) => cell.normalize("NFKC"));
  const number = (text: string) => String(parseNumber(text.replace(",", ".")) ?? text);
  return [survey, number(mjd), pointing, /^\d{1,15}([.,]0+)?$/.test(beam) ? number(beam) : beam];
}

/** Says why a tidy key names no observation, if it does not. */
export function faultOfKey([survey, mjd, pointing]: ObservationKey): string | undefined {
  if (!Number.isFinite(Number(mjd))) return `mjd must be a number, not ${JSON.stringify(mjd!.slice(0, 40))}`;
  return /^(total|sum)$/i.test(survey!) && pointing === "" ? "this is a row of totals. Remove it." : undefined;
}

/** Equal for keys of the same observation only. A survey's names are the same in any letter case. */
export function keyId([survey, mjd, pointing, beam]: ObservationKey): string {
  return `${survey!.toLowerCase()}\n${mjd}\n${pointing!.toLowerCase()}\n${beam}`;
}

export interface Observations {
  /** By number. Rows that have no key belong to number 0. */
  keys: ObservationKey[];
  observationOf(key: ObservationKey): number;
  /** Refuses a file that has about as many observations as `rows`. */
  checkAgainst(rows: number): void;
}

/** Numbers the observations in a file as they are met. */
export function createObservations(label: string): Observations {
  const keys = [NO_KEY];
  const numbers = new Map([[keyId(NO_KEY), 0]]);
  const refuse = (cause: string) =>
    invalid(`${label}: ${cause}. Survey, mjd, pointing and beam must be the same for all rows of one.`);
  return {
    keys,
    observationOf(key) {
      const number = numbers.get(keyId(key)) ?? keys.length;
      if (number > LIMITS.observationsInFile) throw refuse(`more than the limit of ${number - 1} observations`);
      numbers.set(keyId(key), number);
      // Which spelling names the beam must not depend on the order of the rows.
      if (number === keys.length || key.join() < keys[number]!.join()) keys[number] = key;
      return number;
    },
    checkAgainst(rows) {
      const count = keys.length - 1;
      if (count > TRUSTED_OBSERVATIONS && rows < count * FEWEST_MEAN_ROWS) {
        throw refuse(`its ${rows} rows fall into ${count} observations`);
      }
    },
  };
}
