import type { SiftSettings } from "../../pipeline/stages.ts";
import { createRemoteSifter } from "../../pipeline/survey/remote-sifter.ts";
import type { Sifter } from "../../pipeline/survey/sifter.ts";
import { createModels } from "../../streams/models.ts";
import { STAGE_QUEUES } from "../../streams/queues.ts";
import { beamJob, siftOnBroker } from "../../streams/submit-beam.ts";
import type { SiftFlags } from "../commands/sift.ts";
import { openCommandBroker } from "../streams/open-broker.ts";

/** Reads beams here and has a broker's workers sift them. */
export async function openBrokerSifter({ nats, survey, inFlight }: SiftFlags, choice: SiftSettings["model"]) {
  const broker = await openCommandBroker(nats!, STAGE_QUEUES);
  const close: Sifter["close"] = () => broker.connection.close();
  try {
    const model = await createModels(broker).shelve(choice);
    const step = "sift through the broker";
    return createRemoteSifter(
      inFlight,
      step,
      (request) => siftOnBroker(broker, beamJob(survey, model, request)),
      close,
    );
  } catch (error) {
    await close();
    throw error;
  }
}
