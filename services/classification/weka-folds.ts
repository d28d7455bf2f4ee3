// OneR's accuracy depends on its folds enough to reorder features, so we deal the folds that Weka would.

/** java.util.Random's nextInt, which Java's specification fixes. */
function javaRandom(seed: number): (bound: number) => number {
  // The 48 bits of state, in two halves.
  const scrambled = BigInt(seed) ^ 0x5deece66dn;
  let [high, low] = [Number(scrambled >> 24n), Number(scrambled & 0xffffffn)];
  return (bound) => {
    for (;;) {
      const product = low * 0xece66d + 11;
      high = (high * 0xece66d + low * 0x5de + Math.floor(product / 2 ** 24)) % 2 ** 24;
      low = product % 2 ** 24;
      const bits = high * 2 ** 7 + (low >> 17);
      if ((bound & (bound - 1)) === 0) return Math.floor(bits / (2 ** 31 / bound));
      if (bits - (bits % bound) + bound <= 2 ** 31) return bits % bound;
    }
  };
}

/** Each row's fold: the rows are shuffled, gathered by class and dealt out in turn. */
export function wekaFolds(labels: Uint32Array, count: number, seed: number): Uint32Array {
  const order = labels.map((_, row) => row);
  const swap = (i: number, j: number) => {
    const row = order[i]!;
    order[i] = order[j]!;
    order[j] = row;
  };
  const below = javaRandom(seed);
  for (let i = order.length - 1; i > 0; i--) swap(i, below(i + 1));
  for (let gathered = 0; gathered < order.length; ) {
    const label = labels[order[gathered++]!];
    for (let i = gathered; i < order.length; i++) if (labels[order[i]!] === label) swap(gathered++, i);
  }
  const folds = new Uint32Array(order.length);
  for (let i = 0; i < order.length; i++) folds[order[i]!] = i % count;
  return folds;
}
