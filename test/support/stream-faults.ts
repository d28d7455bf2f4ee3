// The faults that a survey must come through. The tests run them on a few simulated beams, the benchmark on many.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { nanos } from "@nats-io/transport-node";
import { connectStreams } from "../../gateway/library/index.ts";
import { openPipelineBroker } from "../../gateway/streams/queues.ts";
import {
  collect,
  command,
  resultFiles,
  startBroker,
  startCluster,
  startCommand,
  startWorker,
  stopAll,
  until,
} from "./nats.ts";

// Small enough that simulated beams go through the object store too.
const SMALL_MESSAGES = "max_payload: 100000";
const HALVES = [
  ["identification", "features"],
  ["classification", "sources"],
];

async function openScene({ folder, survey, local }, url) {
  const [broker, streams] = await Promise.all([openPipelineBroker({ url }), connectStreams({ url })]);
  const held = async (stream) => (await broker.patiently("count", () => broker.manager.streams.info(stream))).state;
  const beams = JSON.parse(local["summary.json"]).beams.length;
  let runs = 0;
  return {
    broker,
    streams,
    held,
    beams,
    finished: async () => (await held("PULSIFT_CANDIDATES")).messages,
    /** Starts `sift --nats`. `check()` waits for it, and compares its files with the local run's. */
    sift(...flags) {
      const out = join(folder, `out${runs++}`);
      const run = startCommand(["sift", survey, "--out", out, "--no-report", "--nats", url, ...flags]);
      const check = async () => {
        const { status, stderr } = await run.ended;
        assert.equal(status, 0, stderr);
        assert.deepEqual(resultFiles(out), local);
      };
      return { ...run, check };
    },
    /** A subscriber finds each beam once, and nothing is left in the queues. */
    async checkStreams(failures = 0) {
      for (const { kind } of broker.queues) {
        await until(async () => (await held(`PULSIFT_${kind.toUpperCase()}`)).messages === 0);
      }
      const messages = await collect(streams.candidates({ from: "start", follow: false }));
      const ids = messages.flatMap(({ result }) => result.candidates.id);
      const expected = local["candidates.csv"].trim().split("\n").slice(1);
      assert.deepEqual(ids.sort(), expected.map((line) => line.split(",")[0]).sort());
      assert.equal(messages.filter(({ state }) => state === "done").length, beams);
      assert.equal((await held("PULSIFT_DEAD")).messages, failures);
    },
    close: () => Promise.all([broker.connection.close(), streams.close()]),
  };
}

async function killedWorkers(scene, { url }, random) {
  const workers = await Promise.all(HALVES.map((services) => startWorker(url, services)));
  const run = scene.sift();
  let kills = 0;
  await until(async () => (await scene.finished()) > 0);
  for (; kills < 6 && (await scene.finished()) < scene.beams; kills++) {
    const victim = Math.floor(random() * workers.length);
    await workers[victim].stop("SIGKILL");
    workers[victim] = await startWorker(url, HALVES[victim]);
    await sleep(random() * 100);
  }
  assert.ok(kills > 0, "the survey was over before the first kill");
  await run.check();
  await scene.checkStreams();
  return { kills };
}

/** Lets the survey get under way, and holds it there with beams in the first worker's queue and in the second's. */
async function midway(scene, url) {
  const workers = await Promise.all(HALVES.map((services) => startWorker(url, services)));
  const run = scene.sift("--in-flight", 4);
  const finishedBefore = await until(scene.finished);
  assert.ok(finishedBefore < scene.beams, "the survey was over before the fault");
  return { run, workers, finishedBefore };
}

async function restartedBroker(scene, server) {
  const { run, finishedBefore } = await midway(scene, server.url);
  await server.restart();
  await run.check();
  await scene.checkStreams();
  return { finishedBefore };
}

async function lostLeader(scene, { url, nodes }) {
  const { cluster } = await scene.broker.manager.streams.info("PULSIFT_EVENTS");
  assert.equal(cluster.replicas.length, 2);
  const { run, finishedBefore } = await midway(scene, url);
  await nodes[Number(cluster.leader.slice(1))].process.stop("SIGKILL");
  await run.check();
  await scene.checkStreams();
  return { finishedBefore };
}

async function duplicatesAndPoison(scene, { url }) {
  const { client, manager } = scene.broker;
  const poison = Buffer.from("\xff not protobuf");
  await client.publish("pulsift.events.default.poison", poison);
  const twins = [scene.sift(), scene.sift()];
  await until(async () => (await scene.held("PULSIFT_EVENTS")).messages > 1);
  const again = await manager.streams.getMessage("PULSIFT_EVENTS", { seq: 2 });
  const object = again.header.get("pulsift-object");
  const data = object ? await scene.broker.buckets.PULSIFT_PAYLOADS.getBlob(object) : again.data;
  await startWorker(url);
  for (const twin of twins) await twin.check();
  await until(async () => (await scene.held("PULSIFT_DEAD")).messages === 1);
  await scene.checkStreams(1);

  for (const stream of ["PULSIFT_EVENTS", "PULSIFT_CANDIDATES"]) {
    await manager.streams.update(stream, { duplicate_window: nanos(100) });
  }
  // A restart is the sure way to have the server forget its ids.
  await sleep(150);
  await scene.server.restart();
  await scene.sift().check();
  const { duplicate } = await scene.broker.patiently("publish", async () => {
    if (object) await scene.broker.buckets.PULSIFT_PAYLOADS.putBlob({ name: object }, data);
    return client.publish(again.subject, again.data, { headers: again.header });
  });
  assert.equal(duplicate, false);
  await scene.checkStreams(1);
  const { stdout } = await command(["dead-letters", "--nats", url]);
  assert.match(JSON.parse(stdout).cause, /not a pulsift.v1.EventsMessage|unknown field/);
  return {};
}

const single = (folder) => startBroker(folder, SMALL_MESSAGES);

export const FAULTS = {
  "workers killed at random": [single, killedWorkers],
  "the broker killed and restarted": [single, restartedBroker],
  "beams submitted twice, also after the duplicate window, behind a poison message": [single, duplicatesAndPoison],
  "a cluster of three losing its leader": [startCluster, lostLeader],
};

/** Throws unless `survey` gives the files in `local` through the fault. Returns what there is to tell of the run. */
export async function runFault(name, { folder, survey, local, random }) {
  const [startServer, fault] = FAULTS[name];
  try {
    const server = await startServer(join(folder, "broker"));
    const scene = { ...(await openScene({ folder, survey, local }, server.url)), server };
    return await fault(scene, server, random).finally(scene.close);
  } finally {
    await stopAll();
  }
}
