import { Scan } from "./scan";

// PRESTO's rows are 48 bytes wide, so three vectors hold all five numbers in known places:
// |  12.30    5.10 |    3.836477    |   23416       3|
// Here 9 must be a digit, and ? a digit or a blank before the first digit.
// |???9.99 ???9.99 |?????9.999999   |???????9     ??9|
const DIGITS: u64 = 0x80801fa06868;
const DIGITS_OR_BLANKS: u64 = 0x607f001f0707;
const ROW_BYTES = 48;

// The compiler would rebuild a vector constant at each use; a loaded one stays in its register.
const TEXT = memory.data<u8>([
  32, 32, 32, 32, 46, 32, 32, 32, 32, 32, 32, 32, 46, 32, 32, 32,
  32, 32, 32, 32, 32, 32, 46, 32, 32, 32, 32, 32, 32, 32, 32, 32,
  32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32,
  48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48,
  9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9,
], 16);
// Times 2561, a pair of digits leaves its value in the upper byte; times 256, the value of its first.
const WEIGHTS = memory.data<u16>([
  2561, 2561, 2561, 256, 2561, 2561, 2561, 256,
  2561, 2561, 2561, 2561, 2561, 2561, 256, 256,
  2561, 2561, 2561, 2561, 2561, 2561, 2561, 2561,
  100, 1, 10, 1, 100, 1, 10, 1,
  100, 1, 10, 1, 100, 1, 1, 0,
  100, 1, 100, 1, 100, 1, 100, 1,
  100, 1, 100, 1, 10000, 1, 10000, 1,
  1000, 1, 10, 1, 0, 0, 0, 0,
], 16);
const HUNDREDS = memory.data<f32>([100, 100, 100, 100], 16);

@inline function isDigit(text: v128): v128 {
  return i8x16.le_u(i8x16.sub(text, v128.load(TEXT, 48)), v128.load(TEXT, 64));
}

@inline function isExpected(text: v128, digits: v128, part: usize): v128 {
  return v128.or(digits, i8x16.eq(text, v128.load(TEXT + part * 16)));
}

/** The values of four stretches of four bytes, with blanks and points as zeros. */
@inline function quarters(text: v128, part: usize): v128 {
  const pairs = i16x8.mul(i8x16.sub_sat_u(text, v128.load(TEXT, 48)), v128.load(WEIGHTS + part * 16));
  return i32x4.dot_i16x8_s(i16x8.shr_u(pairs, 8), v128.load(WEIGHTS + part * 16, 48));
}

/** Reads rows for as long as they are exactly as PRESTO writes them, which takes a tenth of the general way's work. */
export function scanPrestoRows(scan: Scan, end: usize): void {
  const dm = scan.dm;
  const snr = scan.snr;
  const timeS = scan.timeS;
  const sample = scan.sample;
  const downfact = scan.downfact;
  let at = scan.at;
  let row = scan.rows;
  while (at + ROW_BYTES < end) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    const third = v128.load(at, 32);
    const firstDigits = isDigit(first);
    const secondDigits = isDigit(second);
    const thirdDigits = isDigit(third);
    const expected = v128.and(isExpected(first, firstDigits, 0), isExpected(second, secondDigits, 1));
    if (i8x16.bitmask(v128.and(expected, isExpected(third, thirdDigits, 2))) != 0xffff) break;
    const digits = u64(u32(i8x16.bitmask(firstDigits) | (i8x16.bitmask(secondDigits) << 16))) | (u64(i8x16.bitmask(thirdDigits)) << 32);
    if ((digits & ~DIGITS_OR_BLANKS) != DIGITS || ((digits << 1) & ~digits & DIGITS_OR_BLANKS) != 0) break;
    if (load<u8>(at, ROW_BYTES) == 0x0a) at += ROW_BYTES + 1;
    else if (load<u16>(at, ROW_BYTES) == 0x0a0d && at + ROW_BYTES + 1 < end) at += ROW_BYTES + 2;
    else break;

    const whole = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(quarters(first, 0), quarters(third, 2)), v128.load(WEIGHTS, 96));
    const decimals = f32x4.div(f32x4.convert_i32x4_s(whole), v128.load(HUNDREDS));
    const timeParts = quarters(second, 1);
    const micros = i64x2.extract_lane(i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(timeParts, timeParts), v128.load(WEIGHTS, 112)), 0);
    v128.store32_lane(dm.address(row), decimals, 0);
    v128.store32_lane(snr.address(row), decimals, 1);
    v128.store32_lane(sample.address(row), whole, 2);
    v128.store32_lane(downfact.address(row), whole, 3);
    timeS[row++] = f64((micros & 0xffffffff) * 100000 + (micros >> 32)) / 1e6;
  }
  scan.at = at;
  scan.lines += row - scan.rows;
  scan.rows = row;
}
