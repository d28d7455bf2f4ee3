import type { Core } from "../../wasm-core/src/core.ts";
import { type Candidates, DEFAULT_THRESHOLD, PULSE_FEATURES } from "../domain/candidates.ts";
import { invalid } from "../domain/error.ts";
import { rowCount } from "../domain/table.ts";
import { checkFeatureKind } from "./chosen-model.ts";
import { likeliestClass, type Model, predict } from "./model.ts";

export function checkThreshold(threshold = DEFAULT_THRESHOLD): number {
  if (threshold >= 0 && threshold <= 1) return threshold;
  throw invalid("threshold: expected a number from 0 to 1");
}

/** The reason that a candidate of this class is given. */
export function reasonFor(className: string, accepted: boolean): string {
  if (accepted) return "pulse";
  return ["noise", "interference", "wing"].includes(className) ? className : "low_score";
}

/** Sets each candidate's score, and accepts or rejects it with a reason. */
export async function scoreCandidates(
  core: Core,
  candidates: Candidates,
  model: Model,
  threshold?: number,
): Promise<Candidates> {
  const lowest = checkThreshold(threshold);
  const count = candidates.id.length;
  if (rowCount(candidates.features) !== count) throw invalid("candidates.features: expected a row for each id");
  if (count === 0) return { ...candidates, score: new Float32Array(0), accepted: [], reason: [] };
  checkFeatureKind(model, PULSE_FEATURES, candidates.featuresVersion);
  const prediction = await predict(core, model, candidates.features);
  const classOf = likeliestClass(model, prediction);
  const accepted = candidates.id.map((_, row) => prediction.score[row]! >= Math.fround(lowest));
  const reason = accepted.map((isAccepted, row) => reasonFor(model.classes[classOf(row, isAccepted)]!, isAccepted));
  return { ...candidates, score: prediction.score, accepted, reason };
}
