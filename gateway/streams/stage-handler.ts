import type { Broker } from "../../services/runtime/nats/broker.ts";
import type { Delivery, Handler } from "../../services/runtime/nats/consume.ts";
import { failJob, isDone, JOB_HEADER, jobId, jobOf, recordJob, sendResult } from "../../services/runtime/nats/jobs.ts";
import { readPayload, send } from "../../services/runtime/nats/messages.ts";
import { fromToken } from "../../services/runtime/nats/subjects.ts";
import type { LocalPool } from "../pipeline/local-pool.ts";
import { announce } from "./announce.ts";
import { gatherSlice } from "./gather-slices.ts";
import { MODEL_HEADER, type Models } from "./models.ts";
import { STAGE_QUEUES, siblingSubject } from "./queues.ts";

export interface StageTools {
  broker: Broker;
  pool: LocalPool;
  models: Models;
}

function namesOf({ subject }: Delivery) {
  const [survey = "", ...beam] = subject.split(".").slice(2).map(fromToken);
  return { survey, beam: beam.join(".") };
}

/** Handles the queue of the stage at `from`, and runs the stages up to, but without, `to` in one go. */
export function stageHandler({ broker, pool, models }: StageTools, from: number, to: number): Handler {
  const scores = STAGE_QUEUES.slice(from, to).some(({ stage }) => stage === "classification");

  /** A publisher in another language need give neither the job's id nor a model. */
  async function identify(delivery: Delivery) {
    const [job, model] = [jobOf(delivery), delivery.headers[MODEL_HEADER]];
    if (job && model) return { job, model };
    const data = await readPayload(broker, delivery);
    const digest = await models.shelve({ name: model ?? "", file: new Uint8Array(0) });
    return { job: job ?? jobId({ subject: delivery.subject, data }, digest), model: digest, data };
  }

  return {
    async handle(delivery, trace) {
      const { job, model, data } = await identify(delivery);
      if (await isDone(broker, job)) return;
      const { survey } = namesOf(delivery);
      // A copy, since the bytes may share their memory with other messages.
      const payload = new Uint8Array(data ?? (await readPayload(broker, delivery)));
      const advance = { from, to, payload, survey, job, model: scores ? (await models.load(model)).file : undefined };
      const output = await pool.run("advanceBeam", advance, { handOver: [payload.buffer] });

      const next = STAGE_QUEUES[to];
      const subject = siblingSubject(delivery.subject, next?.kind ?? "candidates");
      const message = {
        subject,
        headers: { ...trace, [JOB_HEADER]: job, [MODEL_HEADER]: model },
        data: output.payload,
      };
      if (next) return void (await send(broker, delivery.id, message));
      const sequence = await sendResult(broker, job, message);
      if (output.part) {
        await gatherSlice(broker, output.part, message, (parts, job) =>
          pool.run("endLiveBeam", { parts, survey, job }),
        );
      }
      await recordJob(broker, job, "done", sequence);
    },

    async fail(delivery, error) {
      const job = jobOf(delivery) ?? delivery.id;
      const data = announce("failed", { ...namesOf(delivery), job, error: error.message });
      const subject = siblingSubject(delivery.subject, "candidates");
      await failJob(broker, job, delivery.id, { subject, headers: {}, data }, error);
    },
  };
}
