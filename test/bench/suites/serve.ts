// The library, gRPC and HTTP: what the wire costs, how small calls fare beside large ones, and whether memory stays flat.

import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { createClient, parseBeams } from "../../../dist/index.js";
import { createEvents } from "../../../services/domain/beam.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { startPulsift } from "../../support/server.ts";
import { singlepulseText } from "../../support/toy-beam.ts";
import { medianRun, timeHere, timeNode } from "../measure.ts";

const CALLER = resolve(import.meta.dirname, "../serve-caller.mjs");
const SIZES = { small: 1000, usual: 50_000, "ten times": 500_000 };
const HUGE = 5_000_000;
const DURATION_S = 20;

const memoryMb = (pid, key) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(`${key}:\\s*(\\d+)`)[1]) / 1024;
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

export default async ({ report, scratch, seed }) => {
  const local = createClient();
  const simulate = async (i) => {
    const recipe = { seed: seed + i, durationS: DURATION_S, pulsars: 1, bursts: 1, interferers: 2 };
    return (await local.simulation.simulateBeam({ recipe })).beam;
  };
  const model = await simulate(0);
  const beamOf = (count) => repeated(model, count);
  const withServer = async (flags, use) => {
    const server = await startPulsift(flags);
    const client = createClient({ server: server.grpc });
    await use(server, client).finally(() => client.close().then(() => server.stop()));
  };

  const corpus = lacksData("corpus") ? await Promise.all([1, 2, 3, 4, 5, 6].map(simulate)) : await readCorpus();
  await withServer([], async (_, remote) => {
    const events = corpus.reduce((sum, beam) => sum + beam.events.dm.length, 0);
    const ways = {
      "all at once": (client) => Promise.all(corpus.map((beam) => client.sift({ beam }))),
      "one by one": async (client) => {
        for (const beam of corpus) await client.sift({ beam });
      },
    };
    for (const [way, sift] of Object.entries(ways)) {
      const time = async (client) => (await medianRun(7, "wallS", () => timeHere(() => sift(client)))).wallS;
      const [inProcessS, grpcS] = [await time(local), await time(remote)];
      const ratio = grpcS / inProcessS;
      report(`corpus, ${way}: gRPC within 2x`, { beams: corpus.length, events, inProcessS, grpcS, ratio }, ratio <= 2);
    }
  });

  // With one thread for large calls, so that only the quick lane can keep small ones from waiting.
  await withServer(["--threads", 1], async (server, remote) => {
    const request = { beam: beamOf(1000) };
    const latencies = async (goOn) => {
      const times = [];
      while (goOn(times.length)) times.push((await timeHere(() => remote.sift(request))).wallS * 1000);
      return {
        calls: times.length,
        p50Ms: quantile(times, 0.5),
        p99Ms: quantile(times, 0.99),
        maxMs: quantile(times, 1),
      };
    };
    // Heaps and compiled code take this long to settle.
    await latencies((calls) => calls < 3000);
    const memory = [];
    const idle = await latencies((calls) => {
      if (calls % 100 === 0) memory.push(memoryMb(server.pid, "VmRSS"));
      return calls < 10_000;
    });
    report("1,000 events over gRPC: p99 under 10 ms", idle, idle.p99Ms < 10);
    const [firstMb, lastMb] = [memory.slice(0, 20), memory.slice(-20)].map((part) => quantile(part, 0.5));
    report("server memory over those calls: within 10%", { firstMb, lastMb }, lastMb <= 1.1 * firstMb);

    const file = join(scratch, "small.singlepulse");
    writeFileSync(file, singlepulseText(request.beam));
    const patient = JSON.parse(
      timeNode(["--heap-growing-percent=600", CALLER, file, "grpc", server.grpc, 10_000]).stdout,
    );
    report("the same from a caller whose V8 collects less often", patient);

    // From a thread of its own, as another caller would send it.
    const sender = new Worker(CALLER, { workerData: { server: server.grpc, beam: beamOf(HUGE) } });
    await once(sender, "message");
    let hugeMs = 0;
    const sent = once(sender, "message").then(([ms]) => (hugeMs = ms));
    const beside = await latencies(() => hugeMs === 0);
    await sent;
    const figures = { ...beside, hugeMs, serverPeakMb: memoryMb(server.pid, "VmHWM") };
    report("the same beside a 5-million-event beam: none waits for it", figures, beside.maxMs < hugeMs / 10);
  });

  for (const [size, events] of Object.entries(SIZES)) {
    const file = join(scratch, "beam.singlepulse");
    writeFileSync(file, singlepulseText(beamOf(events)));
    const call = (...args) => {
      const { stdout, peakMb } = timeNode([CALLER, file, ...args]);
      return { events, ...JSON.parse(stdout), callerPeakMb: peakMb };
    };
    report(`library, ${size}`, call("library"));
    for (const way of ["grpc", "http-file", "http-json"]) {
      await withServer([], async ({ grpc, url, pid }) => {
        report(`${way}, ${size}`, { ...call(way, way === "grpc" ? grpc : url), serverPeakMb: memoryMb(pid, "VmHWM") });
      });
    }
  }
  await local.close();
};

async function readCorpus() {
  const files = readdirSync(dataPath("corpus"), { recursive: true }).filter((file) => file.includes(".singlepulse"));
  const beams = await Promise.all(files.map((file) => parseBeams(readFileSync(dataPath("corpus", file)), file)));
  return beams.flat();
}

/** A beam of `count` events: those of `beam` in order of time, again and again, each round later than the last. */
function repeated({ events: from, ...beam }, count) {
  const order = Uint32Array.from(from.dm.keys()).sort((a, b) => from.timeS[a] - from.timeS[b]);
  const events = createEvents(count);
  for (let i = 0; i < count; i++) {
    const row = order[i % order.length];
    for (const name of ["dm", "snr", "downfact"]) events[name][i] = from[name][row];
    events.timeS[i] = from.timeS[row] + DURATION_S * Math.floor(i / order.length);
    events.sample[i] = Math.round((from.sample[row] * events.timeS[i]) / from.timeS[row]);
  }
  return { ...beam, events };
}
