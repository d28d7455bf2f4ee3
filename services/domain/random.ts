export const DEFAULT_SEED = 1;

/** Uniform numbers in [0, 1). */
export type Random = () => number;

function mix(value: number): number {
  let z = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
  return (z ^ (z >>> 15)) >>> 0;
}

/** A seeded generator. Parallel jobs each take a `stream`, so that results do not depend on the thread count. */
export function createRandom(seed: number, stream = 0): Random {
  const key = mix(mix(seed) + stream);
  let counter = 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return mix(mix(counter) ^ key) / 2 ** 32;
  };
}
