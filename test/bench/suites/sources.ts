import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../../../gateway/formats/catalog/read-catalog.ts";
import { createRandom } from "../../../services/domain/random.ts";
import { createCatalog } from "../../../services/domain/sources.ts";
import { sources } from "../../../services/sources/service.ts";
import { CLI } from "../../support/cli.ts";
import { readRows } from "../../support/csv.ts";
import { dataPath, lacksData } from "../../support/data.ts";
import { context, findingsFor, noise, requestFor, someTurns, train } from "../../support/findings.ts";
import { copyHeimdallFiles, heimdallFigures, sourceFigures } from "../../support/reference-sources.ts";
import { timeHere, timeNode } from "../measure.ts";

function randomCatalog(random) {
  const catalog = createCatalog(Array.from({ length: 4000 }, (_, row) => `J${row}`));
  for (const row of catalog.name.keys()) {
    [catalog.raDeg[row], catalog.decDeg[row]] = [360 * random(), 120 * random() - 60];
    [catalog.dm[row], catalog.periodS[row]] = [1000 * random(), 0.002 * 2000 ** random()];
  }
  return catalog;
}

async function matching(report, random) {
  const catalog = lacksData("catalog")
    ? randomCatalog(random)
    : await readCatalog(dataPath("catalog", "psr_catalog.txt"));
  for (const count of [10_000, 100_000]) {
    // They crowd where the pulsars do, but are none of them.
    const sightings = Array.from({ length: count }, () => {
      const row = Math.floor(random() * catalog.name.length);
      const decDeg = Math.max(-90, Math.min(90, catalog.decDeg[row] + random() - 0.5));
      return { raDeg: catalog.raDeg[row], decDeg, dm: 1000 * random(), periodS: 0.002 * 2000 ** random() };
    });
    const { result, ...time } = await timeHere(() => sources.matchCatalog({ sightings, catalog }, context));
    const byChance = result.matches.filter(({ name }) => name).length / count;
    const label = `match ${count} candidates against ${catalog.name.length} known sources`;
    report(label, { ...time, byChance }, count === 10_000 ? time.wallS < 1 : undefined);
  }
}

async function scaling(report, random) {
  for (const count of [100, 1000, 10_000]) {
    const spanS = 3 * count;
    const pulsar = train(random, someTurns(random, count, 4 * count), 0.75, 100);
    const repeater = Array.from({ length: count }, () => ({ timeS: spanS * random(), dm: 500 }));
    const request = requestFor([...pulsar, ...repeater, ...noise(random, 30 * count, spanS, 1000)]);
    const { result, ...time } = await timeHere(() => sources.findSources(request, context));
    report(`a pulsar and a repeater of ${count} pulses each`, { ...time, sources: result.sources.length });
  }
  for (const count of [13, 130, 1300]) {
    const common = noise(random, 200, 600, 1000).map((pulse) => ({ ...pulse, snr: 10, score: 0.9 }));
    const beams = Array.from({ length: count }, (_, at) => findingsFor(common, { beam: `b${at}` }));
    const { result, ...time } = await timeHere(() => sources.compareBeams({ beams }, context));
    report(`compare ${count} beams that share 200 candidates`, {
      ...time,
      left: result.beams.flatMap((it) => it.sources).length,
    });
  }
}

function heimdallText(random, rows) {
  return Array.from({ length: rows }, () => {
    const sample = Math.floor(random() * 3000 * rows);
    const [snr, beam] = [(6 - Math.log(1 - random()) / 3).toFixed(4), 1 + Math.floor(13 * random())];
    const timeS = (sample * 64e-6).toPrecision(6);
    return `${[snr, sample, timeS, 3, 0, (1000 * random()).toFixed(2), 9, sample, sample + 8, 1, 1, beam, snr, beam].join("\t")}\n`;
  }).join("");
}

export default async ({ report, scratch, seed }) => {
  const random = createRandom(seed);
  const out = join(scratch, "out");
  function sift(path, ...flags) {
    const { stdout, ...usage } = timeNode([CLI, "sift", path, "--out", out, "--no-report", "--threads", 1, ...flags]);
    return usage;
  }

  if (!lacksData("palfa") && !lacksData("catalog")) {
    const usage = sift(dataPath("palfa"), "--catalog", dataPath("catalog", "psr_catalog.txt"));
    const [{ known_name, period_s, period_error_s }] = readRows(join(out, "sources.csv"));
    const { sources: count, found, false: wrong } = sourceFigures([dataPath("palfa", "truth.csv")], out);
    const met =
      count === 1 && known_name === "J1849+0106" && Math.abs(period_s - 1.83227) < 1e-4 && found >= 16 && wrong <= 1;
    report(
      "PALFA, with ATNF's catalogue",
      { sources: count, known_name, period_s, period_error_s, foundOf19: found, false: wrong, ...usage },
      met,
    );
  }
  if (!lacksData("corpus")) {
    sift(dataPath("corpus"), "--no-catalog");
    const figures = sourceFigures(
      ["gbt350", "lband"].map((band) => dataPath("corpus", band, "truth.csv")),
      out,
    );
    const { periodsFound, periodicSources, periodsWrong, periodsInEmptyBeams } = figures;
    report(
      "the corpus",
      figures,
      periodsFound >= 0.9 * periodicSources && periodsWrong <= 1 && periodsInEmptyBeams === 0,
    );
  }
  const fresh = join(scratch, "fresh");
  timeNode([CLI, "simulate", "--out", fresh, "--seed", seed, "--count", 12, "--duration-s", 60, "--band", "gbt350"]);
  sift(fresh, "--no-catalog");
  report("freshly simulated beams", sourceFigures([join(fresh, "truth.csv")], out));

  if (!lacksData("heimdall")) {
    mkdirSync(join(scratch, "heimdall"));
    copyHeimdallFiles(join(scratch, "heimdall"));
    sift(join(scratch, "heimdall"), "--no-catalog");
    for (const { file, ...figures } of heimdallFigures(out)) {
      report(`Heimdall, ${file}`, figures, figures.burstScore > figures.nextScore && figures.othersAccepted <= 10);
    }
  }
  for (const rows of [2000, 20_000, 200_000]) {
    writeFileSync(join(scratch, "list.cand"), heimdallText(random, rows));
    report(`sift ${rows} of Heimdall's rows in 13 beams`, sift(join(scratch, "list.cand"), "--no-catalog"));
  }
  await matching(report, random);
  await scaling(report, random);
};
