import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { candidateRows, createClient, parseBeams } from "../../gateway/library/index.ts";
import { STAGES } from "../../gateway/pipeline/stages.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { ENDLESS_RECIPE, startPulsift, startSplit } from "../support/server.ts";
import { toyBeam } from "../support/toy-beam.ts";

const SERVICES = STAGES.map(({ service }) => service);
const [TRACE_ID, CALLER_ID] = ["0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"];
const PATIENCE = { timeout: 30_000 };

const [spans, metrics] = [[], []];
const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
const receiver = createServer(async (request, response) => {
  const { resourceSpans = [], resourceMetrics = [] } = await json(request);
  for (const { resource, scopeSpans } of resourceSpans) {
    const service = attributesOf(resource)["service.name"];
    spans.push(
      ...scopeSpans.flatMap((scope) => scope.spans).map((span) => ({ ...span, ...attributesOf(span), service })),
    );
  }
  metrics.push(...resourceMetrics.flatMap(({ scopeMetrics }) => scopeMetrics).flatMap((scope) => scope.metrics));
  response.end("{}");
});
let [split, client] = [null, null];

beforeAll(async () => {
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  split = await startSplit([...SERVICES, "simulation"], {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${receiver.address().port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_BSP_SCHEDULE_DELAY: "100",
  });
  client = createClient({ server: split.gateway.grpc });
});
afterAll(async () => {
  await client.close();
  await split.stop();
  receiver.close();
});

test("a process for each service gives what one process does", async () => {
  const request = { beam: toyBeam(3000) };
  expect(await client.sift(request)).toEqual(await createClient({ threads: 0 }).sift(request));
  const unknown = client.sift({ ...request, settings: { model: { name: "none" } } });
  await expect(unknown).rejects.toMatchObject({ code: "not_found" });
});

test.skipIf(lacksData("palfa"))(
  "the PALFA beam is the same in process, on one server, split, and over HTTP",
  async () => {
    const name = readdirSync(dataPath("palfa")).find((file) => file.endsWith("singlepulses.csv"));
    const file = readFileSync(dataPath("palfa", name));
    const [beam] = await parseBeams(file, name);
    const expected = await createClient().sift({ beam });
    expect(expected.candidates.accepted.filter(Boolean).length).toBeGreaterThanOrEqual(10);

    const one = await startPulsift(["--threads", 1]);
    try {
      const brief = ({ id, dm, snr, score, accepted, reason }) => ({ id, dm, snr, score, accepted, reason });
      for (const { grpc, url } of [one, split.gateway]) {
        expect(await createClient({ server: grpc }).sift({ beam })).toEqual(expected);
        const posted = await (
          await fetch(`${url}/v1/sift?name=${encodeURIComponent(name)}`, { method: "POST", body: file })
        ).json();
        expect(posted.candidates.map(brief)).toEqual(candidateRows(expected.candidates).map(brief));
      }
    } finally {
      await one.stop();
    }
  },
);

test("one connected trace runs from the caller through every process to the kernels, and the logs name it", async () => {
  const events = Object.fromEntries(Object.entries(toyBeam(3000).events).map(([name, column]) => [name, [...column]]));
  const response = await fetch(`${split.gateway.url}/pulsift.v1.PipelineService/Sift`, {
    method: "POST",
    body: JSON.stringify({ beam: { name: "traced", events } }),
    headers: { traceparent: `00-${TRACE_ID}-${CALLER_ID}-01` },
  });
  const found = (await response.json()).candidates.id.length;

  const trace = await vi.waitFor(() => {
    const ours = spans.filter(({ traceId }) => traceId === TRACE_ID);
    const orphans = ours.filter(({ parentSpanId }) => !ours.some(({ spanId }) => spanId === parentSpanId));
    expect(orphans).toMatchObject([{ name: "pulsift.v1.PipelineService/Sift", parentSpanId: CALLER_ID }]);
    expect(new Set(ours.map(({ service }) => service))).toEqual(
      new Set(["gateway", ...SERVICES].map((name) => `pulsift-${name}`)),
    );
    return ours;
  }, PATIENCE);
  const named = (name) => trace.find((span) => span.name === name);
  expect(named("identification.identify")["pulsift.events"]).toBe(3000);
  expect(named("sources.findSources")["pulsift.candidates"]).toBe(found);
  expect(trace.filter(({ parentSpanId }) => parentSpanId === named("identification.identify").spanId)).not.toEqual([]);
  for (const { logs } of [split.gateway, ...SERVICES.map((name) => split.services[name])]) {
    await vi.waitFor(
      () => expect(logs).toContainEqual(expect.objectContaining({ trace_id: TRACE_ID, code: "ok" })),
      PATIENCE,
    );
  }
});

test("a cancellation passes through the gateway, and frees the service's only thread", async () => {
  const simulate = (recipe, options) => client.simulation.simulateBeam({ recipe }, options);
  const brief = { durationS: 1, highDm: 20 };
  await simulate(brief);
  const endless = simulate(ENDLESS_RECIPE, { signal: AbortSignal.timeout(500) });
  await expect(endless).rejects.toMatchObject({ code: "deadline_exceeded" });
  await simulate(brief, { timeoutMs: 30_000 });
});

test("a service that is down is named, and sent its metrics before it ended", async () => {
  await client.sift({ beam: toyBeam(1000) });
  expect(await split.services.features.stop()).toBe(0);
  const error = { code: "unavailable", message: expect.stringContaining("the features service") };
  await expect(client.sift({ beam: toyBeam(1000) })).rejects.toMatchObject(error);
  expect(metrics.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["pulsift.call.duration", "pulsift.step.items"]),
  );
});
