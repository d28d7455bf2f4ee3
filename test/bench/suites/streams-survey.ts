// A survey as large as the D-RAPID paper's, locally and through a broker. PULSIFT_BENCH_GB sets its size: 10.
import { createHash } from "node:crypto";
import { createReadStream, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { siftLocally, siftThroughBroker } from "../broker-usage.ts";
import { surveyMaker } from "../linked-survey.ts";

const WORKERS = 15;

async function digestOf(out) {
  const hash = createHash("sha256");
  for (const name of ["candidates.csv", "sources.csv"]) {
    for await (const chunk of createReadStream(join(out, name))) hash.update(chunk);
  }
  return hash.digest("hex");
}

export default async ({ report, scratch, seed }) => {
  const { survey, gb, beams } = surveyMaker(scratch, seed)(Number(process.env.PULSIFT_BENCH_GB ?? 10) * 1e9);
  const here = join(scratch, "local");
  const local = siftLocally(survey, here);
  const { events } = JSON.parse(readFileSync(join(here, "summary.json"), "utf8"));
  report("the survey, locally", { gb, beams, events, ...local }, local.peakMb < 1000);
  const expected = await digestOf(here);
  rmSync(here, { recursive: true });

  const brokers = { "with max_payload 8MB, as in deploy/": "max_payload: 8MB", "with the default 1 MB": "" };
  for (const [label, config] of Object.entries(brokers)) {
    const folder = join(scratch, "through");
    const { out, wallS, cpuS, peakMb, submitter, server, workers } = await siftThroughBroker(
      survey,
      folder,
      [[]],
      config,
    );
    const [cpuRatio, isSame] = [cpuS / local.cpuS, (await digestOf(out)) === expected];
    report(
      `through a broker ${label}`,
      { wallS, cpuS, cpuRatio, peakMb, isSame },
      isSame && cpuRatio <= 3 && peakMb < 1000,
    );
    const roles = { submitter, broker: server, worker: workers[0] };
    for (const [role, used] of Object.entries(roles))
      report(`  ${role}`, { cpuSPerGb: used.cpuS / gb, peakMb: used.peakMb });
    report(`  estimate for ${WORKERS} nodes of one core each`, {
      workersS: workers[0].cpuS / WORKERS,
      oneSubmitterS: submitter.cpuS,
      oneBrokerCoreS: server.cpuS,
      workerCoresPerSubmitter: workers[0].cpuS / submitter.cpuS,
      workerCoresPerBrokerCore: workers[0].cpuS / server.cpuS,
    });
    rmSync(folder, { recursive: true });
  }
};
