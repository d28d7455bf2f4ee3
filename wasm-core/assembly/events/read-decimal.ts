// A decimal of up to 15 digits and a power of ten are both exact as doubles, so their quotient rounds as Number() does.

// Sixteen bytes from place n keep the last n lanes.
const KEEP_LAST = memory.data(32, 16);
// For each lane that the point may be in, and for none: the shuffle that closes its gap, and the divisor.
const CLOSE_GAP = memory.data(17 * 16, 16);
const DIVISOR = memory.data(17 * 8, 8);
/** For each byte, 1 where it may stand before a number. */
export const IS_BOUNDARY = memory.data(256);

memory.fill(KEEP_LAST + 16, 0xff, 16);
for (let point: usize = 0; point <= 16; point++) {
  let divisor = 1.0;
  for (let lane: usize = 0; lane < 16; lane++) {
    store<u8>(CLOSE_GAP + point * 16 + lane, point < 16 && lane <= point ? lane - 1 : lane);
    if (lane > point) divisor *= 10;
  }
  store<f64>(DIVISOR + point * 8, divisor);
}

/** How many bytes before `end` are in `lanes`, up to 16. */
@inline function runLength(lanes: v128): usize {
  return clz(~(i8x16.bitmask(lanes) << 16));
}

@inline function isDigit(values: v128): v128 {
  return i8x16.le_u(values, i8x16.splat(9));
}

/** Sixteen digits as one number. */
@inline function join(digits: v128): i64 {
  const twos = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 256 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(twos, i32x4.splat(0x10000 + 100));
  const eights = i64x2.extract_lane(i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), i32x4.splat(0x10000 + 10000)), 0);
  return (eights & 0xffffffff) * 100000000 + (eights >> 32);
}

/** The cell that ends at `end` if it is digits with at most one point, else -1. Reads the 17 bytes before `end`. */
@inline export function readDecimal(end: usize, points: v128): f64 {
  const text = v128.load(end - 16);
  const values = i8x16.sub(text, i8x16.splat(0x30));
  const isPoint = i8x16.eq(text, points);
  const length = runLength(v128.or(isDigit(values), isPoint));
  const keep = v128.load(length, KEEP_LAST);
  const pointBits = i8x16.bitmask(v128.and(isPoint, keep));
  const pointCount = popcnt(pointBits);
  if (pointCount > 1 || length - pointCount - 1 >= 15 || !load<u8>(load<u8>(end - length - 1), IS_BOUNDARY)) return -1;
  const point = usize(ctz(pointBits | 0x10000));
  const digits = i8x16.swizzle(v128.and(values, keep), v128.load(point << 4, CLOSE_GAP));
  return f64(join(digits)) / load<f64>(point << 3, DIVISOR);
}

/** The cell that ends at `end` if it is only digits, else -1. */
@inline export function readWhole(end: usize): i64 {
  const values = i8x16.sub(v128.load(end - 16), i8x16.splat(0x30));
  const length = runLength(isDigit(values));
  if (length == 0 || !load<u8>(load<u8>(end - length - 1), IS_BOUNDARY)) return -1;
  return join(v128.and(values, v128.load(length, KEEP_LAST)));
}
