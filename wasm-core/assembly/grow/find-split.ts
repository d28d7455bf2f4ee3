import { Column } from "../column";
import { randomBelow } from "../random";
import { Grower, Node } from "./grower";
import { fillHistograms, GROUP, listBinsOfRows, listFilledBins } from "./histogram";

// A gain below this share of the node's own score is rounding.
const NOISE: f32 = 2e-6;
const COLUMNS = memory.data(GROUP * 4);

let histograms = changetype<Column<f32>>(0);
let histogramSize = 0;
let seen = changetype<Column<u64>>(0);
let filled = changetype<Column<i32>>(0);
let running = changetype<Column<f32>>(0);
// For each place to cut: the weight on the left, and the squared targets on each side.
let leftWeight = changetype<Column<f32>>(0);
let leftSquares = changetype<Column<f32>>(0);
let rightSquares = changetype<Column<f32>>(0);

/** Takes the memory that `findSplit` needs. */
export function prepareSplits(g: Grower): void {
  let bins = 0;
  for (let feature = 0; feature < g.features; feature++) bins = max(bins, g.cutStart[feature + 1] - g.cutStart[feature] + 1);
  // The extra keeps the histograms from starting at the same place in a page, where their stores would collide.
  histogramSize = 4 * bins + 20;
  histograms = Column.zeroed<f32>(histogramSize * GROUP * g.planes);
  seen = Column.zeroed<u64>((bins >> 6) + 1);
  filled = Column.take<i32>(bins);
  running = Column.zeroed<f32>(4 * bins + 16);
  leftWeight = Column.zeroed<f32>(bins);
  leftSquares = Column.zeroed<f32>(bins);
  rightSquares = Column.zeroed<f32>(bins);
}

@inline function squarePlus(sum: v128, x: v128): v128 {
  return f32x4.add(sum, f32x4.mul(x, x));
}

// Empties one plane of a histogram into the sums for each place to cut.
function sweep(histogram: Column<f32>, found: i32, isFirst: bool): void {
  const bins = filled, sums = running;
  let total = f32x4.splat(0);
  for (let i = 0; i < found; i++) {
    const at = bins[i] << 2;
    total = f32x4.add(total, histogram.lanes(at));
    histogram.setLanes(at, f32x4.splat(0));
    sums.setLanes(i << 2, total);
  }
  for (let i = 0; i < found; i += 4) {
    const p = sums.lanes(4 * i), q = sums.lanes(4 * i + 4), r = sums.lanes(4 * i + 8), s = sums.lanes(4 * i + 12);
    const pqLow = f32x4.shuffle(p, q, 0, 4, 1, 5), pqHigh = f32x4.shuffle(p, q, 2, 6, 3, 7);
    const rsLow = f32x4.shuffle(r, s, 0, 4, 1, 5), rsHigh = f32x4.shuffle(r, s, 2, 6, 3, 7);
    const a = i64x2.shuffle(pqLow, rsLow, 0, 2), b = i64x2.shuffle(pqLow, rsLow, 1, 3);
    const c = i64x2.shuffle(pqHigh, rsHigh, 0, 2), d = i64x2.shuffle(pqHigh, rsHigh, 1, 3);
    let left = f32x4.splat(0), right = left;
    if (isFirst) {
      leftWeight.setLanes(i, a);
    } else {
      left = squarePlus(leftSquares.lanes(i), a);
      right = squarePlus(rightSquares.lanes(i), f32x4.sub(f32x4.shuffle(total, total, 0, 0, 0, 0), a));
    }
    right = squarePlus(right, f32x4.sub(f32x4.shuffle(total, total, 1, 1, 1, 1), b));
    right = squarePlus(right, f32x4.sub(f32x4.shuffle(total, total, 2, 2, 2, 2), c));
    rightSquares.setLanes(i, squarePlus(right, f32x4.sub(f32x4.shuffle(total, total, 3, 3, 3, 3), d)));
    leftSquares.setLanes(i, squarePlus(squarePlus(squarePlus(left, b), c), d));
  }
}

// Keeps the best cut of one feature in `node`, if it beats what is there.
function chooseCut(g: Grower, node: Node, feature: i32, found: i32): void {
  const weight = leftWeight[found - 1];
  const whole = leftSquares[found - 1] / (weight + g.l2);
  const l2 = f32x4.splat(g.l2), least = f32x4.splat(g.leastWeight);
  let best = whole + max(node.gain, whole * NOISE), place = -1;
  for (let i = 0; i < found - 1; i += 4) {
    const left = leftWeight.lanes(i), right = f32x4.sub(f32x4.splat(weight), left);
    const score = f32x4.add(f32x4.div(leftSquares.lanes(i), f32x4.add(left, l2)), f32x4.div(rightSquares.lanes(i), f32x4.add(right, l2)));
    const allowed = v128.and(score, f32x4.ge(f32x4.pmin(left, right), least));
    if (!v128.any_true(f32x4.gt(allowed, f32x4.splat(best)))) continue;
    running.setLanes(0, allowed);
    for (let lane = 0, lanes = min(4, found - 1 - i); lane < lanes; lane++) {
      place = select(i + lane, place, running[lane] > best);
      best = select(running[lane], best, running[lane] > best);
    }
  }
  if (place < 0) return;
  node.gain = best - whole;
  node.feature = feature;
  // Midway through the empty bins between the two sides.
  node.bin = (filled[place] + filled[place + 1] - 1) >> 1;
}

function tryFeatures(g: Grower, node: Node, features: Column<i32>, width: i32): void {
  const rows = g.sampled.from(node.start), count = node.end - node.start;
  const columns = changetype<Column<usize>>(COLUMNS);
  const stride = histogramSize * g.planes;
  for (let i = 0; i < width; i++) columns[i] = g.bins.address(features[i] * g.rows);
  for (let plane = 0; plane < g.planes; plane++)
    fillHistograms(width, rows, count, g.stat(0, 4 * plane).address(0), columns, histograms.address(plane * histogramSize), stride << 2);
  for (let i = 0; i < width; i++) {
    const feature = features[i], histogram = histograms.from(i * stride);
    const binCount = g.cutStart[feature + 1] - g.cutStart[feature] + 1;
    const found = count * 4 < binCount
      ? listBinsOfRows(rows, count, changetype<Column<u16>>(columns[i]), binCount, seen, filled)
      : listFilledBins(histogram, binCount, filled);
    for (let plane = 0; plane < g.planes; plane++) sweep(histogram.from(plane * histogramSize), found, plane == 0);
    if (found > 1) chooseCut(g, node, feature, found);
  }
}

function isPure(g: Grower, node: Node): bool {
  const label = g.labels[g.sampled[node.start]];
  for (let i = node.start + 1; i < node.end; i++) if (g.labels[g.sampled[i]] != label) return false;
  return true;
}

/** Notes in `node` its best split among randomly drawn features. Its gain stays 0 where there is none. */
export function findSplit(g: Grower, node: Node): void {
  if (node.depth >= g.mostDepth || node.end - node.start < 2 || (g.counting && isPure(g, node))) return;
  for (let tried = 0; tried < g.drawn || (g.counting && node.gain == 0 && tried < g.features); ) {
    const width = max(1, min(GROUP, g.drawn - tried));
    for (let i = tried; i < tried + width; i++) {
      const other = i + randomBelow(g.features - i), feature = g.deck[other];
      g.deck[other] = g.deck[i];
      g.deck[i] = feature;
    }
    tryFeatures(g, node, g.deck.from(tried), width);
    tried += width;
  }
}
