import { copyFileSync } from "node:fs";
import { request } from "node:http";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { createClient as createConnectClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";
import { status } from "@grpc/grpc-js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { candidateRows, createClient, parseBeams } from "../../gateway/library/index.ts";
import { PipelineService } from "../../proto/generated/pulsift/v1/pipeline_pb.ts";
import { LIMITS } from "../../services/domain/limits.ts";
import { toJsonValue } from "../../services/runtime/codec/json.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { encode } from "../../services/runtime/codec/wire.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import { bareClient } from "../support/grpc.ts";
import { scratchFolders } from "../support/scratch.ts";
import { ENDLESS_RECIPE, startPulsift } from "../support/server.ts";
import { singlepulseText, toyBeam } from "../support/toy-beam.ts";

const SIFT = "/pulsift.v1.PipelineService/Sift";
const ENDLESS = { recipe: ENDLESS_RECIPE };

const models = scratchFolders()();
const beam = toyBeam(3000);
const local = createClient({ threads: 0, models });
let [server, remote, bare] = [null, null, null];

beforeAll(async () => {
  copyFileSync(resolve(import.meta.dirname, "../../dist/default-model.json"), join(models, "survey.json"));
  server = await startPulsift(["--threads", 1, "--models", models]);
  [remote, bare] = [createClient({ server: server.grpc }), bareClient(server.grpc)];
});
afterAll(async () => {
  bare.close();
  await remote.close();
  expect(await server.stop()).toBe(0);
  expect(server.logs.filter(({ level, text }) => level === "error" || text)).toEqual([]);
});

async function post(path, body, headers = {}) {
  const response = await fetch(server.url + path, { method: "POST", body, headers });
  return { status: response.status, json: await response.json() };
}

describe("every way in gives the same", () => {
  test("a beam, by gRPC, in a stream, and from Connect's clients", async () => {
    const expected = await local.sift({ beam });
    expect(expected.candidates.id.length).toBeGreaterThanOrEqual(3);
    expect(await remote.sift({ beam })).toEqual(expected);

    const stream = bare.siftStream();
    const slice = (start, end) =>
      Object.fromEntries(Object.entries(beam.events).map(([k, v]) => [k, v.slice(start, end)]));
    await stream.write({ beam: { ...beam, events: slice(0, 1234) } });
    await stream.write({ beam: { events: slice(1234) } });
    expect(await stream.end()).toEqual(expected);

    const events = Object.fromEntries(Object.entries(beam.events).map(([k, v]) => [k, { values: [...v] }]));
    for (const useBinaryFormat of [true, false]) {
      const transport = createConnectTransport({ baseUrl: server.url, httpVersion: "1.1", useBinaryFormat });
      const { name, centreMhz, bandwidthMhz } = beam;
      const response = await createConnectClient(PipelineService, transport).sift({
        beam: { name, centreMhz, bandwidthMhz, events },
      });
      expect(toPlain(PipelineService.method.sift.output, response)).toEqual(expected);
    }
  });

  test("a request and a response too large for one message", async () => {
    const request = { beam: toyBeam(250_000) };
    const { output } = describeService("identification").method.identify;
    const [here, there] = await Promise.all([local, remote].map((client) => client.identification.identify(request)));
    expect(encode(output, there).length).toBeGreaterThan(4 << 20);
    expect(encode(output, there).equals(encode(output, here))).toBe(true);
  });

  test("a posted file, plain or gzipped", async () => {
    const text = singlepulseText(beam);
    const [read] = await parseBeams(Buffer.from(text), "b7.singlepulse");
    const { candidates } = await local.sift({ beam: { ...read, centreMhz: 1400, bandwidthMhz: 160 } });
    const [{ id, timeS, dm, score, accepted, features }] = candidateRows(candidates);
    for (const body of [text, gzipSync(text)]) {
      const { json } = await post("/v1/sift?name=b7.singlepulse&centre_mhz=1400&bandwidth_mhz=160", body);
      expect(json.candidates).toHaveLength(candidates.id.length);
      expect(json.candidates[0]).toMatchObject({ id, beam: "b7", time_s: timeS, dm, score, accepted });
      expect(Object.keys(json.candidates[0].features)).toEqual(Object.keys(features));
      expect(json.beams).toMatchObject([{ beam: "b7", counts: { read: 3000 } }]);
    }
  });
});

describe("bad input is refused by name, and the next call works", () => {
  const withEvents = (events) => ({ beam: { ...beam, events: { ...beam.events, ...events } } });
  test.each([
    [withEvents({ snr: [5] }), "invalid_argument", 400, /events\.snr/],
    [withEvents({ timeS: beam.events.timeS.with(7, Number.NaN) }), "invalid_argument", 400, /events\.time_s/],
    [withEvents({ dm: beam.events.dm.with(7, Number.POSITIVE_INFINITY) }), "invalid_argument", 400, /events\.dm/],
    [{ beam, settings: { model: { name: "other" } } }, "not_found", 404, /settings\.model\.name.*survey\.json/],
    [{ beam, settings: { model: { name: join(models, "survey.json") } } }, "not_found", 404, /settings\.model\.name/],
    [{ beam, settings: { model: { name: `../${models.split("/").at(-1)}/survey` } } }, "not_found", 404, /model\.name/],
  ])("case %#", async (given, code, httpStatus, field) => {
    const error = { code, message: expect.stringMatching(field) };
    for (const client of [local, remote]) await expect(client.sift(given)).rejects.toMatchObject(error);
    const { input } = PipelineService.method.sift;
    const body = JSON.stringify(toJsonValue(input, toPlain(input, given)));
    expect(await post(SIFT, body)).toEqual({ status: httpStatus, json: error });
    expect((await remote.sift({ beam, settings: { model: { name: "survey" } } })).counts.read).toBe(3000);
  });

  test.each([
    [SIFT, '{"beam":{"evnets":{}}}', 400, /^beam\.evnets: unknown field/],
    [SIFT, "{", 400, /not JSON/],
    [SIFT, `{"beam":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, 400, /^beam: expected an object/],
    [SIFT, " ".repeat(LIMITS.messageBytes + 1), 429, /over the limit/],
    ["/v1/sift?treshold=1", "1", 400, /^treshold: unknown parameter/],
    ["/v1/sift?threshold=high", "1", 400, /threshold: expected a number/],
    ["/v1/sift", "", 400, /body is empty/],
    ["/v1/sift?name=b.singlepulse", "1 5 1 100 2\n1 5 x 100 2\n", 400, /^b\.singlepulse:2/],
    ["/v2/sift", "", 404, /\/v1\/sift/],
  ])("HTTP case %#", async (path, body, httpStatus, message) => {
    expect(await post(path, body)).toMatchObject({
      status: httpStatus,
      json: { message: expect.stringMatching(message) },
    });
  });

  test("on gRPC: damaged bytes, an unknown field, too large a message, and parts that disagree", async () => {
    await expect(bare.unary(SIFT, Buffer.from([0x0a, 0x7f]))).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
    await expect(bare.unary(SIFT, Buffer.from([0x78, 1]))).rejects.toThrow(/INVALID_ARGUMENT: #15: unknown field/);
    await expect(bare.unary(SIFT, Buffer.alloc(LIMITS.messageBytes + 1))).rejects.toThrow(/RESOURCE_EXHAUSTED/);
    const stream = bare.siftStream();
    await stream.write({ beam });
    await stream.write({ beam: { name: "another" } });
    await expect(stream.end()).rejects.toThrow(/INVALID_ARGUMENT: part 2: name differs/);
  });
});

test("a page of another origin cannot drive the server", async () => {
  const statusWith = (headers) =>
    new Promise((done) =>
      request(server.url + SIFT, { method: "POST", headers }, (r) => done(r.resume().statusCode)).end("{}"),
    );
  expect(await statusWith({ origin: server.url })).toBe(200);
  expect(await statusWith({ origin: "https://example.org" })).toBe(403);
  expect(await statusWith({ origin: "null" })).toBe(403);
  expect(await statusWith({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await statusWith({ host: "example.org", origin: "http://example.org" })).toBe(403);
});

describe("while the only thread is busy", () => {
  const isFreed = () => remote.identification.identify({ beam: toyBeam(20_000) }, { timeoutMs: 30_000 });

  test("health checks and small calls are answered, and cancelling frees the thread", async () => {
    const cancel = new AbortController();
    const endless = remote.simulation.simulateBeam(ENDLESS, { signal: cancel.signal });
    await remote.sift({ beam });
    expect(await bare.health("pulsift.v1.PipelineService")).toBe("SERVING");
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    expect((await remote.sift({ beam })).counts.read).toBe(3000);
    cancel.abort();
    await expect(endless).rejects.toMatchObject({ code: "canceled" });
    await isFreed();
  });

  test("a deadline frees it, on gRPC and HTTP, and so does hanging up", async () => {
    await expect(remote.simulation.simulateBeam(ENDLESS, { timeoutMs: 200 })).rejects.toMatchObject({
      code: "deadline_exceeded",
    });
    const [path, body] = ["/pulsift.v1.SimulationService/SimulateBeam", JSON.stringify(ENDLESS)];
    expect((await post(path, body, { "connect-timeout-ms": "200" })).status).toBe(504);
    const longest = { "connect-timeout-ms": "9999999999" };
    expect((await post("/v1/sift", "10 9 1 1000 1\n", longest)).status).toBe(200);
    await expect(
      fetch(server.url + path, { method: "POST", body, signal: AbortSignal.timeout(200) }),
    ).rejects.toThrow();
    await isFreed();
  });
});
