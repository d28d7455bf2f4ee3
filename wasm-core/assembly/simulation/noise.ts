import { Column } from "../column";
import { randomBits, randomUniform, seedRandom } from "../random";

// The sum of four random bytes, bent by a cubic, has a Gaussian's first five moments. The search sees only sums
// of 64 or more of them, whose tail is Gaussian far past any threshold.
const BYTES_MEAN = 510;
const BYTES_DEVIATION: f32 = 147.8005;
const CUBIC: f32 = 0.0195;
const BENT_DEVIATION: f32 = 1.05331;

@inline function randomLanes(): v128 {
  return i64x2.replace_lane(i64x2.splat(randomBits()), 1, randomBits());
}

/** Fills a row with white noise of unit variance, and up to 3 samples past it. */
export function fillNoise(row: Column<f32>, count: i32): void {
  // Two lanes of xorshift128+.
  let older = randomLanes();
  let newer = randomLanes();
  const mean = i32x4.splat(BYTES_MEAN);
  const linear = f32x4.splat(1 / BYTES_DEVIATION / BENT_DEVIATION);
  const cubic = f32x4.splat(CUBIC / (BYTES_DEVIATION * BYTES_DEVIATION * BYTES_DEVIATION) / BENT_DEVIATION);
  for (let i = 0; i < count; i += 4) {
    const mixed = v128.xor(older, i64x2.shl(older, 23));
    older = newer;
    newer = v128.xor(v128.xor(mixed, older), v128.xor(i64x2.shr_u(mixed, 18), i64x2.shr_u(older, 5)));
    const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(i64x2.add(older, newer)));
    const x = f32x4.convert_i32x4_s(i32x4.sub(sums, mean));
    row.setLanes(i, f32x4.mul(x, f32x4.add(linear, f32x4.mul(cubic, f32x4.mul(x, x)))));
  }
}

/**
 * Makes `count` samples of noise, each `ratio` (1 or more) samples of `fine` long and the first at `start`, so that
 * trials on both sides of a plan boundary see the same noise. What `fine` does not cover is drawn afresh.
 */
export function coarsenNoise(row: Column<f32>, count: i32, fine: Column<f32>, fineCount: i32, start: f64, ratio: f64): void {
  const first = i32(min(f64(count), max(0, ceil(-start / ratio))));
  const end = i32(max(f64(first), min(f64(count), floor((f64(fineCount) - start) / ratio) - 1)));
  fillNoise(row, first);
  let from = i32(max(0, min(f64(fineCount), start + f64(first) * ratio)));
  let i = first;
  if (ratio == 2) {
    const scale = f32x4.splat(f32(Math.SQRT1_2));
    for (; i + 4 <= end; i += 4, from += 8) {
      const a = fine.lanes(from);
      const b = fine.lanes(from + 4);
      row.setLanes(i, f32x4.mul(scale, f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7))));
    }
  }
  for (; i < end; i++) {
    const to = max(from + 1, i32(start + f64(i + 1) * ratio));
    let sum: f32 = 0;
    for (let j = from; j < to; j++) sum += fine[j];
    row[i] = sum / sqrt(f32(to - from));
    from = to;
  }
  fillNoise(row.from(end), count - end);
}

function knotValue(key: u32, knot: f64): f64 {
  seedRandom(key, u32(i64(knot)));
  return (randomUniform() + randomUniform() + randomUniform() - 1.5) * 2;
}

/**
 * Adds a line through random knots `spacing` samples apart. Sample 0 is `start` samples into the beam, and a knot
 * depends only on `key` and its place, so every row sees the same wander. Leaves the generator reseeded.
 */
export function addRedNoise(row: Column<f32>, count: i32, start: f64, spacing: f64, amplitude: f64, key: u32): void {
  let knot = floor(start / spacing);
  let left = knotValue(key, knot) * amplitude;
  for (let i = 0; i < count; knot++) {
    const right = knotValue(key, knot + 1) * amplitude;
    const slope = (right - left) / spacing;
    const origin = knot * spacing - start;
    const end = min(count, i32(ceil(origin + spacing)));
    for (; i < end; i++) row[i] += f32(left + slope * (f64(i) - origin));
    left = right;
  }
}
