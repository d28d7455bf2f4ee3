import { randomBelow } from "../random";
import { Column } from "../column";
import { growTree } from "./grow-tree";
import { Grower, Node } from "./grower";

// Draws rows with replacement. A row drawn twice weighs twice as much.
function bootstrap(g: Grower, draws: i32): void {
  const times = g.spare, sampled = g.sampled, rows = g.rows;
  memory.fill(times.address(0), 0, usize(rows) << 2);
  for (let i = 0; i < draws; i++) times[randomBelow(rows)] += 1;
  let count = 0;
  for (let row = 0; row < rows; row++) {
    sampled[count] = row;
    count += i32(times[row] != 0);
  }
  for (let i = 0; i < count; i++) {
    const row = sampled[i], weight = f32(times[row]) * g.weights[row];
    g.stat(row, 0)[0] = weight;
    g.stat(row, g.labels[row] + 1)[0] = weight;
  }
  g.sampledCount = count;
  g.otherCount = 0;
}

function shareClasses(g: Grower, node: Node, shares: Column<f32>): void {
  let weight: f32 = 0;
  for (let item = 0; item <= g.classes; item += 4) {
    const stats = g.stat(0, item), sampled = g.sampled;
    let sum = f32x4.splat(0);
    for (let i = node.start, end = node.end; i < end; i++) sum = f32x4.add(sum, stats.lanes(sampled[i] << 2));
    if (item == 0) weight = f32x4.extract_lane(sum, 0);
    sum = f32x4.div(sum, f32x4.splat(weight));
    // What spills past this leaf's classes is overwritten by the next leaf.
    if (item == 0) shares.setLanes(0, f32x4.shuffle(sum, sum, 1, 2, 3, 0));
    else shares.setLanes(item - 1, sum);
  }
}

/** Grows one tree of a random forest, whose leaves hold the classes' shares. Returns its number of nodes. */
export function growForestTree(g: Grower, draws: i32): i32 {
  g.counting = true;
  bootstrap(g, draws);
  const count = growTree(g);
  for (let i = 0, leaf = 0; i < count; i++)
    if (g.tests[i] < 0) shareClasses(g, g.node(g.order[i]), g.leaves.from(g.classes * leaf++));
  return count;
}
