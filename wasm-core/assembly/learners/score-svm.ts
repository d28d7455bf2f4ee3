import { checkpoint } from "../arena";
import { Column } from "../column";
import { writeShares } from "./blocks";
import { expLanes, multiplyAdd } from "./lane-maths";
import { addKernelSums, dimensions } from "./svm-kernel";

const BLOCK = 256;

/** Adds one machine's odds against each of its two classes. */
function addOdds(sums: Column<f32>, bias: f64, sigmoid: Column<f64>, first: Column<f32>, second: Column<f32>): void {
  const slope = f32x4.splat(f32(sigmoid[0])), offset = f32x4.splat(f32(sigmoid[0] * bias + sigmoid[1]));
  for (let i = 0; i < BLOCK; i += 4) {
    const odds = expLanes(multiplyAdd(slope, sums.lanes(i), offset));
    first.setLanes(i, f32x4.add(first.lanes(i), f32x4.div(f32x4.splat(1), odds)));
    second.setLanes(i, f32x4.add(second.lanes(i), odds));
  }
}

/** Couples the pairs as Price et al. (1995) do: a class's chance is 1 / (1 + the sum of the odds against it). */
export function scoreSvm(
  starts: Column<i32>, vectors: Column<f32>, weights: Column<f32>, biases: Column<f64>, sigmoids: Column<f64>,
  values: Column<f32>, rows: i32, classes: i32, shares: Column<f32>,
): void {
  const sums = Column.take<f32>(BLOCK), against = Column.take<f32>(classes * BLOCK);
  for (let row = 0; row < rows; row += BLOCK) {
    checkpoint();
    const count = min(BLOCK, rows - row);
    memory.fill(against.address(0), 0, (classes * BLOCK) << 2);
    for (let first = 0, pair = 0; first < classes; first++) {
      for (let second = first + 1; second < classes; second++, pair++) {
        const start = starts[pair];
        memory.fill(sums.address(0), 0, BLOCK << 2);
        addKernelSums(vectors.from(start * dimensions), weights.from(start), starts[pair + 1] - start, values.from(row), rows, count, sums);
        addOdds(sums, biases[pair], sigmoids.from(2 * pair), against.from(first * BLOCK), against.from(second * BLOCK));
      }
    }
    for (let i = 0; i < classes * BLOCK; i++) against[i] = 1 / (1 + against[i]);
    writeShares(against, BLOCK, count, classes, shares.from(row * classes));
  }
}
