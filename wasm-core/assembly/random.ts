// SplitMix64: one word of state, and any seed is a good one.
let state: u64 = 0;

/** Parallel jobs each take a `stream`, so that results do not depend on the thread count. */
export function seedRandom(seed: u32, stream: u32): void {
  state = (u64(seed) << 32) | u64(stream);
  state = randomBits();
}

@inline export function randomBits(): u64 {
  state += 0x9e3779b97f4a7c15;
  let z = state;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/** A whole number from 0 up to, but without, `bound`. */
@inline export function randomBelow(bound: i32): i32 {
  return i32(((randomBits() >> 32) * u64(bound)) >> 32);
}

/** Uniform in [0, 1). */
@inline export function randomUniform(): f64 {
  return f64(randomBits() >> 11) / 9007199254740992.0;
}
