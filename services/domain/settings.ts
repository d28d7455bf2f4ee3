import { invalid } from "./error.ts";

/** A number that the user may change. */
export interface Setting {
  default: number;
  min: number;
  max?: number;
  whole?: boolean;
  help: string;
}

/** Each setting's value: the one that is `given`, which must be within its range, or else its default. */
export function settingValues<Name extends string>(
  settings: Record<Name, Setting>,
  given: Partial<Record<NoInfer<Name>, number | undefined>>,
): Record<Name, number> {
  const values = Object.entries<Setting>(settings).map(([name, { default: usual, min, max, whole }]) => {
    const value = given[name as Name] ?? usual;
    if (value >= min && value <= (max ?? Number.MAX_VALUE) && (!whole || Number.isInteger(value))) return [name, value];
    const range = max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
    throw invalid(`settings.${name}: must be a ${whole ? "whole " : ""}number ${range}, not ${value}`);
  });
  return Object.fromEntries(values);
}
