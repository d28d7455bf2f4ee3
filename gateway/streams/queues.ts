import { type Broker, type BrokerOptions, openBroker } from "../../services/runtime/nats/broker.ts";
import type { Queue } from "../../services/runtime/nats/layout.ts";
import { STAGES } from "../pipeline/stages.ts";

/** The chain's queues, in its order. */
export const STAGE_QUEUES: readonly Queue[] = STAGES.map(({ service }, index) => ({
  stage: service,
  kind: index === 0 ? "events" : service,
}));

export const BLOCK_QUEUE: Queue = { stage: "clustering", kind: "clustering" };

export function openPipelineBroker(options: BrokerOptions): Promise<Broker> {
  return openBroker(options, [...STAGE_QUEUES, BLOCK_QUEUE]);
}

/** The subject of the same survey and beam in another stream. */
export function siblingSubject(subject: string, kind: string): string {
  return ["pulsift", kind, ...subject.split(".").slice(2)].join(".");
}
