import { join } from "node:path";
import { connectStreams, readBeams } from "../../../gateway/library/index.ts";
import { STAGES } from "../../../gateway/pipeline/stages.ts";
import { simulateBeam } from "../../../services/simulation/simulate-beam.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { playLive, watchBeam } from "../../support/live.ts";
import { collect, startBroker, startWorker, stopAll, until } from "../../support/nats.ts";
import { siftLocally, siftThroughBroker } from "../broker-usage.ts";
import { surveyMaker } from "../linked-survey.ts";

const SLICE_S = 2;
const CONFIG = "max_payload: 8MB";
const SURVEY_BYTES = Number(process.env.PULSIFT_BENCH_GB ?? 0.3) * 1e9;
const APART = STAGES.map(({ service }) => [service]);

/** From handing over the events that complete a slice to the arrival of its candidates, on new workers. */
async function sliceLatency(folder, beam, hosted) {
  const { url } = await startBroker(folder, CONFIG);
  await Promise.all(hosted.map((services) => startWorker(url, services)));
  const streams = await connectStreams({ url });
  try {
    const [{ seen, ended }, times] = [await watchBeam(streams, beam.name), []];
    // As at a telescope, a slice is done before the next one is complete.
    async function after({ startMs, publishedS }) {
      if (publishedS < SLICE_S) return;
      const count =
        seen.length > times.length ? seen.length : await until(() => seen.length > times.length && seen.length);
      times.push(seen[count - 1].arrivedMs - startMs);
    }
    await playLive(streams, beam, { sliceS: SLICE_S, stepS: SLICE_S, after });
    await ended;
    const quantile = (share) => times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1];
    return { slices: times.length, p50Ms: quantile(0.5), p99Ms: quantile(0.99), maxMs: quantile(1) };
  } finally {
    await streams.close();
    await stopAll();
  }
}

export default async ({ report, scratch, seed }) => {
  const [name, beam] = lacksData("palfa")
    ? ["a simulated beam", simulateBeam(createCore(), { band: "palfa", durationS: 2, quietS: 266, seed }).beam]
    : ["the PALFA beam", (await collect(readBeams([dataPath("palfa")])))[0]];
  const together = await sliceLatency(join(scratch, "live"), beam, [[]]);
  report(`${name} in slices of ${SLICE_S} s, one worker`, together, together.p99Ms < 100);
  report("the same, a process for each stage", await sliceLatency(join(scratch, "apart"), beam, APART));

  const makeSurvey = surveyMaker(scratch, seed);
  let runs = 0;
  const through = (survey, hosted) => siftThroughBroker(survey, join(scratch, `run${runs++}`), hosted, CONFIG);
  for (const bytes of [1, SURVEY_BYTES / 10]) {
    const { survey, gb, beams } = makeSurvey(bytes);
    const { wallS, cpuS, peakMb } = await through(survey, [[]]);
    report("sift --nats, one worker", { beams, gb, wallS, cpuS, peakMb });
  }

  const { survey, gb, beams } = makeSurvey(SURVEY_BYTES);
  const local = siftLocally(survey, join(scratch, "local"));
  const figures = ({ wallS, cpuS, peakMb }) => ({ beams, gb, wallS, cpuS, peakMb, cpuRatio: cpuS / local.cpuS });
  const [one, two, apart] = [
    await through(survey, [[]]),
    await through(survey, [[], []]),
    await through(survey, APART),
  ];
  report("sift --nats, one worker", figures(one));
  report("sift --nats, two workers", { ...figures(two), speedUp: one.wallS / two.wallS });
  report("sift --nats, a process for each stage", figures(apart));
  const roles = [
    ["submitter", apart.submitter],
    ["broker", apart.server],
    ...APART.map(([stage], i) => [stage, apart.workers[i]]),
  ];
  report("  CPU seconds for each GB", Object.fromEntries(roles.map(([role, { cpuS }]) => [role, cpuS / gb])));
};
