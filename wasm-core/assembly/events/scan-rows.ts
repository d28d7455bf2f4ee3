import { IS_BOUNDARY, readDecimal, readWhole } from "./read-decimal";
import { Scan } from "./scan";
import { scanPrestoRows } from "./scan-presto-rows";

const TAB: u8 = 0x09;
const LF: u8 = 0x0a;
const CR: u8 = 0x0d;
const BLANK: u8 = 0x20;
const HASH: u8 = 0x23;
const MAX_CELLS = 128;

// The byte before the line, then where each of its cells ends. One more block of 64 bytes may overrun MAX_CELLS.
const ENDS = memory.data((MAX_CELLS + 66) * 4, 4);
// The cells that hold DM, S/N, time, sample and downfact, then up to four that hold the observation's key.
const PLACES = memory.data(9 * 4, 4);

let separator: u8 = BLANK;
let point: u8 = 0;
let fewestCells = 0;
let mostCells = 0;
let keyCells = 0;
let mayBePresto = false;

/** A blank as separator stands for any run of blanks and tabs. */
export function setLayout(newSeparator: u8, newPoint: u8, fewest: i32, most: i32, places: usize, count: i32): void {
  separator = newSeparator;
  point = newPoint;
  fewestCells = fewest;
  mostCells = min(most, MAX_CELLS - 1);
  keyCells = count - 5;
  memory.copy(PLACES, places, count * 4);
  mayBePresto = separator == BLANK && point == 0x2e && count == 5 && fewest == 5;
  for (let role = 0; role < count; role++) mayBePresto &= load<i32>(places + role * 4) == role;
  memory.fill(IS_BOUNDARY, 0, 256);
  store<u8>(LF, 1, IS_BOUNDARY);
  store<u8>(CR, 1, IS_BOUNDARY);
  store<u8>(separator, 1, IS_BOUNDARY);
  if (separator == BLANK) store<u8>(TAB, 1, IS_BOUNDARY);
}

@inline function either(text: v128, one: v128, other: v128): u64 {
  return u64(i8x16.bitmask(v128.or(i8x16.eq(text, one), i8x16.eq(text, other))));
}

/** A bit for each of 64 bytes that is `one` or `other`. */
@inline function find(at: usize, one: v128, other: v128): u64 {
  return (
    either(v128.load(at), one, other) |
    (either(v128.load(at, 16), one, other) << 16) |
    (either(v128.load(at, 32), one, other) << 32) |
    (either(v128.load(at, 48), one, other) << 48)
  );
}

@inline function cellEnd(role: i32): usize {
  return load<usize>(load<usize>(PLACES + role * 4) << 2, ENDS + 4);
}

/** 53 bits that tell the key cells of this line from any others. */
function hashKey(): f64 {
  let hash: u64 = 0;
  for (let role = 5; role < 5 + keyCells; role++) {
    const end = cellEnd(role);
    let at = load<usize>(load<usize>(PLACES + role * 4) << 2, ENDS) + 1;
    hash += u64(end - at) + 0x9e3779b97f4a7c15;
    for (; at < end; at += 8) {
      hash = (hash ^ (load<u64>(at) << (64 - 8 * min<u64>(end - at, 8)))) * 0xbf58476d1ce4e5b9;
      hash = (hash ^ (hash >> 32)) * 0x94d049bb133111eb;
      hash ^= hash >> 29;
    }
  }
  return f64(i64(hash >> 11));
}

/** Reads one line if it is a plain row or empty, and says whether it was. */
function scanLine(scan: Scan, end: usize): bool {
  const at = scan.at;
  const blanks = separator == BLANK;
  store<usize>(ENDS, at - 1);
  let cells = 0;
  let lineEnd: usize = 0;
  let afterGap: u64 = 1;
  for (let block = at; lineEnd == 0 && cells < MAX_CELLS; block += 64) {
    const breaks = find(block, i8x16.splat(LF), i8x16.splat(CR));
    const gaps = find(block, i8x16.splat(separator), i8x16.splat(blanks ? TAB : separator)) | breaks;
    let ends = gaps & (breaks ^ (breaks - 1));
    if (blanks) ends &= ~((gaps << 1) | afterGap);
    afterGap = gaps >> 63;
    for (; ends != 0; ends &= ends - 1) store<usize>(usize(cells++) << 2, block + usize(ctz(ends)), ENDS + 4);
    if (breaks != 0) lineEnd = block + usize(ctz(breaks));
  }
  if (lineEnd != at) {
    if (cells < fewestCells || cells > mostCells) return false;
    const points = i8x16.splat(point);
    const dm = readDecimal(cellEnd(0), points);
    const snr = readDecimal(cellEnd(1), points);
    const timeS = readDecimal(cellEnd(2), points);
    const sample = readWhole(cellEnd(3));
    const downfact = readWhole(cellEnd(4));
    if (dm < 0 || snr < 0 || timeS < 0 || (sample | downfact) >> 32 != 0) return false;
    const row = scan.rows++;
    scan.dm[row] = f32(dm);
    scan.snr[row] = f32(snr);
    scan.timeS[row] = timeS;
    scan.sample[row] = u32(sample);
    scan.downfact[row] = u32(downfact);
    if (keyCells > 0) {
      scan.keyHash[row] = hashKey();
      scan.lineStart[row] = at;
    }
  }
  scan.at = lineEnd + 1 + usize(load<u16>(lineEnd) == ((u16(LF) << 8) | CR) && lineEnd + 1 < end);
  scan.lines++;
  return true;
}

function skipKnownComment(scan: Scan, end: usize): bool {
  const bytes = scan.commentBytes;
  if (bytes == 0 || scan.at + bytes > end) return false;
  for (let done: usize = 0; done < bytes; done += 16) {
    const same = ctz(~i8x16.bitmask(i8x16.eq(v128.load(scan.at + done), v128.load(scan.comment + done))));
    if (usize(same) < min<usize>(bytes - done, 16)) return false;
  }
  scan.at += bytes;
  scan.lines++;
  return true;
}

/**
 * Reads plain rows and empty lines up to `end`, and stops before any other line. The text must follow a line end and
 * close with one, and have 17 bytes of room before it and 64 after.
 */
export function scanRows(scan: Scan, end: usize): void {
  do {
    if (mayBePresto) scanPrestoRows(scan, end);
  } while (scan.at < end && (load<u8>(scan.at) == HASH ? skipKnownComment(scan, end) : scanLine(scan, end)));
}
