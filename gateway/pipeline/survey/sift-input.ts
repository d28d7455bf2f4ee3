import type { Observation } from "../../../services/domain/beam.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { CallContext } from "../../../services/runtime/service.ts";
import { giveUp } from "../../../wasm-core/src/pulses/loaded-beam.ts";
import type { BeamRow } from "../../formats/beams-table.ts";
import { type BeamInput, type Refusal, readInput } from "../../formats/events/beam-input.ts";
import { inspect } from "../../formats/events/input-file.ts";
import { leaveEvents } from "../../formats/events/spare-events.ts";
import { type SiftRequest, type SiftResponse, type SiftSettings, siftBeam } from "../stages.ts";
import type { SavedResults } from "./saved-results.ts";

/** All that decides one beam's result, and where to keep that for a run that resumes. */
export interface BeamOrder {
  input: BeamInput;
  settings: SiftSettings;
  /** Takes the place of the band in the beam's `.inf`. */
  band?: { centreMhz: number; bandwidthMhz: number };
  /** What the table of beams says of it. */
  row?: BeamRow;
  saved?: SavedResults;
}

export interface BeamResult {
  response: SiftResponse;
  /** The band that it was sifted with. */
  centreMhz?: number;
  bandwidthMhz?: number;
  observation: Observation;
  /** False where its times do not count from the start of the observation. */
  knowsStart: boolean;
  /** Files that it did without. */
  refused: Refusal[];
  /** True where an interrupted run had finished it. */
  isResumed?: boolean;
}

/** Sifts a beam somewhere: on this thread, on a server or through a broker. */
export type SiftOne = (request: SiftRequest, context: CallContext) => Promise<SiftResponse>;

/** Reads a beam and sifts it. As a task of the pool, it keeps the events on one thread. */
export async function siftInput(order: BeamOrder, context: CallContext, sift: SiftOne = siftBeam): Promise<BeamResult> {
  const { settings, band, row, saved } = order;
  const input = { ...order.input, files: context.timed("look at files", () => order.input.files.map(inspect)) };
  const place = saved && (await import("./saved-results.ts")).placeOf(saved, { ...order, input });
  const earlier = place?.load();
  if (earlier) return { ...earlier, isResumed: true };

  const read = await context.timed("read", () => readInput(context.core, input));
  const beam = {
    ...(row ? (await import("../../formats/beams-table.ts")).overlay(read.beam, row) : read.beam),
    ...band,
  };
  giveUp(beam.events);
  if (band) beam.observation.topChannelMhz = undefined;
  const response = await sift({ beam, settings }, context).catch((cause: unknown) => {
    const { code, message } = PulsiftError.from(cause);
    throw new PulsiftError(code, `${beam.name}: ${message}`, { cause });
  });
  // A call over the network may have handed the columns on, and a survey's or a list's are laid out otherwise.
  if (sift === siftBeam && !input.events && !input.listed) leaveEvents(beam.events);
  const { centreMhz, bandwidthMhz, observation } = beam;
  const knowsStart = input.listed?.knowsStart !== false || row?.observation.mjd !== undefined;
  const result = { response, centreMhz, bandwidthMhz, observation, knowsStart, refused: read.refused };
  if (place) context.timed("save for resuming", () => place.save(result));
  return result;
}
