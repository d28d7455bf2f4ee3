// The ways in which a broker, or its operator, can lose work or bring it back.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { headers } from "@nats-io/transport-node";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { connectStreams } from "../../gateway/library/index.ts";
import { openPipelineBroker } from "../../gateway/streams/queues.ts";
import { beamJob, siftOnBroker } from "../../gateway/streams/submit-beam.ts";
import { SiftRequestSchema } from "../../proto/generated/pulsift/v1/pipeline_pb.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { findMessage, send } from "../../services/runtime/nats/messages.ts";
import { getObject, putObject } from "../../services/runtime/nats/objects.ts";
import { madeUpTable, rowsOf } from "../support/folded-tables.ts";
import { watchBeam } from "../support/live.ts";
import { collect, command, startBroker, startWorker, stopAll, until } from "../support/nats.ts";
import { scratchFolders } from "../support/scratch.ts";
import { toyBeam } from "../support/toy-beam.ts";

const folder = scratchFolders();
const named = (name) => ({ beam: { ...toyBeam(1000), name } });
const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => start + i);
const SMALL_QUEUES = { PULSIFT_NATS_QUEUE_MIB: "1" };
const THROUGH_OBJECTS = "max_payload: 16000";
afterEach(() => {
  vi.unstubAllEnvs();
  return stopAll();
});

async function openScene(config, env = {}) {
  for (const [name, value] of Object.entries({ PULSIFT_NATS_ACK_WAIT_S: "2", ...env })) vi.stubEnv(name, value);
  const [store, notices] = [folder(), []];
  const server = await startBroker(store, config);
  const options = { url: server.url, onNotice: (message) => notices.push(message) };
  const [broker, streams] = [await openPipelineBroker(options), await connectStreams(options)];
  onTestFinished(() => Promise.all([broker.connection.close(), streams.close()]));
  const held = async (stream) => (await broker.patiently("count", () => broker.manager.streams.info(stream))).state;
  const untilHeld = (stream, count) => until(async () => (await held(stream)).messages === count);
  return { ...server, server, store, broker, streams, notices, held, untilHeld };
}

test.each([
  ["pulsift.events.s.b", 200_000, "PULSIFT_EVENTS", 6],
  ["pulsift.folded.s", 200_000, "PULSIFT_FOLDED", 6],
  ["pulsift.events.s.b", 3_000_000, "OBJ_PULSIFT_PAYLOADS", 6],
])("on %s, messages of %i bytes wait once %s is full", async (subject, bytes, stream, fitting) => {
  const { broker, held } = await openScene("", SMALL_QUEUES);
  const kind = subject.split(".")[1];
  const publish = (i) => send(broker, `${i}`, { subject, headers: {}, data: new Uint8Array(bytes) });
  for (const i of range(0, fitting)) await publish(i);
  await expect(broker.checkRoom(kind, bytes)).rejects.toThrow(`${stream} is full`);
  const waiting = publish(fitting);
  expect(await held(`PULSIFT_${kind.toUpperCase()}`)).toMatchObject({ first_seq: 1, messages: fitting });
  await broker.manager.streams.purge(stream);
  expect(await waiting).toBe(fitting + 1);
});

test("small messages wait before the server has to refuse one", async () => {
  const { broker, held } = await openScene();
  await broker.manager.streams.update("PULSIFT_EVENTS", { max_msgs: 100 });
  const publish = async () => {
    for (const i of range(0, 100)) {
      await broker.checkRoom("events", 1);
      await broker.client.publish(`pulsift.events.s.${i}`, "x");
    }
  };
  await expect(publish()).rejects.toThrow("PULSIFT_EVENTS is full");
  expect((await held("PULSIFT_EVENTS")).messages).toBeGreaterThanOrEqual(50);
});

test("no stream has a limit in bytes, at which the server would drop its oldest message", async () => {
  const { broker } = await openScene();
  const streams = await collect(broker.manager.streams.list());
  expect(new Set(streams.map(({ config }) => config.max_bytes))).toEqual(new Set([-1]));
});

test("a beam that is purged from its queue is submitted again", async () => {
  const { url, broker, streams, untilHeld } = await openScene();
  const result = streams.sift(named("a"));
  await untilHeld("PULSIFT_EVENTS", 1);
  await broker.manager.streams.purge("PULSIFT_EVENTS");
  await startWorker(url);
  expect((await result).counts.read).toBe(1000);
});

