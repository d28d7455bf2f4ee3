import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { createClient, readCatalog } from "../../gateway/library/index.ts";
import { pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { copyHeimdallFiles, heimdallFigures, sourceFigures } from "../support/reference-sources.ts";
import { scratchFolders } from "../support/scratch.ts";

const newFolder = scratchFolders();
const ATNF = dataPath("catalog", "psr_catalog.txt");

function sift(path, ...flags) {
  const out = newFolder();
  const run = pulsift(["sift", path, "--out", out, "--no-report", ...flags]);
  expect(run.status, run.stderr).toBe(0);
  return out;
}

test.skipIf(lacksData("palfa") || lacksData("catalog"))(
  "the PALFA pulsar is named, but not after its neighbour",
  () => {
    const out = sift(dataPath("palfa"), "--catalog", ATNF);
    const [source, ...others] = readRows(join(out, "sources.csv"));
    expect([source.known_name, others]).toEqual(["J1849+0106", []]);
    expect(Math.abs(source.period_s - 1.83227)).toBeLessThan(1e-4);
    const figures = sourceFigures([dataPath("palfa", "truth.csv")], out);
    expect(figures.found).toBeGreaterThanOrEqual(16);
    expect(figures.false).toBeLessThanOrEqual(1);

    const older = sift(dataPath("palfa"), "--catalog", dataPath("catalog", "psrcat.db"));
    expect(readRows(join(older, "sources.csv"))[0].known_name).toBe("");
  },
);

test.skipIf(lacksData("corpus"))("the corpus's sources get their periods, and few claims are false", () => {
  const truth = ["gbt350", "lband"].map((band) => dataPath("corpus", band, "truth.csv"));
  const figures = sourceFigures(truth, sift(dataPath("corpus"), "--no-catalog"));
  expect(figures.periodsFound / figures.periodicSources).toBeGreaterThanOrEqual(0.9);
  expect(figures.periodsWrong).toBeLessThanOrEqual(1);
  expect(figures.periodsInEmptyBeams).toBe(0);
  expect(figures.falseClaims / figures.claims).toBeLessThan(0.05);
});

test.skipIf(lacksData("heimdall"))("the published bursts lead Heimdall's lists, also at S/N 9", () => {
  const folder = newFolder();
  copyHeimdallFiles(folder);
  for (const { file, burstScore, nextScore, othersAccepted } of heimdallFigures(sift(folder, "--no-catalog"))) {
    expect(burstScore, file).toBeGreaterThan(nextScore);
    expect(othersAccepted, file).toBeLessThanOrEqual(10);
  }
});

test.skipIf(lacksData("folded") || lacksData("catalog"))(
  "folds are matched among the pulsars of their clusters",
  () => {
    const out = join(newFolder(), "features.csv");
    pulsift(["features", dataPath("folded"), "--out", out, "--catalog", ATNF]);
    expect(Object.fromEntries(readRows(out).map((row) => [basename(row.file), row.known_name]))).toEqual({
      "M28A_bary_PSR_1824-2452A.pfd": "J1824-2452A",
      "Ter5_080912_DM242.30_PSR_1748-2446A.pfd": "J1748-2446A",
      "Ter5_080912_bary_DM238.30_ACCEL_Cand_2.pfd": "J1748-2446N",
      "htru1.phcx": "",
      "htru2.phcx.gz": "",
    });
  },
);

test.skipIf(lacksData("catalog"))(
  "the RRATalog's sources are found in ATNF's catalogue, through the library",
  async () => {
    const [catalog, rrats] = [await readCatalog(ATNF), await readCatalog(dataPath("catalog", "rratalog.csv"))];
    const shared = [...rrats.name.keys()].filter((row) => catalog.name.includes(rrats.name[row]) && rrats.dm[row] > 0);
    const sightings = shared.map((row) => ({ raDeg: rrats.raDeg[row], decDeg: rrats.decDeg[row], dm: rrats.dm[row] }));
    const { matches } = await createClient({ threads: 0 }).sources.matchCatalog({ sightings, catalog });
    const right = matches.filter(({ name }, at) => name === rrats.name[shared[at]]);
    expect(right.length).toBeGreaterThan(Math.max(100, 0.9 * shared.length));
  },
);
