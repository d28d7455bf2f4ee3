import { basename, join, posix, resolve } from "node:path";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import type { Spool } from "../spool.ts";
import { type BeamInput, refusal } from "./beam-input.ts";
import { keyedName, parseFileName } from "./file-names.ts";
import { type Header, readHeader } from "./header.ts";
import { type FileRef, inspect, labelOf } from "./input-file.ts";
import { EVENT_COLUMNS } from "./parse-events.ts";
import { readFirstLines } from "./read-text.ts";
import { partitionSurvey } from "./survey.ts";
import type { Folder, Notices } from "./walk.ts";

const HEADER_BYTES = 1 << 14;
const OTHER_KIND = "not a kind of file that holds events";

/** A beam under its plain name, which may not yet tell it from those of other folders. */
export interface PlacedInput extends BeamInput {
  /** Absolute. An archive counts as a folder. */
  folder: string;
}

export interface Search extends Notices {
  core: Core;
  spool: Spool;
}

/** The line near the top of a table that names most of the columns of events. */
async function findHeader(file: FileRef): Promise<Header> {
  const lines = await readFirstLines(inspect(file), HEADER_BYTES);
  let best = readHeader("", EVENT_COLUMNS);
  for (const line of lines.filter((text) => /dm/i.test(text))) {
    const header = readHeader(line, EVENT_COLUMNS);
    if (header.missing.length < best.missing.length) best = header;
    if (best.missing.length === 0) break;
  }
  return best;
}

/** Sorts the files of one folder, and the members of its archives, into beams. */
export async function groupFiles({ path, files, named, isWhole }: Folder, search: Search): Promise<PlacedInput[]> {
  const beams = new Map<string, PlacedInput>();
  const observations: PlacedInput[] = [];
  const infs = new Map<string, { folder: string; file: FileRef; isWanted: boolean }[]>();
  const ownName = (stem: string, folder: string) => stem || basename(folder) || "beam";

  function addEvents(folder: string, stem: string, file: FileRef): void {
    const id = `${folder}\0${stem}`;
    if (!beams.has(id)) beams.set(id, { folder, name: ownName(stem, folder), files: [] });
    beams.get(id)!.files.push(file);
  }

  async function addTable(folder: string, stem: string, file: FileRef, isNamed: boolean): Promise<void> {
    const { missing, keyCells } = await findHeader(file);
    if (missing.length > 0 && !isNamed) return search.skip(labelOf(file), `a table without ${missing.join(", ")}`);
    const isSurvey = missing.length === 0 && keyCells.some((at) => at >= 0);
    const survey = isSurvey ? await partitionSurvey(search.core, inspect(file), search.spool) : [];
    if (survey.length === 0) addEvents(folder, stem, file);
    for (const [key, events] of survey) {
      observations.push({ folder, name: ownName(keyedName(stem, key), folder), files: [file], key, events });
    }
  }

  async function addListed(folder: string, stem: string, file: FileRef): Promise<void> {
    const [{ otherKindOfList, readListed }, { shelveListed }] = await Promise.all([
      import("../listed/read-listed.ts"),
      import("../listed/shelve-listed.ts"),
    ]);
    const other = await otherKindOfList(inspect(file));
    if (other) return search.skip(labelOf(file), other);
    const { beams: lists, knowsStart } = await readListed(search.core, inspect(file), ownName(stem, folder));
    for (const beam of lists) {
      const listed = shelveListed(beam, search.spool, { stem, knowsStart });
      observations.push({ folder, name: beam.name, files: [file], listed });
    }
  }

  async function addArchive(folder: string, name: string, archive: FileRef): Promise<void> {
    const { spoolArchive } = await import("./archive.ts");
    for (const { path, file } of await spoolArchive(inspect(archive), search.spool)) {
      if (file) await addFile(join(folder, name, posix.dirname(path)), posix.basename(path), file, false, true);
      else search.skip(`${labelOf(archive)}/${path}`, OTHER_KIND);
    }
  }

  /** Returns a promise only where the file must be read, since most folders hold thousands that need not. */
  function addFile(folder: string, name: string, file: FileRef, isNamed: boolean, isWanted: boolean) {
    const { kind, stem } = parseFileName(name);
    const refuse = (cause: unknown) => {
      // Without room for the spool, nothing else will work either.
      if (cause instanceof PulsiftError && cause.code === "failed_precondition") throw cause;
      search.refuse(refusal(labelOf(file), cause));
    };
    // macOS keeps a file's attributes under its name with this prefix.
    if (name.startsWith("._") && isWanted) search.skip(labelOf(file), OTHER_KIND);
    else if (kind === "inf") {
      const beam = ownName(stem, folder);
      if (!infs.has(beam)) infs.set(beam, []);
      infs.get(beam)!.push({ folder, file, isWanted });
    } else if (!isWanted) return undefined;
    else if (kind === "events") addEvents(folder, stem, file);
    else if (kind === "listed") return addListed(folder, stem, file).catch(refuse);
    else if (kind === "archive") return addArchive(folder, name, file).catch(refuse);
    else if (kind === "table" || isNamed) return addTable(folder, stem, file, isNamed).catch(refuse);
    else search.skip(labelOf(file), OTHER_KIND);
    return undefined;
  }

  const [folder, prefix] = [resolve(path), join(path, "x").slice(0, -1)];
  for (const name of files) {
    const reading = addFile(folder, name, prefix + name, named.has(name), isWhole || named.has(name));
    if (reading) await reading;
  }

  const used = new Set<string>();
  for (const beam of beams.values()) {
    const name = infs.has(beam.name) ? beam.name : beam.name.replace(/_$/, "");
    // PRESTO's survey scripts pack the .inf files apart from the events, so one that lies beside no events will do.
    const choices = infs.get(name) ?? [];
    const inf =
      choices.find((it) => it.folder === beam.folder) ?? choices.find((it) => !beams.has(`${it.folder}\0${name}`));
    beam.inf = inf?.file;
    used.add(name);
  }
  for (const [name, unused] of infs) {
    if (used.has(name)) continue;
    for (const { file, isWanted } of unused)
      if (isWanted) search.skip(labelOf(file), "no events of that name beside it");
  }
  return [...beams.values(), ...observations];
}
