import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Plain } from "../domain/plain.ts";

export type ClusterSettings = Plain<pb.ClusterSettings>;

export interface Parameter {
  usual: number;
  min: number;
  max?: number;
  whole?: boolean;
  about: string;
}

export const METHODS = ["ranked", "paper"] as const;

/** The defaults are the paper's, but for `maxIterations` and `recall`. */
export const PARAMETERS = {
  neighbours: { usual: 50, min: 1, max: LIMITS.neighbours, whole: true, about: "K, the neighbours in a row's rho" },
  eta: { usual: 1, min: 0, about: "the polynomial kernel's offset" },
  degree: { usual: 4, min: 1, max: 32, whole: true, about: "the polynomial kernel's degree" },
  rhoMin: { usual: 0, min: 0, max: 1, about: "rows whose rho is no higher are outliers" },
  deltaMin: { usual: 0.02, min: 0, max: 1, about: "rows whose delta is higher are peaks" },
  theta: { usual: 0.00005, min: 1e-12, about: "the width of the rho cut's bins" },
  gamma: { usual: 0.03, min: 1e-12, about: "the width of the delta cut's bins" },
  sigma: { usual: 8, min: 1e-12, about: "the RBF kernel's width" },
  unit: { usual: 1161, min: 1, max: LIMITS.tableRows, whole: true, about: "candidates in a unit" },
  window: { usual: 2, min: 1, max: 100, whole: true, about: "units in a block" },
  maxIterations: { usual: 300, min: 1, max: 10_000, whole: true, about: "the most rounds of k-means" },
  share: { usual: 0.5, min: 0, max: 1, about: "the share of known pulsars that selects a cluster" },
  recall: { usual: 0.85, min: 1e-6, max: 1, about: "ranked: accept down to this share of the known pulsars" },
} satisfies Record<string, Parameter>;

export type Settings = ClusterSettings & Record<keyof typeof PARAMETERS, number>;

/** Checks the settings and fills in the defaults. */
export function completeSettings(given: ClusterSettings): Settings {
  const method = given.method || "ranked";
  if (!METHODS.some((known) => known === method)) throw invalid(`settings.method: give ${METHODS.join(" or ")}`);
  const numbers = Object.entries<Parameter>(PARAMETERS).map(([name, { usual, min, max, whole }]) => {
    const value = given[name as keyof typeof PARAMETERS] ?? usual;
    if (value >= min && value <= (max ?? Number.MAX_VALUE) && (!whole || Number.isInteger(value))) return [name, value];
    const range = max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
    throw invalid(`settings.${name}: give a ${whole ? "whole " : ""}number ${range}, not ${value}`);
  });
  return { ...given, method, ...Object.fromEntries(numbers) };
}
