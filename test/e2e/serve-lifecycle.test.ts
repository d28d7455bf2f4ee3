import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { get } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../gateway/library/index.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { encode } from "../../services/runtime/codec/wire.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import { writeCertificate } from "../support/certificate.ts";
import { pulsift } from "../support/cli.ts";
import { bareClient } from "../support/grpc.ts";
import { scratchFolders } from "../support/scratch.ts";
import { cleanEnv, startPulsift } from "../support/server.ts";
import { singlepulseText, toyBeam } from "../support/toy-beam.ts";

const newFolder = scratchFolders();
const beam = toyBeam(1000);
const PATIENCE = { timeout: 30_000 };

async function start(args, env) {
  const server = await startPulsift(["--threads", 1, ...args], env);
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

test("a full server refuses calls, and on SIGTERM finishes the one in flight", async () => {
  const server = await start(["--max-calls", 1]);
  const [bare, client] = [bareClient(server.grpc), createClient({ server: server.grpc })];
  const stream = bare.siftStream();
  await stream.write({ beam });
  expect(await bare.health()).toBe("SERVING");
  await expect(client.sift({ beam })).rejects.toMatchObject({ code: "resource_exhausted" });
  expect((await fetch(`${server.url}/v1/sift`, { method: "POST", body: "1" })).status).toBe(429);

  const exited = server.stop();
  await vi.waitFor(async () => expect(await bare.health()).toBe("NOT_SERVING"), PATIENCE);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(503);
  await expect(client.sift({ beam })).rejects.toMatchObject({ code: "unavailable" });
  expect((await stream.end()).counts.read).toBe(1000);
  expect(await exited).toBe(0);
  bare.close();
  await client.close();
});

test("on SIGTERM, a caller that reads slowly still gets all of a large response", async () => {
  const server = await start([]);
  const { input } = describeService("identification").method.identify;
  const body = encode(input, toPlain(input, { beam: toyBeam(300_000) }));
  const url = `${server.url}/pulsift.v1.IdentificationService/Identify`;
  const options = { method: "POST", headers: { "content-type": "application/proto" } };
  const response = await new Promise((done) => request(url, options, done).end(body));
  const exited = server.stop();
  await sleep(500);
  expect((await buffer(response)).length).toBe(Number(response.headers["content-length"]));
  expect(await exited).toBe(0);
});

test("sift --server waits for a full server, writes what a local run does, and names one that is down", async () => {
  const [server, input] = [await start(["--max-calls", 1]), newFolder()];
  for (const seed of [1, 2, 3])
    writeFileSync(join(input, `b${seed}.singlepulse`), singlepulseText(toyBeam(2000, seed)));
  const sift = (...flags) => {
    const out = newFolder();
    return { out, ...pulsift(["sift", input, "--out", out, ...flags], { env: cleanEnv() }) };
  };
  const [here, there] = [sift(), sift("--server", server.grpc)];
  expect(there.status, there.stderr).toBe(0);
  for (const file of ["candidates.csv", "sources.csv"]) {
    expect(readFileSync(join(there.out, file), "utf8")).toBe(readFileSync(join(here.out, file), "utf8"));
  }
  await server.stop();
  expect(server.logs.filter(({ code }) => code === "ok").length).toBeGreaterThanOrEqual(3);
  const message = expect.stringContaining(`${server.grpc} is unavailable`);
  expect(sift("--server", server.grpc)).toMatchObject({ status: 1, stderr: message });
});

test("with a token, only health checks do without it", async () => {
  const server = await start([], { PULSIFT_TOKEN: "s3cret" });
  const sift = (token) => createClient({ server: server.grpc, token }).sift({ beam });
  for (const token of [undefined, "wrong"])
    await expect(sift(token)).rejects.toMatchObject({ code: "unauthenticated" });
  expect((await sift("s3cret")).counts.read).toBe(1000);

  const bare = bareClient(server.grpc);
  expect(await bare.health()).toBe("SERVING");
  const reflection = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
  await expect(bare.unary(reflection, Buffer.alloc(0))).rejects.toThrow(/UNAUTHENTICATED/);
  bare.close();

  const post = (headers) =>
    fetch(`${server.url}/pulsift.v1.PipelineService/Sift`, { method: "POST", body: "{}", headers });
  expect((await post({})).status).toBe(401);
  expect((await post({ authorization: "Bearer s3cret" })).status).toBe(200);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(JSON.stringify(server.logs)).not.toContain("s3cret");
});

test("TLS covers both transports", async () => {
  const { cert, key } = await writeCertificate(newFolder(), ["localhost", "127.0.0.1"]);
  const server = await start(["--tls-cert", cert, "--tls-key", key]);
  const [ca, address] = [readFileSync(cert), server.grpc.replace("127.0.0.1", "localhost")];

  expect((await createClient({ server: `tls://${address}`, ca }).sift({ beam })).counts.read).toBe(1000);
  for (const options of [{ server: `tls://${address}` }, { server: address }]) {
    await expect(createClient(options).sift({ beam })).rejects.toMatchObject({ code: "unavailable" });
  }
  const url = `${server.url.replace("http", "https")}/healthz`;
  expect(await new Promise((done) => get(url, { ca }, (response) => done(response.resume().statusCode)))).toBe(200);
});

test.each([
  [["--grpc", "0.0.0.0:0"], /a token is needed/],
  [["--http", "[::]:0"], /a token is needed/],
  [["--grpc", "nowhere"], /Give HOST:PORT/],
  [["idnetification"], /no service "idnetification".*identification/],
  [["gateway"], /--service NAME=HOST:PORT/],
  [["--tls-cert", "a.pem"], /go together/],
])("serve %j is wrong usage", (args, message) => {
  const { status, stderr } = pulsift(["serve", ...args], { env: cleanEnv(), timeout: 60_000 });
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test("a port that is taken is named", async () => {
  const { grpc } = await start(["features"]);
  const { status, stderr } = pulsift(["serve", "features", "--threads", 1, "--grpc", grpc], { timeout: 60_000 });
  expect(stderr).toContain(`cannot listen on ${grpc}`);
  expect(status).toBe(1);
});
