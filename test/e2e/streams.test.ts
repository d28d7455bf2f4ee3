import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { headers, nkeys } from "@nats-io/transport-node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connectStreams, createClient } from "../../gateway/library/index.ts";
import { openPipelineBroker } from "../../gateway/streams/queues.ts";
import { SiftRequestSchema } from "../../proto/generated/pulsift/v1/pipeline_pb.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { encode } from "../../services/runtime/codec/wire.ts";
import { createSweeper } from "../../services/runtime/nats/sweep.ts";
import { simulateBeam } from "../../services/simulation/simulate-beam.ts";
import { createCore } from "../../wasm-core/src/core.ts";
import { writeCertificate } from "../support/certificate.ts";
import { pulsift } from "../support/cli.ts";
import {
  collect,
  command,
  freePort,
  resultFiles,
  startBroker,
  startCommand,
  startWorker,
  stopAll,
  until,
} from "../support/nats.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();
const pulses = [{ timeS: 1, dm: 100, widthMs: 3, snr: 200 }];
const { beam } = simulateBeam(createCore(), { durationS: 3, highDm: 300, pulses, interferers: 3 });
const named = (name) => ({ beam: { ...beam, name } });
const local = createClient({ threads: 0 });
const jsonLines = (text) => text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
afterAll(stopAll);

async function connected(url, survey) {
  const streams = await connectStreams({ url, survey });
  onTestFinished(streams.close);
  return streams;
}

