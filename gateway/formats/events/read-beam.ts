import { basename } from "node:path";
import { type Beam, createBeam } from "../../../services/domain/beam.ts";
import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import { BeamEvents, tooMany } from "./beam-events.ts";
import { keyedName, parseFileName } from "./file-names.ts";
import { readInf } from "./inf.ts";
import { type FileRef, fileOfBytes, inspect } from "./input-file.ts";
import { createObservations, forEachRun } from "./observations.ts";
import { guessRows, parseEvents } from "./parse-events.ts";

/** Reads a beam from its event files, plain or gzipped, and from one of its `.inf` files if given. */
export async function readBeam(core: Core, name: string, refs: readonly FileRef[], inf?: FileRef): Promise<Beam> {
  if (refs.length > LIMITS.filesInBeam) throw tooMany(name, LIMITS.filesInBeam, "files");
  const files = refs.map(inspect);
  const beam = new BeamEvents(files.length === 1 ? files[0]!.label : name, Math.ceil(guessRows(files)));
  const observations = createObservations(beam.label);
  const counts = await parseEvents(core, files, {
    addRows: (rows) => beam.addRows(rows),
    observationOf(key) {
      if (observations.observationOf(key) <= 1) return 0;
      throw invalid(`${beam.label}: it holds several observations, so it must be a .csv file with its header first`);
    },
  });
  files.forEach(({ label }, i) => {
    // A file with no event still tells of its trial. Rows give the DM to two decimals, whatever the name does.
    const dm = counts[i] === 0 ? parseFileName(basename(label)).dm : undefined;
    if (dm !== undefined) beam.addTrial(Math.fround(Number(dm.toFixed(2))));
  });
  return createBeam(name, beam.events(), { trialDms: beam.trialDms(), ...(inf && (await readInf(inspect(inf)))) });
}

/** Reads the content of one event file, plain or gzipped. A survey's CSV or a search's list may give several beams. */
export async function beamsFromBytes(core: Core, fileName: string, bytes: Uint8Array): Promise<Beam[]> {
  const { kind, stem } = parseFileName(basename(fileName));
  if (kind === "listed") {
    return (await (await import("../listed/read-listed.ts")).readListed(core, fileOfBytes(fileName, bytes), stem))
      .beams;
  }
  const { keys, observationOf, checkAgainst } = createObservations(fileName);
  const beams = new Map<number, BeamEvents>();
  let count = 0;
  await parseEvents(core, [fileOfBytes(fileName, bytes)], {
    observationOf,
    addRows(rows) {
      count += rows.dm.length;
      if (count > LIMITS.eventsInBeam) throw tooMany(fileName, LIMITS.eventsInBeam, "events");
      forEachRun(rows.observation, (number, start, end) => {
        if (!beams.has(number)) beams.set(number, new BeamEvents(fileName));
        beams.get(number)!.addRows(rows, start, end);
      });
    },
  });
  checkAgainst(count);
  if (beams.size === 0) beams.set(0, new BeamEvents(fileName));
  return [...beams].map(([number, beam]) =>
    createBeam(keyedName(stem, keys[number]!), beam.events(), { trialDms: beam.trialDms() }),
  );
}
