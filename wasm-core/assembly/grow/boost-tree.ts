import { Column } from "../column";
import { randomBits } from "../random";
import { softmax } from "../trees/softmax";
import { growTree } from "./grow-tree";
import { Grower, Node } from "./grower";

// Keeps a row that is already certain in its histogram's bin, and divisions finite.
const LEAST_CURVATURE: f32 = 1e-7;
// Where the loss is nearly flat, Newton's step has no bound of its own.
const LONGEST_STEP: f64 = 10;

function sampleRows(g: Grower, share: f64): void {
  const limit = u64(share * 4294967296.0);
  let count = 0;
  for (let row = 0; row < g.rows; row++) {
    g.sampled[count] = row;
    g.others[row - count] = row;
    count += i32(randomBits() >> 32 < limit);
  }
  g.sampledCount = count;
  g.otherCount = g.rows - count;
}

// A row's targets are its residuals, and its weight is the curvature of its loss, summed over the classes.
function setResiduals(g: Grower, margins: Column<f32>, chances: Column<f32>): void {
  const classes = g.classes;
  for (let i = 0; i < g.sampledCount; i++)
    for (let k = 0; k < classes; k += 4) chances.setLanes(i * classes + k, margins.lanes(g.sampled[i] * classes + k));
  softmax(chances, g.sampledCount, classes);
  for (let i = 0; i < g.sampledCount; i++) {
    const row = g.sampled[i], weight = g.weights[row], label = g.labels[row];
    let curvature = LEAST_CURVATURE;
    for (let k = 0; k < classes; k++) {
      // Adding and taking away 1 flushes tiny chances, whose squares would be slow subnormal numbers.
      const chance = chances[i * classes + k] + 1 - 1;
      g.stat(row, k + 1)[0] = weight * (f32(k == label) - chance);
      curvature += chance * (1 - chance);
    }
    g.stat(row, 0)[0] = weight * curvature;
  }
}

// Newton's step for each class, scaled by (K - 1) / K since all classes move at once (Friedman 2001).
function setSteps(g: Grower, node: Node, rate: f64, steps: Column<f32>): void {
  for (let k = 0; k < g.classes; k++) {
    const residuals = g.stat(0, k + 1);
    let slope: f64 = 0, curvature: f64 = g.l2 + LEAST_CURVATURE;
    for (let i = node.start; i < node.end; i++) {
      const row = g.sampled[i], residual = residuals[row << 2];
      slope += residual;
      curvature += abs(residual) * abs<f32>(f32(1) - abs(residual) / g.weights[row]);
    }
    steps[k] = f32(rate * max(-LONGEST_STEP, min(LONGEST_STEP, (slope / curvature) * (g.classes - 1) / g.classes)));
  }
}

function addSteps(rows: Column<i32>, start: i32, end: i32, steps: Column<f32>, classes: i32, margins: Column<f32>): void {
  for (let i = start; i < end; i++) {
    const own = margins.from(rows[i] * classes);
    for (let k = 0; k < classes; k++) own[k] += steps[k];
  }
}

/** One round of boosting: grows a tree on a `share` of the rows and adds it to all `margins`. Returns its number of nodes. */
export function growBoostTree(g: Grower, share: f64, rate: f64, margins: Column<f32>, scratch: Column<f32>): i32 {
  g.counting = false;
  sampleRows(g, share);
  setResiduals(g, margins, scratch);
  const count = growTree(g);
  for (let i = 0, leaf = 0; i < count; i++) {
    if (g.tests[i] >= 0) continue;
    const node = g.node(g.order[i]), steps = g.leaves.from(g.classes * leaf++);
    setSteps(g, node, rate, steps);
    addSteps(g.sampled, node.start, node.end, steps, g.classes, margins);
    addSteps(g.others, node.otherStart, node.otherEnd, steps, g.classes, margins);
  }
  return count;
}
