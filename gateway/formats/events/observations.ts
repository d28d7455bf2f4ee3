import { PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { parseNumber } from "./cells.ts";

/** An observation's survey, MJD, pointing and beam. Those that a file lacks are empty. */
export type ObservationKey = readonly string[];

export const NO_KEY: ObservationKey = ["", "", "", ""];

/** Spells a key's numbers in one way, since a spreadsheet rewrites 56475.0 as 56475 and 03 as 3. */
export function tidyKey([survey = "", mjd = "", pointing = "", beam = ""]: ObservationKey): ObservationKey {
  const number = (text: string) => String(parseNumber(text.replace(",", ".")) ?? text);
  return [survey, number(mjd), pointing, /^\d{1,15}([.,]0+)?$/.test(beam) ? number(beam) : beam];
}

/** Equal for equal keys only. */
export function keyId(key: ObservationKey): string {
  return key.join("\n");
}

/** Numbers the observations in a file as they are met. Rows that have no key belong to number 0. */
export function createObservations(label: string): {
  keys: ObservationKey[];
  observationOf(key: ObservationKey): number;
} {
  const keys = [NO_KEY];
  const numbers = new Map([[keyId(NO_KEY), 0]]);
  return {
    keys,
    observationOf(key) {
      if (!numbers.has(keyId(key))) numbers.set(keyId(key), keys.push(key) - 1);
      if (keys.length - 1 <= LIMITS.observationsInFile) return numbers.get(keyId(key))!;
      const cause = `more than the limit of ${LIMITS.observationsInFile} observations. Is "mjd" each event's own?`;
      throw new PulsiftError("resource_exhausted", `${label}: ${cause}`);
    },
  };
}

/** Calls `use` for each run of rows that share an observation. */
export function forEachRun(observation: Uint32Array, use: (number: number, start: number, end: number) => void): void {
  for (let start = 0, end = 1; start < observation.length; start = end++) {
    while (end < observation.length && observation[end] === observation[start]) end++;
    use(observation[start]!, start, end);
  }
}
