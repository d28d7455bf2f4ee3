import type * as pb from "../../proto/generated/pulsift/v1/candidates_pb.ts";
import type { Plain } from "./plain.ts";

export type Candidates = Plain<pb.Candidates>;

export const DEFAULT_THRESHOLD = 0.5;

/** Raised whenever a feature's definition changes, so that a model is never given numbers it has not learnt. */
export const FEATURES_VERSION = 1;

/** A candidate's id. Labels are stored under it, so its form must never change. */
export function candidateId(beam: string, dm: number, sample: number): string {
  return `${beam}_DM${Math.round(Math.fround(dm) * 1000) / 1000}_S${sample}`;
}