test("publishers, workers and subscribers go on through a restart, also one that loses the store", async () => {
  const { url, server, store, streams } = await openScene();
  await startWorker(url);
  const messages = (await streams.candidates())[Symbol.asyncIterator]();
  await streams.sift(named("a"));
  expect((await messages.next()).value.beam).toBe("a");
  await server.restart();
  await streams.sift(named("after"));
  expect((await messages.next()).value.beam).toBe("after");
  await server.process.stop("SIGKILL");
  rmSync(join(store, "jetstream"), { recursive: true });
  await server.start();
  await streams.sift(named("b"));
  expect((await messages.next()).value.beam).toBe("b");
  await messages.return();
});

test("once the results' stream has been made anew, no beam is given another's result", async () => {
  const { url, broker, streams, untilHeld } = await openScene();
  await startWorker(url);
  await streams.sift(named("a"));
  await untilHeld("PULSIFT_EVENTS", 0);
  await broker.manager.streams.delete("PULSIFT_CANDIDATES");
  await (await connectStreams({ url })).close();
  await streams.sift(named("b"));
  expect((await streams.sift(named("a"))).candidates.beam).toBe("a");
});

test("a message that comes back after its stage has passed it on does not fail its beam", async () => {
  const { url, broker, streams, held, untilHeld } = await openScene(THROUGH_OBJECTS);
  await streams.submit(named("a"));
  const first = await broker.manager.streams.getMessage("PULSIFT_EVENTS", { seq: 1 });
  await startWorker(url, ["identification"]);
  await until(async () => (await broker.buckets.PULSIFT_PAYLOADS.info(first.header.get("pulsift-object"))).deleted);
  first.header.delete("Nats-Msg-Id");
  await broker.client.publish(first.subject, first.data, { headers: first.header });
  await untilHeld("PULSIFT_EVENTS", 0);
  const streamsAfter = await Promise.all(["PULSIFT_FEATURES", "PULSIFT_CANDIDATES", "PULSIFT_DEAD"].map(held));
  expect(streamsAfter.map(({ messages }) => messages)).toEqual([1, 0, 0]);
});

test("a twin's result, whose object is not kept, is not taken for the job's", async () => {
  const { url, broker, untilHeld } = await openScene();
  const job = beamJob("s", "", toPlain(SiftRequestSchema, named("a")));
  const result = siftOnBroker(broker, job);
  await untilHeld("PULSIFT_EVENTS", 1);
  const sent = headers();
  sent.set("pulsift-job", job.id);
  sent.set("pulsift-object", "gone");
  await broker.client.publish(job.resultSubject, undefined, { headers: sent });
  await startWorker(url);
  expect((await result).counts.read).toBe(1000);
});

test("a dead letter without its payload is not replayed as an empty beam", async () => {
  const { url, broker, streams, untilHeld } = await openScene(THROUGH_OBJECTS);
  await streams.submit(named("a"));
  await broker.manager.streams.purge("OBJ_PULSIFT_PAYLOADS");
  await startWorker(url);
  await untilHeld("PULSIFT_EVENTS", 0);
  const { status, stderr } = await command(["dead-letters", "replay", "--all", "--nats", url]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/dead letter 1 has lost its payload/)]);
  expect((await streams.sift(named("a"))).counts.read).toBe(1000);
});

test("a subscriber gets past a result whose object has expired", async () => {
  const { url, broker, streams, notices } = await openScene(THROUGH_OBJECTS);
  await startWorker(url);
  await streams.sift(named("a"));
  await broker.manager.streams.purge("OBJ_PULSIFT_RESULTS");
  await streams.sift(named("b"));
  expect(await collect(streams.candidates({ from: "start", follow: false }))).toMatchObject([{ beam: "b" }]);
  expect(notices).toContainEqual(expect.stringMatching(/passed over a message on pulsift.candidates.default.a/));
});

test("a named live run ends again when it is played with other settings, and not with the same", async () => {
  const { url, streams, held, untilHeld } = await openScene();
  await startWorker(url);
  const beam = { name: "b", centreMhz: 1400, bandwidthMhz: 300, trialDms: [0, 1, 2] };
  const play = async (threshold) => (await streams.openBeam({ beam, settings: { threshold } }, { run: "r" })).end();
  for (const threshold of [0.5, 0.9]) {
    const { ended } = await watchBeam(streams, "b");
    await play(threshold);
    expect((await ended).map(({ state }) => state)).toEqual(["running", "done"]);
  }
  await play(0.9);
  await untilHeld("PULSIFT_EVENTS", 0);
  expect((await held("PULSIFT_CANDIDATES")).messages).toBe(4);
});

