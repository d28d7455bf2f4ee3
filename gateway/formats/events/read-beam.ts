import { basename } from "node:path";
import { type Beam, createEvents, type Events } from "../../../services/domain/beam.ts";
import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import { beamOfRows, checkRowCount, MOST_ROWS, tooMany } from "./beam-events.ts";
import { keyedName, parseFileName } from "./file-names.ts";
import { appendByObservation, GrowingColumns } from "./growing-columns.ts";
import { readInf } from "./inf.ts";
import { type FileRef, fileOfBytes, inspect } from "./input-file.ts";
import { createObservations } from "./observations.ts";
import { guessRows, parseEvents } from "./parse-events.ts";
import { roomForEvents } from "./spare-events.ts";

/** Reads a beam from its event files, plain or gzipped, and from one of its `.inf` files if given. */
export async function readBeam(core: Core, name: string, refs: readonly FileRef[], inf?: FileRef): Promise<Beam> {
  if (refs.length > LIMITS.filesInBeam) throw tooMany(name, LIMITS.filesInBeam, "files");
  const files = refs.map(inspect);
  const label = files.length === 1 ? files[0]!.label : name;
  const events = new GrowingColumns(roomForEvents, Math.min(Math.ceil(guessRows(files)), MOST_ROWS));
  const observations = createObservations(label);
  const counts = await parseEvents(core, files, {
    addRows(rows) {
      checkRowCount(label, events.count + rows.dm.length);
      events.append(rows, 0, rows.dm.length);
    },
    observationOf(key) {
      if (observations.observationOf(key) <= 1) return 0;
      throw invalid(`${label}: it holds several observations, so it must be a .csv file with its header first`);
    },
  });
  // A file with no event still tells of its trial. Rows give the DM to two decimals, whatever the name does.
  const emptyTrials = files
    .filter((_, i) => counts[i] === 0)
    .flatMap((file) => parseFileName(basename(file.label)).dm ?? [])
    .map((dm) => Number(dm.toFixed(2)));
  return { ...beamOfRows(core, name, events.rows(), emptyTrials), ...(inf && (await readInf(inspect(inf)))) };
}

/** Reads the content of one event file, plain or gzipped. A survey's CSV or a search's list may give several beams. */
export async function beamsFromBytes(core: Core, fileName: string, bytes: Uint8Array): Promise<Beam[]> {
  const { kind, stem } = parseFileName(basename(fileName));
  if (kind === "listed") {
    return (await (await import("../listed/read-listed.ts")).readListed(core, fileOfBytes(fileName, bytes), stem))
      .beams;
  }
  const { keys, observationOf, checkAgainst } = createObservations(fileName);
  const beams = new Map<number, GrowingColumns<Events>>();
  let count = 0;
  await parseEvents(core, [fileOfBytes(fileName, bytes)], {
    observationOf,
    addRows(rows) {
      count += rows.dm.length;
      checkRowCount(fileName, count);
      appendByObservation(beams, createEvents, rows, rows.observation);
    },
  });
  checkAgainst(count);
  if (beams.size === 0) beams.set(0, new GrowingColumns(createEvents));
  return [...beams].map(([number, events]) => beamOfRows(core, keyedName(stem, keys[number]!), events.rows()));
}
