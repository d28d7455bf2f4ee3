import { checkpoint } from "../arena";
import { Column } from "../column";

@inline function plusSquare(sum: v128, values: v128, own: v128): v128 {
  const gap = f32x4.sub(values, own);
  return f32x4.add(sum, f32x4.mul(gap, gap));
}

function findNearest(values: Column<f32>, rows: i32, columns: i32, row: i32, wanted: i32, distances: Column<f32>, best: Column<f32>, nearest: Column<i32>): void {
  for (let i = 0; i < wanted; i++) { best[i] = Infinity; nearest[i] = row; }
  for (let first = 0; first < rows; first += 16) {
    let a = f32x4.splat(0), b = a, c = a, d = a;
    for (let column = 0, at = values; column < columns; column++, at = at.from(rows)) {
      const own = v128.load32_splat(at.address(row)), block = at.address(first);
      a = plusSquare(a, v128.load(block), own); b = plusSquare(b, v128.load(block, 16), own);
      c = plusSquare(c, v128.load(block, 32), own); d = plusSquare(d, v128.load(block, 48), own);
    }
    const limit = f32x4.splat(best[wanted - 1]);
    if (!v128.any_true(v128.or(v128.or(f32x4.lt(a, limit), f32x4.lt(b, limit)), v128.or(f32x4.lt(c, limit), f32x4.lt(d, limit))))) continue;
    distances.setLanes(0, a); distances.setLanes(4, b); distances.setLanes(8, c); distances.setLanes(12, d);
    for (let other = first; other < min(rows, first + 16); other++) {
      const distance = distances[other - first];
      if (other == row || !(distance < best[wanted - 1])) continue;
      let at = wanted - 1;
      for (; at > 0 && best[at - 1] > distance; at--) { best[at] = best[at - 1]; nearest[at] = nearest[at - 1]; }
      best[at] = distance;
      nearest[at] = other;
    }
  }
}

/** Lists for each row the `wanted` others that are nearest to it, the nearest first. */
export function listNearest(values: Column<f32>, rows: i32, columns: i32, wanted: i32, nearest: Column<i32>): void {
  const distances = Column.take<f32>(16), best = Column.take<f32>(wanted);
  for (let row = 0; row < rows; row++) {
    if ((row & 63) == 0) checkpoint();
    findNearest(values, rows, columns, row, wanted, distances, best, nearest.from(row * wanted));
  }
}
