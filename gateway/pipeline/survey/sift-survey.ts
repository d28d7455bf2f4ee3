import { basename, join } from "node:path";
import { invalid } from "../../../services/domain/error.ts";
import type { Catalog } from "../../../services/domain/sources.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import type { BeamsTable } from "../../formats/beams-table.ts";
import { type FoundBeam, findBeams } from "../../formats/events/find-beams.ts";
import { type Notices, realPath } from "../../formats/events/walk.ts";
import type { ResultFolder } from "../../formats/results/result-folder.ts";
import { createSummary, type Totals } from "../../formats/results/summary.ts";
import { createSpool } from "../../formats/spool.ts";
import { acrossBeams } from "../across-beams.ts";
import type { SiftSettings } from "../stages.ts";
import { type PlacedBeam, placeBeams } from "./place-beams.ts";
import { type SiftedBeam, type SiftListener, siftInOrder } from "./sift-in-order.ts";
import type { BeamOrder } from "./sift-input.ts";
import type { Sifter } from "./sifter.ts";
import type { Exports } from "./write-exports.ts";
import { candidatesWriter, clustersWriter, sourcesWriter } from "./write-results.ts";

export interface Survey {
  paths: readonly string[];
  out: string;
  settings: SiftSettings;
  band?: BeamOrder["band"];
  /** A cluster file to read, and one to write. */
  clusters?: string;
  writeClusters?: string;
  beamsTable?: BeamsTable & { label: string };
  catalog?: Catalog;
  exports: Exports;
  /** The settings as summary.json records them. */
  recorded: object;
  /** The address of the server or broker that `openSifter` uses. */
  remote?: string;
  openSifter(beams: readonly FoundBeam[]): Sifter | Promise<Sifter>;
}

export interface SurveyListener extends SiftListener, Notices {
  /** Each beam's final result, in order. */
  beam(beam: SiftedBeam): void;
}

/** Finds the beams, sifts them, and replaces the results in `folder` once the new ones are all complete. */
export async function siftSurvey(survey: Survey, folder: ResultFolder, listener: SurveyListener): Promise<Totals> {
  const { settings, band } = survey;
  const core = createCore();
  const summary = createSummary(folder.scratch);
  const report = settings.plots ? (await import("./report-writer.ts")).reportWriter(folder, survey) : undefined;
  const notices: Notices = {
    skip(input, reason) {
      summary.addInput("skipped", input, reason);
      report?.notice(`Skipped ${input}: ${reason}`);
      listener.skip(input, reason);
    },
    refuse(refusal) {
      summary.addInput("refused", refusal.input, refusal.reason);
      report?.notice(`Refused ${refusal.reason}`);
      listener.refuse(refusal);
    },
  };
  async function timed<Result>(name: string, step: () => Result): Promise<Awaited<Result>> {
    const start = performance.now();
    const result = await step();
    const durationMs = performance.now() - start;
    listener.timings([{ name, parent: -1, startMs: performance.timeOrigin + start, durationMs, counts: {} }]);
    return result;
  }

  const search = { ...notices, core, spool: createSpool(join(folder.scratch, "inputs")) };
  const options = { ignore: survey.out, clusters: survey.clusters };
  const found = await timed("find beams", () => findBeams(survey.paths, search, options));
  const beams = placeBeams(found, survey.beamsTable, notices);
  // A mistyped path must not cost the results of the run before.
  if (beams.length === 0 && folder.holdsResults) throw invalid(`no beam was found, so ${survey.out} is left as it was`);
  refuseToOverwrite(beams, survey.out);

  // With one beam, an interrupted run has nothing to keep.
  const saved =
    beams.length > 1
      ? (await import("./saved-results.ts")).createSavedResults(folder.saved, settings, survey.remote)
      : undefined;
  const writers = [candidatesWriter(folder, core), sourcesWriter(folder, core)];
  if (survey.exports.formats.length > 0) {
    writers.push(...(await import("./write-exports.ts")).exportWriters(survey.exports, folder, core, notices));
  }
  if (report) writers.push(report);
  if (survey.writeClusters !== undefined) writers.push(clustersWriter(folder, core, survey.writeClusters));

  const sifter = await survey.openSifter(beams);
  try {
    const orderFor = ({ input, row }: PlacedBeam) => ({ input: input(), settings, band, row, saved });
    const sifted = siftInOrder(beams, orderFor, sifter, { ...listener, ...notices });
    for await (const beam of acrossBeams(sifted, survey.catalog)) {
      const { candidates, counts, sources } = beam.response;
      summary.addBeam({ ...beam, input: beam.found.label, candidates, counts, sources: sources.length });
      listener.beam(beam);
      await timed("write results", async () => {
        for (const writer of writers) await writer.add(beam);
      });
    }
    if (summary.totals.beams === 0 && folder.holdsResults) {
      throw invalid(`no beam could be read, so ${survey.out} is left as it was`);
    }
    await timed("write results", async () => {
      for (const writer of writers) await writer.finish();
      summary.write(folder.drafts, survey.recorded);
      folder.commit();
    });
  } finally {
    await sifter.close();
  }
  return summary.totals;
}

function refuseToOverwrite(beams: readonly FoundBeam[], out: string): void {
  for (const { label } of beams) {
    const name = basename(label);
    if (["candidates.csv", "sources.csv"].includes(name) && realPath(label) === realPath(join(out, name))) {
      throw invalid(`${label}: the results would replace this input. Choose another folder for them.`);
    }
  }
}