const known = madeUpTable(1, 60, () => true);
const pool = madeUpTable(2, 300, (row) => row % 25 === 0);
const folded = (start, stop, prefix = "") => ({
  id: range(start, stop).map((row) => `${prefix}${row}`),
  features: rowsOf(pool, range(start, stop)),
});
const untilRanked = (streams, count) =>
  until(async () => {
    const messages = await collect(streams.ranked({ from: "start", follow: false }));
    return messages.flatMap(({ id }) => id).length === count;
  }, 20_000);

test("ranked rows that are kept for later windows do not fill their stream for good", async () => {
  const { url, streams } = await openScene("", SMALL_QUEUES);
  await startWorker(url, ["clustering"], SMALL_QUEUES);
  await streams.setKnownPulsars({ known, flushS: 0.1 });
  // Long ids stand for the bytes of curves.
  for (const start of [0, 100, 200]) await streams.publishFolded(folded(start, start + 100, "x".repeat(6000)));
  await untilRanked(streams, 300);
});

test("new known pulsars make no dead letters of ranked rows, and a new stream's rows are all ranked", async () => {
  const { url, broker, streams, held } = await openScene();
  await startWorker(url, ["clustering"]);
  const fewer = ({ columns }) => ({ columns: columns.slice(0, 3) });
  await streams.setKnownPulsars({ known: fewer(known), flushS: 0.1 });
  const first = folded(0, 100);
  await streams.publishFolded({ ...first, features: fewer(first.features) });
  await untilRanked(streams, 100);
  await streams.setKnownPulsars({ known, flushS: 0.1 });
  await streams.publishFolded(folded(100, 200));
  await untilRanked(streams, 200);
  expect([(await held("PULSIFT_DEAD")).messages, await findMessage(broker, "folded", { seq: 1 })]).toEqual([
    0,
    undefined,
  ]);

  await broker.manager.streams.delete("PULSIFT_FOLDED");
  await (await connectStreams({ url })).close();
  await streams.publishFolded(folded(200, 300));
  await untilRanked(streams, 300);
});

test("windows whose tallies would not fit the broker are refused at once", async () => {
  const { streams } = await openScene();
  await expect(streams.setKnownPulsars({ known, settings: { unit: 30_000 } })).rejects.toThrow(/max_payload/);
});

test("many processes can set up a new broker at once", async () => {
  for (let round = 0; round < 20; round++) {
    const { url } = await startBroker(folder());
    const opened = await Promise.allSettled(range(0, 8).map(() => openPipelineBroker({ url })));
    await Promise.all(opened.map(({ value }) => value?.connection.close()));
    expect(opened.flatMap(({ reason }) => reason?.message ?? [])).toEqual([]);
    await stopAll();
  }
});

test("objects are as NATS's own client stores them, and a new one leaves nothing of the old", async () => {
  const broker = await openPipelineBroker({ url: (await startBroker(folder(), THROUGH_OBJECTS)).url });
  onTestFinished(() => broker.connection.close());
  const [store, name] = [broker.buckets.PULSIFT_SHELF, "a?b>>>?"];
  const bytesOf = (length) => Uint8Array.from({ length }, (_, i) => i % 251);
  for (const data of [bytesOf(40_000), bytesOf(32_000)]) {
    await putObject(broker, "PULSIFT_SHELF", name, data);
    expect(Buffer.from(await store.getBlob(name)).equals(data)).toBe(true);
  }
  expect((await broker.manager.streams.info("OBJ_PULSIFT_SHELF")).state.messages).toBe(3);
  await store.putBlob({ name }, bytesOf(20_000));
  expect(Buffer.from(await getObject(broker, "PULSIFT_SHELF", name)).equals(bytesOf(20_000))).toBe(true);
});

test("an object whose record is refused leaves no chunks behind", async () => {
  const broker = await openPipelineBroker({ url: (await startBroker(folder(), THROUGH_OBJECTS)).url });
  onTestFinished(() => broker.connection.close());
  const { streams } = broker.manager;
  const state = async () => (await streams.info("OBJ_PULSIFT_SHELF")).state;
  // Room for its two chunks, and not for its record.
  await streams.update("OBJ_PULSIFT_SHELF", { max_msgs: 2 });
  const stored = putObject(broker, "PULSIFT_SHELF", "a", new Uint8Array(20_000));
  await until(async () => (await state()).last_seq >= 2);
  await setTimeout(200);
  await streams.update("OBJ_PULSIFT_SHELF", { max_msgs: -1 });
  await stored;
  expect((await state()).messages).toBe(3);
});
