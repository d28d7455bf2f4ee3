import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Plain } from "../domain/plain.ts";
import { type Setting, settingValues } from "../domain/settings.ts";

export type ClusterSettings = Plain<pb.ClusterSettings>;

export const METHODS = ["ranked", "paper"] as const;

/** The defaults are the paper's, but for `maxIterations` and `recall`. */
export const PARAMETERS = {
  neighbours: { default: 50, min: 1, max: LIMITS.neighbours, whole: true, help: "K, the neighbours in a row's rho" },
  eta: { default: 1, min: 0, help: "the polynomial kernel's offset" },
  degree: { default: 4, min: 1, max: 32, whole: true, help: "the polynomial kernel's degree" },
  rhoMin: { default: 0, min: 0, max: 1, help: "rows whose rho is no higher are outliers" },
  deltaMin: { default: 0.02, min: 0, max: 1, help: "rows whose delta is higher are peaks" },
  theta: { default: 0.00005, min: 1e-12, help: "the width of the rho cut's bins" },
  gamma: { default: 0.03, min: 1e-12, help: "the width of the delta cut's bins" },
  sigma: { default: 8, min: 1e-12, help: "the RBF kernel's width" },
  unit: { default: 1161, min: 1, max: LIMITS.tableRows, whole: true, help: "candidates in a unit" },
  window: { default: 2, min: 1, max: 100, whole: true, help: "units in a block" },
  maxIterations: { default: 300, min: 1, max: 10_000, whole: true, help: "the most rounds of k-means" },
  share: { default: 0.5, min: 0, max: 1, help: "the share of known pulsars that selects a cluster" },
  recall: { default: 0.85, min: 1e-6, max: 1, help: "ranked: accept down to this share of the known pulsars" },
} satisfies Record<string, Setting>;

export type Settings = ClusterSettings & Record<keyof typeof PARAMETERS, number>;

/** Checks the settings and fills in the defaults. */
export function completeSettings(given: ClusterSettings): Settings {
  const method = given.method || "ranked";
  if (!METHODS.some((known) => known === method)) throw invalid(`settings.method: give ${METHODS.join(" or ")}`);
  return { ...given, method, ...settingValues(PARAMETERS, given) };
}
