import type * as pb from "../../proto/generated/pulsift/v1/beam_pb.ts";
import type { Plain } from "./plain.ts";

export type Events = Plain<pb.Events>;
export type Clusters = Plain<pb.Clusters>;
export type Observation = Plain<pb.Observation>;
export type ListedCandidates = Plain<pb.ListedCandidates>;
export type Beam = Plain<pb.Beam>;

/** Zeroed columns for `count` events. */
export function createEvents(count: number): Events {
  return {
    dm: new Float32Array(count),
    snr: new Float32Array(count),
    timeS: new Float64Array(count),
    sample: new Uint32Array(count),
    downfact: new Uint32Array(count),
  };
}

/** Zeroed columns for `count` clusters. */
export function createClusters(count: number): Clusters {
  return {
    startDm: new Float32Array(count),
    stopDm: new Float32Array(count),
    startTimeS: new Float64Array(count),
    stopTimeS: new Float64Array(count),
  };
}

/** Zeroed columns for `count` listed candidates, without those that not every search gives. */
export function createListed(count: number): ListedCandidates {
  return {
    timeS: new Float64Array(count),
    dm: new Float32Array(count),
    snr: new Float32Array(count),
    widthS: new Float32Array(count),
    sample: new Uint32Array(count),
    members: new Uint32Array(0),
    startTimeS: new Float64Array(0),
    stopTimeS: new Float64Array(0),
    lowMhz: new Float32Array(0),
    highMhz: new Float32Array(0),
  };
}

/** A beam of which only the name, the events and what is in `known` are known. */
export function createBeam(name: string, events: Events, known: Partial<Beam> = {}): Beam {
  return {
    name,
    events,
    trialDms: new Float32Array(0),
    clusters: createClusters(0),
    hasClusters: false,
    observation: {},
    listed: createListed(0),
    ...known,
  };
}
