import { posix } from "node:path";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { Spool } from "../spool.ts";
import { parseFileName } from "./file-names.ts";
import { expandsTooFar, expansionLimit, type InputFile, readChunks } from "./input-file.ts";

const LONGEST_NAME_BYTES = 1 << 14;
const FILE_TYPES = ["File", "OldFile", "ContiguousFile"];

export interface Member {
  /** Within the archive, or within those that it holds. It is only ever a name: nothing is written there. */
  path: string;
  /** Left out for a link, a device or a file of another kind. */
  file?: InputFile;
}

/** Lists a tar archive, and copies to `spool` the members that may hold events or describe them. */
export async function spoolArchive(outer: InputFile, spool: Spool): Promise<Member[]> {
  const lastByte = spool.size + expansionLimit(outer);
  const members: Member[] = [];
  let count = 0;

  async function spoolMembers(archive: InputFile, prefix: string, depth: number): Promise<void> {
    const damaged = (cause: string) => invalid(`${archive.label}: ${cause}. Is the file still being written?`);
    const inner: Required<Member>[] = [];
    let hasEnded = false;

    function addEntry(entry: ReadEntry): void {
      if (++count > LIMITS.filesInArchive) {
        throw new PulsiftError("resource_exhausted", `${outer.label}: more than the limit of ${count - 1} members`);
      }
      const path = prefix + posix.normalize(`/${entry.path}`).slice(1);
      const { kind } = parseFileName(posix.basename(path));
      if (FILE_TYPES.includes(entry.type) && kind !== "other") {
        const { label, stamp } = outer;
        const file = { label: `${label}/${path}`, source: spool.path, start: spool.size, size: entry.size, stamp };
        (kind === "archive" ? inner : members).push({ path, file });
        entry.on("data", spool.append);
      } else {
        if (entry.type !== "Directory") members.push({ path });
        entry.resume();
      }
    }

    const parser = new Parser({
      strict: true,
      maxMetaEntrySize: LONGEST_NAME_BYTES,
      onReadEntry: addEntry,
      brotli: false,
      zstd: false,
    });
    parser.on("ignoredEntry", ({ path }: ReadEntry) => members.push({ path: prefix + path }));
    parser.on("eof", () => {
      hasEnded = true;
    });
    parser.on("error", (cause: Error) => {
      throw damaged(`it is not a whole tar archive (${cause.message})`);
    });
    await readChunks(archive, (chunk) => {
      if (!hasEnded) parser.write(Buffer.from(chunk));
      if (spool.size > lastByte) throw expandsTooFar(outer);
    });
    if (!hasEnded) throw damaged("the tar archive is cut off");
    spool.flush();
    for (const { path, file } of inner) {
      if (depth === LIMITS.archiveDepth)
        throw invalid(`${file.label}: archives nest deeper than the limit of ${depth}`);
      await spoolMembers(file, `${path}/`, depth + 1);
    }
  }

  await spoolMembers(outer, "", 1);
  return members;
}
