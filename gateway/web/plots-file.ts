// plots.cbor is a sequence of CBOR items: each part, the run, an index of them, and the offset of that in 64 bits.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { invalid, PulsiftError } from "../../services/domain/error.ts";
import { cbor } from "./cbor.ts";
import { type Part, PLOTS_VERSION, type Run } from "./run.ts";

export const PLOTS_FILE = "plots.cbor";
const FORMAT = "pulsift plots";
const UINT64 = 0x1b;
const TRAILER_BYTES = 9;

interface PlotsIndex {
  format: string;
  version: number;
  /** Item i lies from offsets[i] up to offsets[i + 1]. */
  offsets: readonly number[];
}

export interface PlotsFile {
  run: Run;
  runBytes(): Buffer;
  /** Tells this file from any that replaces it. */
  stamp: string;
  partBytes(part: number): Buffer<ArrayBuffer>;
  part(part: number): Part;
  close(): void;
}

/** The end of the file. */
export function encodeIndex(offsets: readonly number[]): Buffer {
  const trailer = Buffer.alloc(TRAILER_BYTES, UINT64);
  trailer.writeBigUInt64BE(BigInt(offsets.at(-1)!), 1);
  return Buffer.concat([cbor.encode({ format: FORMAT, version: PLOTS_VERSION, offsets }), trailer]);
}

function open(path: string): number {
  try {
    return openSync(path, "r");
  } catch (cause) {
    const why = (cause as Error).message.split(",")[0];
    const message = `${path}: cannot read it (${why}). Give the --out folder of sift or cluster, run without --no-report.`;
    throw new PulsiftError("not_found", message, { cause });
  }
}

/** Opens a folder's plot data. It stays readable even if another run replaces it. */
export function openPlots(folder: string, knownRun?: Run): PlotsFile {
  const path = join(folder, PLOTS_FILE);
  const file = open(path);
  const { size, mtimeMs } = fstatSync(file);
  const damaged = () => invalid(`${path}: damaged, or not pulsift's plot data. Run sift or cluster again.`);

  function read(start = -1, end = -1): Buffer<ArrayBuffer> {
    if (!(start >= 0 && start < end && end <= size)) throw damaged();
    const bytes = Buffer.allocUnsafe(end - start);
    if (readSync(file, bytes, 0, bytes.length, start) < bytes.length) throw damaged();
    return bytes;
  }

  function decode<Value>(bytes: Buffer): Value {
    try {
      return cbor.decode(bytes);
    } catch {
      throw damaged();
    }
  }

  function readIndex(): PlotsIndex {
    const start = Number(read(size - TRAILER_BYTES, size).readBigUInt64BE(1));
    const index = decode<PlotsIndex | null>(read(start, size - TRAILER_BYTES));
    if (index?.format !== FORMAT) throw damaged();
    if (index.version <= PLOTS_VERSION) return index;
    throw invalid(
      `${path}: plot data of version ${index.version}; this pulsift reads up to ${PLOTS_VERSION}. Update it.`,
    );
  }

  try {
    const { offsets } = readIndex();
    const partBytes = (part: number) => read(offsets[part], offsets[part + 1]);
    const runBytes = () => partBytes(offsets.length - 2);
    const run = knownRun ?? decode<Run>(runBytes());
    const stamp = `${size}-${mtimeMs}`;
    return { run, runBytes, stamp, partBytes, part: (part) => decode(partBytes(part)), close: () => closeSync(file) };
  } catch (error) {
    closeSync(file);
    throw error;
  }
}
