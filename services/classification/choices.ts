import { invalid } from "../domain/error.ts";

export const ALM_SCHEMES = ["2", "4*", "4", "7", "8"] as const;
export const FILTERS = ["infogain", "gainratio", "symmetrical", "correlation", "oner"] as const;
export const PAPER_LEARNERS = ["forest", "j48", "jrip", "part", "smo", "mlp"] as const;

export type Scheme = (typeof ALM_SCHEMES)[number];
export type Filter = (typeof FILTERS)[number];

/** `value`, which must be one of `choices`. */
export function oneOf<Choice extends string>(field: string, choices: readonly Choice[], value: string): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw invalid(`${field}: "${value.slice(0, 40)}" is not one of ${choices.join(", ")}`);
}
