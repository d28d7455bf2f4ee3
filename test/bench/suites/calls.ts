// Every call of the API through the library, gRPC and HTTP, at three sizes that are each ten times the last.
import { readFileSync } from "node:fs";
import { createClient } from "../../../dist/index.js";
import { toJsonValue } from "../../../services/runtime/codec/json.ts";
import { methodName } from "../../../services/runtime/hosting.ts";
import { sampleCalls } from "../../support/sample-calls.ts";
import { startPulsift } from "../../support/server.ts";
import { medianRun, timeHere } from "../measure.ts";

// At scale 1 a beam has 3,000 events and a table 120 rows.
const SCALES = [1, 10, 100];
// Ten times the input at n log n, and room for the processor's caches.
const MOST_GROWTH = 20;

export default async ({ report, seed }) => {
  const local = createClient({ threads: 0 });
  const server = await startPulsift(["--threads", 1]);
  const remote = createClient({ server: server.grpc });
  const onClient =
    (client) =>
    ({ service, method, request }) =>
    () =>
      (client[service] ?? client)[method.localName](request);
  const ways = {
    library: onClient(local),
    grpc: onClient(remote),
    http({ method, request }) {
      const body = JSON.stringify(toJsonValue(method.input, request));
      return async () => {
        const response = await fetch(`${server.url}/${methodName(method)}`, { method: "POST", body });
        if (!response.ok) throw new Error(await response.text());
        await response.arrayBuffer();
      };
    },
  };
  try {
    const sizes = [];
    for (const scale of SCALES) sizes.push(await sampleCalls(local, scale, seed));
    for (const name of sizes[0].keys()) {
      const figures = {};
      let growth = 0;
      for (const [way, prepare] of Object.entries(ways)) {
        const ms = [];
        for (const samples of sizes) {
          const call = prepare(samples.get(name));
          ms.push(1000 * (await medianRun(3, "wallS", () => timeHere(call))).wallS);
        }
        figures[`${way}Ms`] = ms.map((value) => Number(value.toPrecision(2))).join("/");
        growth = Math.max(growth, ms[2] / ms[1]);
      }
      report(name, { ...figures, growth }, growth <= MOST_GROWTH);
    }
    const serverKb = readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1];
    report("peak memory", { serverMb: serverKb / 1024, callerMb: process.resourceUsage().maxRSS / 1024 });
  } finally {
    await remote.close();
    await server.stop();
  }
};
