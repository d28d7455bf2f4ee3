import { Column } from "../column";

// Both kernels write up to 7 samples past `count`.

/** out = a + scale * b */
export function addRow(out: Column<f32>, a: Column<f32>, b: Column<f32>, scale: f32, count: i32): void {
  const factor = f32x4.splat(scale);
  for (let i = 0; i < count; i += 4) out.setLanes(i, f32x4.add(a.lanes(i), f32x4.mul(b.lanes(i), factor)));
}

@inline function sumAt(out: usize, a: usize, b: usize, c: usize, d: usize, at: usize): void {
  const upper = f32x4.add(v128.load(a + at), v128.load(b + at));
  v128.store(out + at, f32x4.add(upper, f32x4.add(v128.load(c + at), v128.load(d + at))));
}

/** One node of the dedispersion tree: the caller shifts the four rows by their addresses. */
export function sumFourRows(out: usize, a: usize, b: usize, c: usize, d: usize, count: i32): void {
  const end = usize(count) << 2;
  for (let at: usize = 0; at < end; at += 32) {
    sumAt(out, a, b, c, d, at);
    sumAt(out, a, b, c, d, at + 16);
  }
}
