import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../gateway/library/index.ts";
import { scratchFolders } from "../support/scratch.ts";
import { cleanEnv, startPulsift } from "../support/server.ts";
import { toyBeam } from "../support/toy-beam.ts";

const LIBRARY = pathToFileURL(resolve(import.meta.dirname, "../../dist/index.js"));
const newFolder = scratchFolders();

/** Runs a program that sifts with the library, and returns all that it prints: last, the CommonJS files it loaded. */
function runLibrary(env) {
  const program = join(newFolder(), "program.mjs");
  writeFileSync(
    program,
    `import { createRequire } from "node:module";
    import { createClient, startTelemetry } from "${LIBRARY}";
    const stop = await startTelemetry("caller");
    await createClient().sift({ beam: { events: { dm: [1], snr: [6], timeS: [1], sample: [9], downfact: [1] } } });
    await stop();
    console.log(Object.keys(createRequire(import.meta.url).cache).join());`,
  );
  return execFileSync(process.execPath, [program], { env: { ...cleanEnv(), ...env }, encoding: "utf8" });
}

test("in process, neither OpenTelemetry nor gRPC is loaded until a variable asks", () => {
  expect(runLibrary({})).not.toMatch(/opentelemetry|grpc/);
  expect(runLibrary({ OTEL_TRACES_EXPORTER: "console", OTEL_SDK_DISABLED: "true" })).not.toMatch(/opentelemetry/);
  const traced = runLibrary({ OTEL_TRACES_EXPORTER: "console", OTEL_SERVICE_NAME: "renamed" });
  expect(traced).toMatch(/renamed.*identification\.identify.*opentelemetry\/sdk-node/s);
});

test("Prometheus can scrape throughput, latency and errors", async () => {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const server = await startPulsift(["--threads", 1], {
    OTEL_METRICS_EXPORTER: "prometheus",
    OTEL_EXPORTER_PROMETHEUS_PORT: port,
  });
  onTestFinished(() => server.stop());
  const client = createClient({ server: server.grpc });
  await client.sift({ beam: toyBeam(1000) });
  await client.sift({ beam: { events: { dm: [1] } } }).catch(() => {});
  await client.close();

  const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(text).toMatch(/pulsift_step_items_total\{step="identification.identify",item="events".*\} 1000/);
  expect(text).toMatch(/pulsift_call_duration_count\{.*code="ok".*\} 1/);
  expect(text).toMatch(/pulsift_call_duration_count\{.*code="invalid_argument".*\} 1/);
});
