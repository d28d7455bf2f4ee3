import type { Random } from "../domain/random.ts";

/** Shuffles in place. */
export function shuffle(items: Uint32Array, random: Random): Uint32Array {
  for (let i = items.length - 1; i > 0; i--) {
    const other = Math.floor(random() * (i + 1));
    const item = items[other]!;
    items[other] = items[i]!;
    items[i] = item;
  }
  return items;
}
