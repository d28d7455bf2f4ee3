import { closeSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";

const CHUNK_BYTES = 1 << 17;
// Reading never waits, so a long file would leave no turn for Ctrl-C.
const CHUNKS_IN_A_TURN = 128;

/** A file as it was when it was looked at. An archive's member is a stretch of a spool file. */
export interface InputFile {
  /** What messages call it. */
  label: string;
  /** Where its bytes are, or the bytes themselves. */
  source: string | Uint8Array;
  /** Set where it is only a part of `source`. */
  start?: number;
  size: number;
  /** Changes whenever the content may have. */
  stamp: string;
}

/** A path, or a file that has been looked at. */
export type FileRef = string | InputFile;

export function labelOf(file: FileRef): string {
  return typeof file === "string" ? file : file.label;
}

/** Words a failure of the system or of zlib to read `label`. */
export function unreadable(label: string, cause: unknown): PulsiftError {
  if (cause instanceof PulsiftError || !(cause instanceof Error && "errno" in cause)) return PulsiftError.from(cause);
  if ("syscall" in cause) return invalid(`${label}: cannot read it (${cause.message.split(",")[0]})`);
  return invalid(`${label}: the gzip data is damaged or cut off (${cause.message}). Is the file still being written?`);
}

/** A pipe has no size, so it would pass for an empty file. */
export function notAFile(path: string, stats: Stats): PulsiftError {
  return invalid(
    `${path}: ${stats.isDirectory() ? "a folder, not a file" : "not a regular file. Save its content to one."}`,
  );
}

export function inspect(file: FileRef): InputFile {
  if (typeof file !== "string") return file;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw notAFile(file, stats);
    const { size, mtimeMs, ctimeMs } = stats;
    return { label: file, source: file, size, stamp: `${size} ${mtimeMs} ${ctimeMs}` };
  } catch (cause) {
    throw unreadable(file, cause);
  }
}

export function fileOfBytes(label: string, bytes: Uint8Array): InputFile {
  return { label, source: bytes, size: bytes.length, stamp: "" };
}

/** The most that `file` may expand to. */
export function expansionLimit({ size, start }: InputFile): number {
  // An archive could hold any number of members that each stay under the floor.
  return Math.max(start === undefined ? LIMITS.expansionFloorBytes : 0, size * LIMITS.expansionRatio);
}

export function expandsTooFar({ label }: InputFile): PulsiftError {
  const cause = `it expands to more than the limit of ${LIMITS.expansionRatio} times its size`;
  return new PulsiftError("resource_exhausted", `${label}: ${cause}. If that is right, unpack it first.`);
}

function* storedChunks({ label, source, start, size }: InputFile, buffer: Uint8Array): Generator<Uint8Array> {
  if (size === 0) return;
  if (typeof source !== "string") return yield source;
  const descriptor = openSync(source, "r");
  try {
    for (let done = 0; done < size; ) {
      // Asking for more than there should be shows a file that has grown.
      const wanted = start === undefined ? buffer.length : Math.min(buffer.length, size - done);
      const count = readSync(descriptor, buffer, 0, wanted, (start ?? 0) + done);
      done += count;
      if (count === 0 || done > size)
        throw invalid(`${label}: it changed while it was read. Is it still being written?`);
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(descriptor);
  }
}

async function* gunzip(file: InputFile, first: Uint8Array, rest: Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  function* copies() {
    yield Buffer.from(first);
    for (const chunk of rest) yield Buffer.from(chunk);
  }
  let room = expansionLimit(file);
  for await (const chunk of pipeline(copies, createGunzip({ chunkSize: 4 * CHUNK_BYTES }), () => {})) {
    room -= chunk.length;
    if (room < 0) throw expandsTooFar(file);
    yield chunk;
  }
}

/** Takes a chunk, which lasts only for the call. Returns true once it has had enough. */
export type ChunkSink = (chunk: Uint8Array) => unknown;

/** Reads a file, through gzip if need be. `buffer` is reused. */
export async function readChunks(file: InputFile, sink: ChunkSink, buffer = createReadBuffer([file])): Promise<void> {
  const chunks = storedChunks(file, buffer);
  try {
    const { value: first } = chunks.next();
    if (!first) return;
    if (first[0] === 0x1f && first[1] === 0x8b) {
      for await (const chunk of gunzip(file, first, chunks)) if (sink(chunk) === true) return;
    } else if (sink(first) !== true) {
      let count = 0;
      for (const chunk of chunks) {
        if (sink(chunk) === true) return;
        if (++count % CHUNKS_IN_A_TURN === 0) await setImmediate();
      }
    }
  } catch (cause) {
    throw unreadable(file.label, cause);
  } finally {
    chunks.return(undefined);
  }
}

/** Where the files are known, it is no larger than they need. */
export function createReadBuffer(files?: readonly InputFile[]): Uint8Array {
  const largest = files?.reduce((most, { size }) => Math.max(most, size), 0) ?? CHUNK_BYTES;
  return Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, largest + 1));
}
