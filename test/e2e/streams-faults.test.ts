import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createRandom } from "../../services/domain/random.ts";
import { pulsift } from "../support/cli.ts";
import { resultFiles } from "../support/nats.ts";
import { scratchFolders } from "../support/scratch.ts";
import { FAULTS, runFault } from "../support/stream-faults.ts";

const folder = scratchFolders();
const [survey, out] = [folder(), folder()];

beforeAll(() => {
  const recipe = ["--count", 24, "--duration-s", 3, "--high-dm", 300, "--pulse", "1,100,3,40", "--pulsars", 1];
  expect(pulsift(["simulate", "--out", survey, ...recipe]).stderr).not.toMatch(/error/);
  writeFileSync(join(survey, "empty.singlepulse"), "# DM      Sigma      Time (s)     Sample    Downfact\n");
  expect(pulsift(["sift", survey, "--out", out, "--no-report"]).status).toBe(0);
  expect(JSON.parse(resultFiles(out)["summary.json"]).beams).toHaveLength(25);
});

test.for(Object.keys(FAULTS))("a survey gives a local run's files through %s", { timeout: 240_000 }, async (name) => {
  await runFault(name, { folder: folder(), survey, local: resultFiles(out), random: createRandom(1) });
});