describe("with a process for each stage", () => {
  let [url, broker, workers, metricsPort] = [];
  const held = async (stream) => (await broker.manager.streams.info(stream)).state;
  beforeAll(async () => {
    ({ url } = await startBroker(folder(), "max_payload: 20000"));
    metricsPort = await freePort();
    const metrics = { OTEL_METRICS_EXPORTER: "prometheus", OTEL_EXPORTER_PROMETHEUS_PORT: metricsPort };
    const stages = ["identification", "features", "classification", "sources"];
    workers = await Promise.all(stages.map((stage, i) => startWorker(url, [stage], i === 0 ? metrics : {})));
    broker = await openPipelineBroker({ url });
    return () => Promise.all([broker.connection.close(), stopAll()]);
  });

  test("a beam gives the local result under any name, and its payloads are removed", async () => {
    const request = { ...named("a.b *>\r\n%41 é"), settings: { plots: true, members: true } };
    const streams = await connected(url, "night 1.*");
    expect(await streams.sift(request)).toEqual(await local.sift(request));
    const [message] = await collect(streams.candidates({ beam: request.beam.name, from: "start", follow: false }));
    expect(message).toMatchObject({ survey: "night 1.*", beam: request.beam.name, state: "done" });
    expect((await held("OBJ_PULSIFT_PAYLOADS")).last_seq).toBeGreaterThan(0);
    await until(async () => (await broker.buckets.PULSIFT_PAYLOADS.list()).length === 0);
  });

  test("a job is done once, and a new model, which the workers get from the broker, is a new job", async () => {
    const streams = await connected(url, "models");
    const shipped = readFileSync(join(import.meta.dirname, "../../dist/default-model.json"));
    const other = { ...named("b"), settings: { model: { file: Buffer.concat([shipped, Buffer.from("\n")]) } } };
    for (const request of [named("b"), named("b"), other, other]) await streams.sift(request);
    expect(await collect(streams.candidates({ from: "start", follow: false }))).toHaveLength(2);
    const broken = { ...named("b"), settings: { model: { file: Buffer.from("{}") } } };
    await expect(streams.sift(broken)).rejects.toThrow(/model/);
    expect((await command(["dead-letters", "remove", "--all", "--nats", url])).stderr).toBe("1 dead letter removed");
  });

  test("a bare SiftRequest is a message, and its trace runs through every worker", async () => {
    const [trace, sent] = ["0af7651916cd43dd8448eb211c80319c", headers()];
    sent.set("Traceparent", `00-${trace}-b7ad6b7169203331-01`);
    const printing = startCommand([
      "subscribe",
      "pulsift.candidates.bare.*",
      "--nats",
      url,
      "--from",
      "start",
      "--ends",
    ]);
    const events = { dm: [50], snr: [9], timeS: [1], sample: [1000], downfact: [1] };
    const data = encode(SiftRequestSchema, toPlain(SiftRequestSchema, { beam: { name: "c", events } }));
    await broker.client.publish("pulsift.events.bare.c", data, { headers: sent });
    await until(() => printing.stdout().includes('"done"'));
    expect(jsonLines((await printing.stop()).stdout)).toMatchObject([
      { survey: "bare", beam: "c", id: "c_DM50_S1000", time_s: 1 },
      { beam: "c", state: "done", counts: { read: 1 } },
    ]);
    for (const worker of workers) await worker.said(new RegExp(`"trace_id":"${trace}"`));
  });

  test("a dead letter is whole, has its cause, shows in the metrics, and can be replayed", async () => {
    const streams = await connected(url, "dead");
    const data = encode(SiftRequestSchema, toPlain(SiftRequestSchema, named("d")));
    const sent = headers();
    sent.set("Pulsift-Model", "ours");
    sent.set("Pulsift-Object", "d");
    await broker.buckets.PULSIFT_PAYLOADS.putBlob({ name: "d", options: { max_chunk_size: 10_000 } }, data);
    const messages = (await streams.candidates())[Symbol.asyncIterator]();
    await broker.client.publish("pulsift.events.dead.d", undefined, { headers: sent });
    expect((await messages.next()).value).toMatchObject({ beam: "d", state: "failed", error: /"ours"/ });

    const [letter] = jsonLines((await command(["dead-letters", "--nats", url])).stdout);
    expect(letter).toMatchObject({ stage: "identification", subject: "pulsift.events.dead.d", code: "not_found" });
    expect(
      data.equals(pulsift(["dead-letters", "payload", letter.number, "--nats", url], { encoding: "buffer" }).stdout),
    ).toBe(true);
    const scrape = async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
    expect(await scrape()).toMatch(/pulsift_stream_dead_letters_total\{stage="identification".*\} 1/);
    expect(await scrape()).toMatch(/pulsift_stream_redeliveries_total\{stage="identification".*\} [2-9]/);
    expect(await scrape()).toMatch(/pulsift_stream_lag\{stage="sources"/);

    const model = readFileSync(join(import.meta.dirname, "../../dist/default-model.json"));
    await broker.buckets.PULSIFT_SHELF.putBlob({ name: "ours", options: { max_chunk_size: 10_000 } }, model);
    expect((await command(["dead-letters", "replay", letter.number, "--nats", url])).status).toBe(0);
    expect((await messages.next()).value.result).toEqual(await local.sift(named("d")));
    await messages.return();
    expect((await held("PULSIFT_DEAD")).messages).toBe(0);
    expect(await broker.buckets.PULSIFT_KEPT.list()).toEqual([]);
  });

  test("a message of a later version is refused by name", async () => {
    const sent = headers();
    sent.set("Pulsift-Version", "2");
    await broker.client.publish("pulsift.events.later.e", "", { headers: sent });
    const streams = await connected(url, "later");
    const { error } = await until(async () => (await collect(streams.candidates({ from: "start", follow: false })))[0]);
    expect(error).toMatch(/has version 2, and this pulsift reads up to 1/);
  });

  test("workers send heartbeats, and status names the stage that has none", async () => {
    const beats = broker.connection.subscribe("pulsift.heartbeat", { max: 1 });
    const { status, stdout, stderr } = await command(["status", "--nats", url]);
    expect(stdout).toMatch(/features +1 +0/);
    expect([status, stderr]).toEqual([1, "pulsift: no worker answers for clustering"]);
    expect(await collect(beats)).toHaveLength(1);
  });
});

test("a full stream holds the publisher back, orphans are swept, and nothing is dropped", async () => {
  const { url } = await startBroker(folder(), "max_payload: 20000");
  const [broker, streams] = [await openPipelineBroker({ url }), await connected(url, "full")];
  onTestFinished(() => broker.connection.close());
  await broker.manager.streams.update("PULSIFT_EVENTS", { max_msgs: 2 });
  const payloads = broker.buckets.PULSIFT_PAYLOADS;
  await payloads.putBlob({ name: "orphan" }, Buffer.from("x"));
  await Promise.all(["a", "b"].map((name) => streams.submit(named(name))));
  const sweep = createSweeper(broker, 0);
  await sweep();

  let isThrough = false;
  const third = streams.sift(named("c")).finally(() => (isThrough = true));
  await until(async () => (await payloads.list()).length === 4);
  await sweep();
  expect([isThrough, (await broker.manager.streams.info("PULSIFT_EVENTS")).state.messages]).toEqual([false, 2]);
  const worker = await startWorker(url);
  await third;
  expect((await worker.stop()).status).toBe(0);
  const messages = await collect(streams.candidates({ from: "start", follow: false }));
  expect(messages.map(({ beam, state }) => `${beam} ${state}`).sort()).toEqual(["a done", "b done", "c done"]);
  await sweep();
  expect(await payloads.list()).toEqual([]);
});

test("an interrupted sift goes on without doing a beam again, and writes a local run's files", async () => {
  const [survey, here, there] = [folder(), folder(), folder()];
  pulsift(["simulate", "--out", survey, "--count", 6, "--duration-s", 2, "--high-dm", 200, "--pulse", "1,50,3,30"]);
  writeFileSync(join(survey, "bad.singlepulse"), "1 2 three\n");
  const { url } = await startBroker(folder());
  const args = ["sift", survey, "--out", there, "--nats", url, "--export", "groups"];
  const first = startCommand([...args, "--in-flight", 3]);
  await first.said(/waiting for a worker for identification/);
  const broker = await openPipelineBroker({ url });
  await until(async () => (await broker.manager.streams.info("PULSIFT_EVENTS")).state.messages === 3);
  await Promise.all([first.stop("SIGINT"), broker.connection.close()]);
  const worker = await startWorker(url);
  await until(() => worker.lines.filter((line) => line.includes('"done"')).length === 3);

  expect((await command(args)).status).toBe(1);
  expect(pulsift(["sift", survey, "--out", here, "--export", "groups"]).status).toBe(1);
  const { files } = JSON.parse(resultFiles(here)["summary.json"]);
  expect(files).toContain("report.html");
  const names = files.filter((name) => name.includes("."));
  for (const name of names)
    expect(resultFiles(there, [name])[name] === resultFiles(here, [name])[name], name).toBe(true);
  expect((await worker.stop()).stderr.match(/"msg":"done"/g)).toHaveLength(6);
});

test("credentials and TLS are as NATS users know them, and no password is shown", async () => {
  const root = folder();
  const { cert, key } = await writeCertificate(root, ["127.0.0.1"]);
  const tls = `tls { cert_file: "${cert}", key_file: "${key}", ca_file: "${cert}", verify: true }`;
  const { port } = await startBroker(root, `${tls}\nauthorization { user: ann, password: "p@ss" }`);
  const files = { NATS_CA: cert, NATS_CERT: cert, NATS_KEY: key };
  const list = (login, env) => command(["dead-letters", "--nats", `tls://${login}127.0.0.1:${port}`], env);
  const [inUrl, inVariables, wrong, untrusted] = await Promise.all([
    list("ann:p%40ss@", files),
    list("", { ...files, NATS_USER: "ann", NATS_PASSWORD: "p@ss" }),
    list("ann:secret@", files),
    list("ann:p%40ss@", {}),
  ]);
  expect([inUrl, inVariables, wrong, untrusted].map(({ status }) => status)).toEqual([0, 0, 1, 1]);
  expect(wrong.stderr).toMatch(/Authorization Violation/);
  expect(wrong.stderr).not.toMatch(/secret/);
  expect(untrusted.stderr).toMatch(/certificate/);
});

test("a certificate for localhost does not vouch for an address", async () => {
  const root = folder();
  const { cert, key } = await writeCertificate(root, ["localhost"]);
  const { port } = await startBroker(root, `tls { cert_file: "${cert}", key_file: "${key}" }`);
  await expect(connectStreams({ url: `tls://127.0.0.1:${port}`, ca: cert })).rejects.toThrow(/127.0.0.1 is not in/);
  await (await connectStreams({ url: `tls://localhost:${port}`, ca: cert })).close();
});

test("an NKey's file may hold more than its seed", async () => {
  const [root, user] = [folder(), nkeys.createUser()];
  const { url } = await startBroker(root, `authorization { users: [{ nkey: ${user.getPublicKey()} }] }`);
  const nkey = join(root, "user.nk");
  writeFileSync(nkey, `${Buffer.from(user.getSeed())}\n${user.getPublicKey()}\n`);
  await (await connectStreams({ url, nkey })).close();
  writeFileSync(nkey, user.getPublicKey());
  await expect(connectStreams({ url, nkey })).rejects.toThrow(/user.nk: there is no NKey seed/);
});

test("a gateway works only for the services that are named beside it", async () => {
  const { url } = await startBroker(folder());
  const worker = await startWorker(url, ["gateway", "features"]);
  expect(JSON.parse(await worker.said(/"listening"/)).stages).toEqual(["features"]);
});

test("tls:// never falls back to the clear, and a broker that is not there is named at once", async () => {
  const { port } = await startBroker(folder());
  await expect(connectStreams({ url: `tls://127.0.0.1:${port}` })).rejects.toThrow(/tls/);
  const { status, stderr } = await command(["serve", "--nats", `127.0.0.1:${await freePort()}`]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot connect to the broker at 127.0.0.1/)]);
});
