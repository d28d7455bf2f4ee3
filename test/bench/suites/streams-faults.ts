// The faults of the tests, with the whole corpus in flight.
import { join } from "node:path";
import { createRandom } from "../../../services/domain/random.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { resultFiles } from "../../support/nats.ts";
import { FAULTS, runFault } from "../../support/stream-faults.ts";
import { siftLocally } from "../broker-usage.ts";
import { surveyMaker } from "../linked-survey.ts";

export default async ({ report, scratch, seed }) => {
  const survey = lacksData("corpus") ? surveyMaker(scratch, seed)(80e6).survey : dataPath("corpus");
  siftLocally(survey, join(scratch, "local"));
  const local = resultFiles(join(scratch, "local"));
  const candidates = local["candidates.csv"].trim().split("\n").length - 1;
  for (const [index, name] of Object.keys(FAULTS).entries()) {
    const startMs = performance.now();
    const run = runFault(name, { folder: join(scratch, `fault${index}`), survey, local, random: createRandom(seed) });
    const told = await run.catch(({ message }) => ({ failure: message.slice(0, 300) }));
    const figures = { candidates, ...told, wallS: (performance.now() - startMs) / 1000 };
    report(`none lost and none twice, with ${name}`, figures, !told.failure);
  }
};
