import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import type { FoldedCandidate } from "../../../services/domain/folded.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { createReadBuffer, type FileRef, inspect, readChunks } from "../events/input-file.ts";
import { readText } from "../events/read-text.ts";
import { foldedFormat } from "./format-of.ts";

const FORMATS = {
  pfd: {
    read: readChunks,
    limit: LIMITS.pfdBytes,
    load: async () => (await import("./pfd-candidate.ts")).pfdCandidate,
  },
  phcx: { read: readText, limit: LIMITS.foldedTextBytes, load: async () => (await import("./phcx.ts")).phcxCandidate },
  bestprof: {
    read: readText,
    limit: LIMITS.foldedTextBytes,
    load: async () => (await import("./bestprof.ts")).bestprofCandidate,
  },
};

/** Reads a `.pfd`, `.bestprof` or `.phcx` file, plain or gzipped. `buffer` is reused. */
export async function readFolded(ref: FileRef, buffer = createReadBuffer()): Promise<FoldedCandidate> {
  const file = inspect(ref);
  const format = foldedFormat(file.label);
  if (!format) throw invalid(`${file.label}: the name of a folded candidate ends in .pfd, .bestprof or .phcx`);
  const { read, limit, load } = FORMATS[format];
  const chunks: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Uint8Array) => {
    size += chunk.length;
    if (Math.max(size, file.size) > limit) {
      throw new PulsiftError(
        "resource_exhausted",
        `${file.label}: over the limit of ${limit >> 20} MiB for its format`,
      );
    }
    chunks.push(Buffer.from(chunk));
  };
  await read(file, keep, buffer);
  if (size === 0) throw invalid(`${file.label}: it is empty. Is it still being written?`);

  const candidate = (await load())(file.label, Buffer.concat(chunks));
  if (!candidate.profile.every(Number.isFinite) || !candidate.dmCurve.every(Number.isFinite)) {
    throw invalid(`${file.label}: its profile or DM curve holds values that are not finite`);
  }
  return candidate;
}
