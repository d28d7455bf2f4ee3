import { checkpoint } from "../arena";
import { Column } from "../column";
import { expLanes, multiplyAdd } from "./lane-maths";

const TILE = 16;
const WORK_PER_CHECKPOINT = 1 << 20;

export let dimensions = 0;
let degree = 1;
let gamma: f32 = 0;
let work: i64 = 0;

/** exp(-gamma |x - y|^2) if gamma is above 0; else x.y for degree 1, and (x.y + 1)^degree for a higher one. */
export function chooseKernel(features: i32, power: i32, sharpness: f32): void {
  dimensions = features;
  degree = power;
  gamma = sharpness;
}

@inline export function isLinear(): bool {
  return degree == 1 && gamma == 0;
}

/** The kernel, from squared distances or dot products. */
@inline function finish(sums: v128): v128 {
  if (gamma > 0) return expLanes(f32x4.mul(sums, f32x4.splat(-gamma)));
  if (degree == 1) return sums;
  const base = f32x4.add(sums, f32x4.splat(1));
  let power = base;
  for (let i = 1; i < degree; i++) power = f32x4.mul(power, base);
  return power;
}

@inline function addSquare(a: v128, b: v128, sum: v128): v128 {
  const difference = f32x4.sub(a, b);
  return multiplyAdd(difference, difference, sum);
}

export function selfKernel(vector: Column<f32>): f32 {
  let square: f32 = 0;
  if (gamma == 0) for (let i = 0; i < dimensions; i++) square += vector[i] * vector[i];
  return f32x4.extract_lane(finish(f32x4.splat(square)), 0);
}

function addToTile(vectors: Column<f32>, weights: Column<f32>, count: i32, tile: Column<f32>, stride: i32, sums: Column<f32>): void {
  const size = dimensions, zero = f32x4.splat(0);
  let sum0 = zero, sum1 = zero, sum2 = zero, sum3 = zero;
  for (let v = 0; v < count; v++) {
    const vector = vectors.from(v * size);
    let a = zero, b = zero, c = zero, d = zero;
    if (gamma > 0) {
      for (let i = 0, column = tile; i < size; i++, column = column.from(stride)) {
        const x = v128.load32_splat(vector.address(i));
        a = addSquare(x, column.lanes(0), a);
        b = addSquare(x, column.lanes(4), b);
        c = addSquare(x, column.lanes(8), c);
        d = addSquare(x, column.lanes(12), d);
      }
    } else {
      for (let i = 0, column = tile; i < size; i++, column = column.from(stride)) {
        const x = v128.load32_splat(vector.address(i));
        a = multiplyAdd(x, column.lanes(0), a);
        b = multiplyAdd(x, column.lanes(4), b);
        c = multiplyAdd(x, column.lanes(8), c);
        d = multiplyAdd(x, column.lanes(12), d);
      }
    }
    const weight = v128.load32_splat(weights.address(v));
    sum0 = multiplyAdd(weight, finish(a), sum0);
    sum1 = multiplyAdd(weight, finish(b), sum1);
    sum2 = multiplyAdd(weight, finish(c), sum2);
    sum3 = multiplyAdd(weight, finish(d), sum3);
  }
  sums.setLanes(0, f32x4.add(sums.lanes(0), sum0));
  sums.setLanes(4, f32x4.add(sums.lanes(4), sum1));
  sums.setLanes(8, f32x4.add(sums.lanes(8), sum2));
  sums.setLanes(12, f32x4.add(sums.lanes(12), sum3));
}

/**
 * Adds the weighted kernels with `vectors`, which lie one after another, to the sum of each row of a block.
 * Overwrites up to 15 sums past the last.
 */
export function addKernelSums(
  vectors: Column<f32>, weights: Column<f32>, count: i32, block: Column<f32>, stride: i32, rows: i32, sums: Column<f32>,
): void {
  for (let row = 0; row < rows; row += TILE) {
    addToTile(vectors, weights, count, block.from(row), stride, sums.from(row));
    work += count * dimensions;
    if (work < WORK_PER_CHECKPOINT) continue;
    work = 0;
    checkpoint();
  }
}
