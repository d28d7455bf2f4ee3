import { take } from "../arena";
import { Column } from "../column";

/** A node of the tree in growth. It owns a stretch of the sampled rows, and one of the others. */
@unmanaged export class Node {
  start: i32; end: i32;
  otherStart: i32; otherEnd: i32;
  depth: i32;
  /** Of its best split, or 0. */
  gain: f32;
  feature: i32;
  /** The last bin that goes left. */
  bin: i32;
  /** Its left child, followed by the right one; 0 for a leaf. */
  child: i32;
}

/**
 * All that growing needs. A sampled row has a weight and a target for each class, and a split is as good as it
 * raises sum(target)^2 / (sum(weight) + l2). With the class as target that is Gini's index; with gradients and
 * their curvature it is Newton's gain.
 */
@unmanaged export class Grower {
  rows: i32; features: i32; classes: i32;
  bins: Column<u16>;
  cutStart: Column<i32>;
  labels: Column<i32>;
  weights: Column<f32>;

  mostDepth: i32; mostLeaves: i32;
  /** Features drawn for each split. */
  drawn: i32;
  leastWeight: f32; l2: f32;
  /** Targets are classes: a pure node is a leaf, and any other draws features until one can split it. */
  counting: bool;

  /** The weight and then the targets, four to a plane. A plane holds a vector for each row. */
  stats: Column<f32>;
  planes: i32;
  sampled: Column<i32>; sampledCount: i32;
  others: Column<i32>; otherCount: i32;
  spare: Column<i32>;
  /** The features, shuffled as they are drawn. */
  deck: Column<i32>;

  nodes: usize;
  /** The nodes level by level, and the tree as `Trees` stores it. */
  order: Column<i32>;
  tests: Column<i32>;
  leaves: Column<f32>;
  /** What each feature's splits have gained. */
  gains: Column<f32>;

  @inline node(index: i32): Node {
    return changetype<Node>(this.nodes + usize(index) * offsetof<Node>());
  }

  /** A row's weight for `item` 0, and its target for class `item - 1`. */
  @inline stat(row: i32, item: i32): Column<f32> {
    return this.stats.from((item & ~3) * this.rows + (row << 2) + (item & 3));
  }
}

export function createGrower(
  rows: i32, features: i32, classes: i32, bins: Column<u16>, cutStart: Column<i32>, labels: Column<i32>, weights: Column<f32>,
  mostDepth: i32, mostLeaves: i32, drawn: i32, leastWeight: f32, l2: f32, tests: Column<i32>, leaves: Column<f32>, gains: Column<f32>,
): Grower {
  const g = changetype<Grower>(take(1, offsetof<Grower>()));
  g.rows = rows; g.features = features; g.classes = classes;
  g.bins = bins; g.cutStart = cutStart; g.labels = labels; g.weights = weights;
  g.mostDepth = mostDepth; g.mostLeaves = mostLeaves; g.drawn = drawn; g.leastWeight = leastWeight; g.l2 = l2;
  g.tests = tests; g.leaves = leaves; g.gains = gains;
  g.planes = (classes + 4) >> 2;
  g.stats = changetype<Column<f32>>(take(rows, 16 * g.planes));
  memory.fill(g.stats.address(0), 0, usize(rows) * 16 * g.planes);
  g.sampled = Column.take<i32>(rows);
  g.others = Column.take<i32>(rows);
  g.spare = Column.take<i32>(rows);
  g.deck = Column.take<i32>(features);
  for (let feature = 0; feature < features; feature++) g.deck[feature] = feature;
  g.nodes = take(2 * mostLeaves, offsetof<Node>());
  g.order = Column.take<i32>(2 * mostLeaves);
  return g;
}
