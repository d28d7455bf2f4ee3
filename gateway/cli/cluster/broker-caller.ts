import type { Call } from "../../pipeline/services.ts";
import { clusterOnBroker } from "../../streams/blocks.ts";
import { DEFAULT_SURVEY } from "../../streams/default-survey.ts";
import { BLOCK_QUEUE } from "../../streams/queues.ts";
import { openCommandBroker } from "../streams/open-broker.ts";
import type { Caller } from "./open-caller.ts";

const BLOCKS_IN_FLIGHT = 64;

/** Has a broker's workers cluster the blocks. The whole tables stay `here`. */
export async function openBrokerCaller(url: string, here: Call, survey = DEFAULT_SURVEY): Promise<Caller> {
  const broker = await openCommandBroker(url, [BLOCK_QUEUE]);
  const call: Call = (service, name, request) =>
    name === "clusterBlock"
      ? (clusterOnBroker(broker, survey, request as never) as never)
      : here(service, name, request);
  return { call, lanes: BLOCKS_IN_FLIGHT, close: () => broker.connection.close() };
}
