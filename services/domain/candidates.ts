import type * as pb from "../../proto/generated/pulsift/v1/candidates_pb.ts";
import type { Plain } from "./plain.ts";

export type Candidates = Plain<pb.Candidates>;

export const DEFAULT_THRESHOLD = 0.5;

/** The kind of features that pulse candidates have, as a model names it. */
export const PULSE_FEATURES = "pulses";

/** Raised whenever a feature's definition changes, so that a model is never given numbers it has not learnt. */
export const FEATURES_VERSION = 1;

/** In `Candidates.pulse`: the candidate is none of the beam's pulses. */
export const NO_PULSE = 2 ** 32 - 1;

/** Candidates with the columns in `given`, and all others empty. */
export function createCandidates(beam: string, given: Partial<Candidates> = {}): Candidates {
  return {
    beam,
    id: [],
    timeS: new Float64Array(0),
    dm: new Float32Array(0),
    dmError: new Float32Array(0),
    snr: new Float32Array(0),
    widthMs: new Float32Array(0),
    events: new Uint32Array(0),
    score: new Float32Array(0),
    accepted: [],
    reason: [],
    features: { columns: [] },
    featuresVersion: 0,
    source: [],
    pulse: new Uint32Array(0),
    mjd: new Float64Array(0),
    beyondMilkyWay: [],
    beams: new Uint32Array(0),
    startTimeS: new Float64Array(0),
    stopTimeS: new Float64Array(0),
    ...given,
  };
}

/** A candidate's id. Labels are stored under it, so its form must never change. */
export function candidateId(beam: string, dm: number, sample: number): string {
  return `${beam}_DM${Math.round(Math.fround(dm) * 1000) / 1000}_S${sample}`;
}
