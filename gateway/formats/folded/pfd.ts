// PRESTO's prepfold writes its header and cube field by field, in the byte order of its machine.
import { invalid } from "../../../services/domain/error.ts";

const COUNTS = 12;
const POSITION_BYTES = 16;
const LONGEST_NAME = 4096;
const MOST_PER_AXIS = 1 << 20;
/** Of each profile: the samples folded, their mean and variance, the bins, their mean and variance, chi-square. */
export const STATS = { size: 7, samples: 0, variance: 5 };

/** A period or frequency, and its first two derivatives. */
export type Spin = [number, number, number];

export interface Pfd {
  inputFile: string;
  ra: string;
  dec: string;
  parts: number;
  subbands: number;
  bins: number;
  channels: number;
  sampleS: number;
  /** The observatory's mean speed towards the source, over c. */
  doppler: number;
  lowMhz: number;
  channelMhz: number;
  bestDm: number;
  /** The best periods; 0 where not known. */
  topocentric: Spin;
  barycentric: Spin;
  /** The frequency that was folded at. */
  folded: Spin;
  isBarycentred: boolean;
  dms: Float64Array;
  /** By part, sub-band and bin. */
  cube: Float64Array;
  /** By part, sub-band and STATS. */
  stats: Float64Array;
}

function createCursor(label: string, bytes: Buffer, isLittle: boolean) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  function skip(size: number): number {
    if (size > bytes.length - at) {
      throw invalid(`${label}: it ends after ${bytes.length} bytes, short of what its header lists. Is it cut off?`);
    }
    at += size;
    return at - size;
  }
  return {
    skip,
    peek: (size: number) => bytes.toString("latin1", at, at + size),
    text: (size: number) => bytes.toString("latin1", skip(size), at).replace(/\0.*/s, ""),
    int: () => view.getInt32(skip(4), isLittle),
    /** A float, padded to the size of a double. */
    float: () => view.getFloat32(skip(8), isLittle),
    double: () => view.getFloat64(skip(8), isLittle),
    doubles(count: number): Float64Array {
      const copy = new Uint8Array(bytes.subarray(skip(8 * count), at));
      if (!isLittle) Buffer.from(copy.buffer).swap64();
      return new Float64Array(copy.buffer);
    },
  };
}

export function parsePfd(label: string, bytes: Buffer): Pfd {
  if (bytes.toString("latin1", 0, 9) === "SIMPLE  =") {
    throw invalid(
      `${label}: this is a PSRFITS file, not one of prepfold's. Fold with prepfold, or give its .bestprof.`,
    );
  }
  const foreign = () => invalid(`${label}: not a .pfd file of prepfold's`);
  if (bytes.length < 4 * COUNTS) throw foreign();
  // The bins and the parts are few, so in the wrong order at least one of them is huge.
  const isLittle = [16, 20].every((at) => bytes.readUInt32LE(at) < 1 << 16);
  const read = createCursor(label, bytes, isLittle);
  const counts = Array.from({ length: COUNTS }, read.int);
  const [dmCount = 0, periods = 0, pdots = 0, subbands = 0, parts = 0, bins = 0, channels = 0] = counts;
  if (counts.slice(0, 7).some((count) => count < 0 || count > MOST_PER_AXIS) || subbands * parts * bins === 0) {
    throw foreign();
  }
  const [inputFile = ""] = ["input", "candidate", "telescope", "device"].map(() => {
    const size = read.int();
    if (size < 0 || size > LONGEST_NAME) throw foreign();
    return read.text(size);
  });
  // The oldest files have no position.
  const hasPosition = /^(Unknown|[-+ ]?\d+:\d+)/.test(read.peek(POSITION_BYTES));
  const [ra, dec] = hasPosition ? [read.text(POSITION_BYTES), read.text(POSITION_BYTES)] : ["", ""];
  const sampleS = read.double();
  read.skip(4 * 8); // The stretch that was folded, and the epochs.
  const [doppler, lowMhz, channelMhz, bestDm] = [read.double(), read.double(), read.double(), read.double()];
  const spin = () => ({ flag: read.float(), values: [read.double(), read.double(), read.double()] as Spin });
  const [topocentric, barycentric, fold] = [spin().values, spin().values, spin()];
  read.skip(7 * 8); // The orbit.
  const dms = read.doubles(dmCount);
  read.skip(8 * (periods + pdots));
  const cube = read.doubles(parts * subbands * bins);
  const stats = read.doubles(parts * subbands * STATS.size);
  if (!(sampleS > 0 && fold.values[0] > 0)) throw foreign();
  return {
    ...{ inputFile, ra, dec, parts, subbands, bins, channels, sampleS, doppler, lowMhz, channelMhz, bestDm },
    ...{ topocentric, barycentric, folded: fold.values, isBarycentred: fold.flag === 1, dms, cube, stats },
  };
}
