import { join } from "node:path";
import { expect, test } from "vitest";
import { pulsift } from "../support/cli.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { score } from "../support/score.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();

function siftAndScore(input) {
  const out = folder();
  expect(pulsift(["sift", input, "--out", out, "--no-report"]).status).toBe(0);
  return score(join(input, "truth.csv"), join(out, "candidates.csv"));
}

test.skipIf(lacksData("palfa"))("the PALFA beam gives its pulses, each once", () => {
  const result = siftAndScore(dataPath("palfa"));
  expect(result.recall(({ snr }) => snr >= 6)).toBeGreaterThanOrEqual(11 / 12);
  expect(result.false).toBeLessThanOrEqual(1);
  expect(result.duplicates).toBe(0);
});

test.skipIf(lacksData("corpus")).each(["lband", "gbt350"])(
  "the corpus's %s beams meet the accuracy targets",
  (band) => {
    const result = siftAndScore(dataPath("corpus", band));
    expect(result.recall(({ snr }) => snr >= 6)).toBeGreaterThanOrEqual(0.92);
    expect(result.recall(({ snr }) => snr >= 7)).toBeGreaterThanOrEqual(0.96);
    expect(result.recall(({ snr }) => snr >= 30)).toBe(1);
    expect(result.recall(({ snr, kind }) => kind === "frb" && snr >= 8)).toBeGreaterThanOrEqual(0.93);
    expect(result.precision).toBeGreaterThanOrEqual(0.95);
  },
);
