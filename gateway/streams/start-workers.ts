import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { PulsiftError } from "../../services/domain/error.ts";
import { consume } from "../../services/runtime/nats/consume.ts";
import { beat } from "../../services/runtime/nats/heartbeat.ts";
import type { Log } from "../../services/runtime/telemetry/log.ts";
import { callOnPool, createLocalPool } from "../pipeline/local-pool.ts";
import { blockHandler } from "./blocks.ts";
import { rankSurveys } from "./folded/rank-surveys.ts";
import { createModels } from "./models.ts";
import { BLOCK_QUEUE, openPipelineBroker, STAGE_QUEUES } from "./queues.ts";
import { stageHandler } from "./stage-handler.ts";

// Work that waits on a full stream may never finish. It is left for another worker.
const DRAIN_MS = 20_000;

export interface WorkerSettings {
  url: string;
  services: string[];
  threads: number;
  log: Log;
}

export interface Workers {
  /** The queues that they consume. */
  stages: string[];
  /** Rejects when they cannot go on. */
  failure: Promise<never>;
  /** Finishes the messages in hand, then closes. */
  stop(): Promise<void>;
}

/** Has each of the services that is a stage consume its queue. */
export async function startWorkers({ url, services, threads, log }: WorkerSettings): Promise<Workers> {
  const broker = await openPipelineBroker({ url, onNotice: (message) => log.warn(message) });
  const [pool, models, stopping] = [createLocalPool(threads), createModels(broker), new AbortController()];
  setMaxListeners(0, stopping.signal);
  // One lane more than threads keeps them busy while a message is on its way.
  const working = { broker, log, lanes: threads + 1, signal: stopping.signal };
  const isHosted = (index: number) => services.includes(STAGE_QUEUES[index]?.stage ?? "");
  const stages = broker.queues.map(({ stage }) => stage).filter((stage) => services.includes(stage));
  const loops: Promise<void>[] = [];

  async function stop() {
    stopping.abort();
    await Promise.race([Promise.allSettled(loops), sleep(DRAIN_MS, undefined, { ref: false })]);
    await Promise.all([broker.connection.close(), pool.close()]);
  }

  if (STAGE_QUEUES.some((_, index) => isHosted(index))) {
    const { file } = await models.load();
    await Promise.all(Array.from({ length: threads }, () => pool.run("warmUpStages", file))).catch(async (error) => {
      await stop();
      throw error;
    });
  }
  for (const [from, queue] of STAGE_QUEUES.entries()) {
    let to = from;
    while (isHosted(to)) to++;
    if (to > from) loops.push(consume(working, queue, stageHandler({ broker, pool, models }, from, to)));
  }
  if (services.includes(BLOCK_QUEUE.stage)) {
    const call = callOnPool(pool);
    loops.push(consume(working, BLOCK_QUEUE, blockHandler(broker, call)), rankSurveys(working, call));
  }
  loops.push(beat(working, stages));

  const failure = new Promise<never>((_, reject) => {
    Promise.all(loops).catch(reject);
    void broker.connection.closed().then((cause) => {
      if (cause) reject(new PulsiftError("unavailable", `the broker has closed the connection: ${cause.message}`));
    });
  });
  failure.catch(() => {});
  return { stages, failure, stop };
}
