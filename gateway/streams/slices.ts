import type * as pb from "../../proto/generated/pulsift/v1/streams_pb.ts";
import type { Beam } from "../../services/domain/beam.ts";
import { NO_PULSE } from "../../services/domain/candidates.ts";
import { invalid } from "../../services/domain/error.ts";
import { LIMITS } from "../../services/domain/limits.ts";
import { pickRows } from "../../services/domain/pick.ts";
import type { Plain } from "../../services/domain/plain.ts";
import type { SiftJob } from "../pipeline/stages.ts";
import { filterCandidates } from "./candidate-columns.ts";

export type Slice = Plain<pb.Slice>;
export type StageMessage = Plain<pb.StageMessage>;

export const isSlice = ({ run }: Slice) => run !== "";

export function owns({ startS = -Infinity, stopS = Infinity }: Slice, timeS: number): boolean {
  return timeS >= startS && timeS < stopS;
}

/** A slice is too short to show its band or its plan, and each would guess its own. */
export function checkLiveBeam({ centreMhz, bandwidthMhz, trialDms, listed }: Beam): void {
  if (!centreMhz || !bandwidthMhz) throw invalid("beam: a live beam needs centre_mhz and bandwidth_mhz");
  if (trialDms.length === 0) throw invalid("beam.trial_dms: a live beam needs its DM plan");
  if (listed.dm.length > 0) throw invalid("beam.listed: a live beam is made of events");
}

export function checkSlice(beam: Beam, slice: Slice): void {
  const { index, startS, stopS, last } = slice;
  if (!isSlice(slice)) {
    if (index > 0 || last || startS !== undefined || stopS !== undefined) throw invalid("slice.run: must be given");
    return;
  }
  checkLiveBeam(beam);
  if (index >= LIMITS.slicesInBeam) throw invalid(`slice.index: over the limit of ${LIMITS.slicesInBeam} slices`);
  if (!owns(slice, startS ?? -Infinity)) throw invalid("slice.stop_s: must be later than start_s");
}

/** The candidates that a slice announces, of those that the sources stage has judged. Sources are named at the end. */
export function announcedCandidates({ candidates }: SiftJob, slice: Slice) {
  const isOwn = (row: number) => candidates.pulse[row] !== NO_PULSE && owns(slice, candidates.timeS[row]!);
  return { ...filterCandidates(candidates, isOwn), source: [], pulse: new Uint32Array(0) };
}

/** What the end of the beam needs of a slice that is ready for the sources stage. */
export function ownedPart(job: SiftJob, slice: Slice, empty: SiftJob): SiftJob {
  const { faint, sweepSPerDm } = job.pulses;
  const rows = [...faint.timeS.keys()].filter((row) => owns(slice, faint.timeS[row]!));
  // One copy of the plan and the catalogue is enough.
  const shared = slice.last ? { beam: { ...job.beam, events: empty.beam.events }, settings: job.settings } : {};
  return {
    ...empty,
    ...shared,
    pulses: { ...empty.pulses, sweepSPerDm, faint: pickRows(faint, rows) },
    candidates: filterCandidates(job.candidates, (row) => owns(slice, job.candidates.timeS[row]!)),
  };
}
