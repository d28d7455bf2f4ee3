import { Column } from "../column";

/** Reorders the first `count` keys, and `items` with them, so that no key before `rank` is greater and none after it less. */
export function selectRank<Key>(keys: Column<Key>, items: Column<i32>, count: i32, rank: i32): void {
  let from = 0;
  let to = count;
  let seed: u32 = 1;
  while (to - from > 1) {
    seed = seed * 1664525 + 1013904223;
    const pivot = keys[from + i32((u64(seed) * u64(to - from)) >> 32)];
    const split = partition<Key>(keys, items, from, to, pivot, false);
    if (rank < split) to = split;
    else if (split > from) from = split;
    else {
      // The pivot is the least key. Pass all that equal it, or many equal keys would never end.
      from = partition<Key>(keys, items, from, to, pivot, true);
      if (rank < from) return;
    }
  }
}

// It swaps always and branches never, as the comparisons cannot be predicted.
@inline function partition<Key>(keys: Column<Key>, items: Column<i32>, from: i32, to: i32, pivot: Key, equal: bool): i32 {
  let split = from;
  for (let i = from; i < to; i++) {
    const key = keys[i];
    const item = items[i];
    keys[i] = keys[split];
    items[i] = items[split];
    keys[split] = key;
    items[split] = item;
    split += i32(equal ? key <= pivot : key < pivot);
  }
  return split;
}
