// A caller for the serve suite. As a program, FILE WAY [ADDRESS] [CALLS], it prints the time of its first call, a usual
// and a slow one. As a thread, it sifts the beam that it is given, and says when it starts and how long it took.
import { readFileSync } from "node:fs";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { createClient, parseBeams } from "../../dist/index.js";

async function timeMs(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

async function prepare(file, way, address) {
  const post = (path, body) => async () => {
    const response = await fetch(address + path, { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    await response.arrayBuffer();
  };
  if (way === "http-file") return post("/v1/sift", readFileSync(file));
  const [beam] = await parseBeams(readFileSync(file), file);
  if (way === "http-json") {
    const short = (column) => Array.from(column, (value) => Number(value.toFixed(6)));
    const events = Object.fromEntries(Object.entries(beam.events).map(([name, column]) => [name, short(column)]));
    return post("/pulsift.v1.PipelineService/Sift", JSON.stringify({ beam: { events } }));
  }
  const client = createClient({ server: address });
  return () => client.sift({ beam });
}

if (isMainThread) {
  const call = await prepare(...process.argv.slice(2));
  const times = [];
  for (let i = 0; i < Number(process.argv[5] ?? 8); i++) times.push(await timeMs(call));
  const firstMs = times.shift();
  const quantile = (share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)];
  console.log(JSON.stringify({ firstMs, medianMs: quantile(0.5), p99Ms: quantile(0.99) }));
} else {
  const client = createClient({ server: workerData.server });
  await client.sift({});
  parentPort.postMessage("starting");
  parentPort.postMessage(await timeMs(() => client.sift({ beam: workerData.beam })));
  await client.close();
}
