import {
  ClusterBlockRequestSchema,
  ClusterBlockResponseSchema,
} from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import type { Block, BlockRequest } from "../../services/clustering/cluster-block.ts";
import { decode, encode } from "../../services/runtime/codec/wire.ts";
import type { Broker } from "../../services/runtime/nats/broker.ts";
import type { Handler } from "../../services/runtime/nats/consume.ts";
import { failJob, finishJob, isDone, jobId, jobOf, runJob } from "../../services/runtime/nats/jobs.ts";
import { readPayload } from "../../services/runtime/nats/messages.ts";
import { digestOf, subjectOf } from "../../services/runtime/nats/subjects.ts";
import type { Call } from "../pipeline/services.ts";
import { BLOCK_QUEUE, siblingSubject } from "./queues.ts";

/** Has a worker cluster one of PHCAL's blocks, unless one has done so before. */
export async function clusterOnBroker(broker: Broker, survey: string, request: BlockRequest): Promise<Block> {
  const data = encode(ClusterBlockRequestSchema, request);
  const message = { subject: subjectOf(BLOCK_QUEUE.kind, survey, digestOf(data)), headers: {}, data };
  const job = { id: jobId(message), message, resultSubject: siblingSubject(message.subject, "blocks") };
  return decode(ClusterBlockResponseSchema, await runJob(broker, job));
}

export function blockHandler(broker: Broker, call: Call): Handler {
  return {
    async handle(delivery, headers) {
      const job = jobOf(delivery) ?? delivery.id;
      if (await isDone(broker, job)) return;
      const request = decode(ClusterBlockRequestSchema, await readPayload(broker, delivery), { refuseUnknown: true });
      const data = encode(ClusterBlockResponseSchema, await call("clustering", "clusterBlock", request));
      await finishJob(broker, job, { subject: siblingSubject(delivery.subject, "blocks"), headers, data });
    },
    async fail(delivery, error) {
      const result = { subject: siblingSubject(delivery.subject, "blocks"), headers: {}, data: new Uint8Array(0) };
      await failJob(broker, jobOf(delivery) ?? delivery.id, delivery.id, result, error);
    },
  };
}
