import { invalid } from "../domain/error.ts";
import type { IdentifySettings } from "../domain/pulses.ts";

export interface PaperSettings {
  eps: number;
  minPoints: number;
  binWeight: number;
  slopeThreshold: number;
}

export const PAPER_DEFAULTS: PaperSettings = { eps: 6, minPoints: 5, binWeight: 0.75, slopeThreshold: 0.5 };

// DBSCAN's work grows as the square of eps.
const LARGEST_EPS = 100;

/** The paper's parameters if that is the method asked for, and otherwise undefined. */
export function paperSettings(given: IdentifySettings): PaperSettings | undefined {
  if (given.method === "" || given.method === "default") return undefined;
  if (given.method !== "paper") throw invalid(`method: "${given.method}" is unknown. Give "default" or "paper".`);
  const {
    eps = PAPER_DEFAULTS.eps,
    minPoints = PAPER_DEFAULTS.minPoints,
    binWeight = PAPER_DEFAULTS.binWeight,
    slopeThreshold = PAPER_DEFAULTS.slopeThreshold,
  } = given;
  if (!(eps > 0 && eps <= LARGEST_EPS)) throw invalid(`eps: must be above 0 and at most ${LARGEST_EPS}, not ${eps}`);
  if (!(minPoints >= 1)) throw invalid(`min_points: must be at least 1, not ${minPoints}`);
  if (!(binWeight > 0)) throw invalid(`bin_weight: must be above 0, not ${binWeight}`);
  if (!(slopeThreshold >= 0)) throw invalid(`slope_threshold: must be at least 0, not ${slopeThreshold}`);
  return { eps, minPoints, binWeight, slopeThreshold };
}
