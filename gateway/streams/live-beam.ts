import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { EventsSchema } from "../../proto/generated/pulsift/v1/beam_pb.ts";
import { invalid, PulsiftError } from "../../services/domain/error.ts";
import { checkBeam } from "../../services/identification/check-beam.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import type { Broker } from "../../services/runtime/nats/broker.ts";
import { submitJob } from "../../services/runtime/nats/jobs.ts";
import { digestOf } from "../../services/runtime/nats/subjects.ts";
import type { SiftRequest } from "../pipeline/stages.ts";
import { type Cut, createSlicer, overlapS } from "./slicer.ts";
import { checkLiveBeam } from "./slices.ts";
import { beamJob } from "./submit-beam.ts";

export interface LiveSettings {
  survey: string;
  model: string;
  sliceS?: number;
  run?: string;
}

/** Publishes a beam's slices as its events come. */
export function openLiveBeam(broker: Broker, { beam, settings }: SiftRequest, live: LiveSettings) {
  const { survey, model, sliceS = 2, run = randomUUID() } = live;
  checkBeam(beam);
  checkLiveBeam(beam);
  if (beam.events.dm.length > 0) throw invalid("beam.events: a live beam's events are given to add()");
  if (settings.plots || settings.members) throw invalid("settings: a live beam gives neither plots nor members");
  if (!(sliceS > 0 && Number.isFinite(sliceS))) throw invalid("sliceS: give a positive number");
  if (run === "") throw invalid("run: must not be empty");
  const marginS = overlapS(beam);
  // With another model or setting, the same observation is other work, which needs an end of its own.
  const work = digestOf(beamJob(survey, model, { beam, settings }).id, `${sliceS}`).slice(0, 8);
  const [slicer, inTurn] = [createSlicer(`${run}.${work}`, sliceS, marginS), pLimit(1)];
  let hasEnded = false;

  function publish(cuts: Generator<Cut>, isEnd = false): Promise<void> {
    return inTurn(async () => {
      if (hasEnded) throw new PulsiftError("failed_precondition", `the beam ${beam.name} has ended`);
      for (const { events, slice } of cuts) {
        await submitJob(broker, beamJob(survey, model, { beam: { ...beam, events }, settings, slice }));
      }
      hasEnded = isEnd;
    });
  }

  return {
    overlapS: marginS,
    add: async (events: unknown, untilS: number) => publish(slicer.add(toPlain(EventsSchema, events), untilS)),
    end: () => publish(slicer.end(), true),
  };
}
