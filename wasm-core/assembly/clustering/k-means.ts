// Lloyd's k-means, with the plain one's result. Two things make it quick. A row is measured again only once the
// centres around its own have moved enough to use up its lead over the next nearest (after Hamerly, 2010). And it is
// measured only against centres near its own: by the triangle inequality, one twice as far from that as the row is
// cannot be nearer.
import { checkpoint } from "../arena";
import { Column } from "../column";
import { gatherPair, pack, splatOf } from "./lanes";
import { BATCH, findNearest, nearest, nearestDistance, nextDistance } from "./nearest-centres";
import { squaredDistances } from "./squared-distances";

// A row is measured against the centres within this many times its distance from its own. More than 2 leaves a lead.
const SEARCHED = 2.15;
const ROUNDS_PER_REFRESH = 8;

let rows = 0, dims = 0, count = 0;
/** By column, as `centres` are. The `sums` of each cluster's rows are by cluster. */
let axes = changetype<Column<f64>>(0);
let centres = changetype<Column<f64>>(0);
let sums = changetype<Column<f64>>(0);
let sizes = changetype<Column<i32>>(0);
let labels = changetype<Column<i32>>(0);
/** The squared distances among the centres. */
let spacing = changetype<Column<f64>>(0);
/** For each row: centres farther than this from its own cannot eat into its lead. For each cluster: its rows' most. */
let rowReach = changetype<Column<f64>>(0);
let reach = changetype<Column<f64>>(0);
/** For each cluster: the most by which its rows' leads can have shrunk since the start. */
let loss = changetype<Column<f64>>(0);
/** For each row: the `loss` of its cluster at which its lead may be gone. */
let expiry = changetype<Column<f64>>(0);
let batch = changetype<Column<f64>>(0);
let rivals = changetype<Column<i32>>(0);
let moved = false;

const ownDistance = changetype<Column<f64>>(memory.data(BATCH * 8, 16));

function moveRow(row: i32, from: i32, to: i32): void {
  const source = sums.from(from * dims), target = sums.from(to * dims), stride = rows;
  for (let dim = 0, end = dims, value = axes.from(row); dim < end; dim++, value = value.from(stride)) {
    source[dim] -= value[0];
    target[dim] += value[0];
  }
  sizes[from]--;
  sizes[to]++;
  labels[row] = to;
  moved = true;
}

/** Fills the batch with four rows of a cluster, and returns the largest of their distances from its centre. */
function gather(members: Column<i32>, size: i32, cluster: i32): f64 {
  const first = members[0], second = members[min(1, size - 1)], third = members[min(2, size - 1)], last = members[size - 1];
  let a = f64x2.splat(0);
  let b = a;
  for (let dim = 0; dim < dims; dim++) {
    const axis = axes.from(dim * rows), from = splatOf(centres, dim * count + cluster);
    const pairA = gatherPair(axis, first, second), pairB = gatherPair(axis, third, last);
    batch.setLanes(dim * BATCH, pairA);
    batch.setLanes(dim * BATCH + 2, pairB);
    const gapA = f64x2.sub(pairA, from), gapB = f64x2.sub(pairB, from);
    a = f64x2.add(a, f64x2.mul(gapA, gapA));
    b = f64x2.add(b, f64x2.mul(gapB, gapB));
  }
  ownDistance.setLanes(0, (a = f64x2.sqrt(a)));
  ownDistance.setLanes(2, (b = f64x2.sqrt(b)));
  a = f64x2.pmax(a, b);
  return max(f64x2.extract_lane(a, 0), f64x2.extract_lane(a, 1));
}

function listRivals(cluster: i32, radius: f64): i32 {
  const squares = spacing.from(cluster * count), out = rivals;
  let listed = 0;
  for (let other = 0, end = count; other < end; other++) {
    out[listed] = other;
    listed += i32(squares[other] <= radius * radius);
  }
  return listed;
}

/** Gives some rows of one cluster to their nearest centres. */
function assign(members: Column<i32>, size: i32, own: i32): void {
  let radius = -1.0;
  let rivalCount = 0;
  for (let first = 0; first < size; first += BATCH) {
    if ((first & 1023) == 1020) checkpoint();
    const filled = min(BATCH, size - first);
    const needed = SEARCHED * gather(members.from(first), filled, own);
    if (needed > radius) rivalCount = listRivals(own, (radius = needed));
    findNearest(batch, dims, centres, count, rivals, rivalCount);
    // The centres that were left out lie at least this far away.
    for (let i = 0; i < BATCH; i += 2) {
      nextDistance.setLanes(i, f64x2.pmin(nextDistance.lanes(i), f64x2.sub(f64x2.splat(radius), ownDistance.lanes(i))));
    }
    for (let i = 0; i < filled; i++) {
      const row = members[first + i];
      const cluster = i32(nearest[i]);
      const next = nextDistance[i];
      expiry[row] = loss[cluster] + (next - nearestDistance[i]);
      rowReach[row] = next + nearestDistance[i];
      if (rowReach[row] > reach[cluster]) reach[cluster] = rowReach[row];
      if (cluster == own) continue;
      moveRow(row, own, cluster);
    }
  }
}

function listExpired(out: Column<i32>): i32 {
  const label = labels, lost = loss, limit = expiry, end = rows, four = i32x4.splat(4);
  let listed = 0;
  let row = 0;
  for (let ids = i32x4(0, 1, 2, 3); row + 4 <= end; row += 4, ids = i32x4.add(ids, four)) {
    const at = label.address(row), limits = limit.address(row);
    const low = f64x2.le(v128.load(limits), gatherPair(lost, load<i32>(at), load<i32>(at, 4)));
    const high = f64x2.le(v128.load(limits, 16), gatherPair(lost, load<i32>(at, 8), load<i32>(at, 12)));
    const mask = i64x2.bitmask(low) | (i64x2.bitmask(high) << 2);
    out.setLanes(listed, pack(ids, mask));
    listed += popcnt(mask);
  }
  // The last few are simply measured in every round.
  for (; row < end; row++) out[listed++] = row;
  return listed;
}

function assignExpired(expired: Column<i32>, byCluster: Column<i32>, ends: Column<i32>): void {
  const listed = listExpired(expired), label = labels;
  memory.fill(ends.address(0), 0, usize(count + 1) << 2);
  for (let i = 0; i < listed; i++) ends[label[expired[i]] + 1]++;
  for (let cluster = 1; cluster < count; cluster++) ends[cluster] += ends[cluster - 1];
  for (let i = 0; i < listed; i++) {
    const row = expired[i], place = ends[label[row]];
    byCluster[place] = row;
    ends[label[row]] = place + 1;
  }
  for (let cluster = 0, start = 0; cluster < count; start = ends[cluster++]) {
    if (ends[cluster] > start) assign(byCluster.from(start), ends[cluster] - start, cluster);
  }
}

function moveCentres(drift: Column<f64>): void {
  for (let cluster = 0; cluster < count; cluster++) {
    let square = 0.0;
    for (let dim = 0, i = cluster; dim < dims && sizes[cluster] > 0; dim++, i += count) {
      const mean = sums[cluster * dims + dim] / f64(sizes[cluster]);
      square += (mean - centres[i]) * (mean - centres[i]);
      centres[i] = mean;
    }
    drift[cluster] = sqrt(square);
  }
}

function spaceCentres(drift: Column<f64>): void {
  for (let cluster = 0; cluster < count; cluster++) {
    const squares = spacing.from(cluster * count);
    squaredDistances(centres.from(cluster), count, centres, count, dims, squares);
    const within = f64x2.splat(reach[cluster] * reach[cluster]);
    let most = f64x2.splat(0);
    for (let other = 0, end = count; other < end; other += 2) {
      most = f64x2.pmax(most, v128.and(drift.lanes(other), f64x2.le(squares.lanes(other), within)));
    }
    loss[cluster] += drift[cluster] + max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1));
  }
}

function refreshReach(): void {
  const label = labels, ofRow = rowReach, most = reach;
  memory.fill(most.address(0), 0, usize(count) << 3);
  for (let row = 0, end = rows; row < end; row++) if (ofRow[row] > most[label[row]]) most[label[row]] = ofRow[row];
}

/** Clusters rows, and moves `centresInOut` from the starting centres to the final ones. Both are given by column. */
export function kMeans(
  axesIn: Column<f64>, rowsIn: i32, dimsIn: i32, centresInOut: Column<f64>, countIn: i32, maxRounds: i32, labelsOut: Column<i32>,
): void {
  axes = axesIn;
  rows = rowsIn;
  dims = dimsIn;
  count = countIn;
  centres = centresInOut;
  labels = labelsOut;
  // Rows come from one more cluster, which has no centre, and are first given to cluster 0.
  sums = Column.zeroed<f64>((count + 1) * dims);
  sizes = Column.zeroed<i32>(count + 1);
  spacing = Column.take<f64>(count * count);
  rowReach = Column.take<f64>(rows);
  reach = Column.zeroed<f64>(count);
  loss = Column.zeroed<f64>(count);
  expiry = Column.zeroed<f64>(rows);
  batch = Column.take<f64>(BATCH * dims);
  rivals = Column.take<i32>(count);
  const expired = Column.take<i32>(rows), byCluster = Column.take<i32>(rows), ends = Column.take<i32>(count + 1);
  const drift = Column.zeroed<f64>(count + 1);
  for (let row = 0; row < rows; row++) moveRow(row, count, 0);
  for (let round = 0; round <= maxRounds; round++) {
    checkpoint();
    if (round > 0) moveCentres(drift);
    if (round % ROUNDS_PER_REFRESH == 2) refreshReach();
    spaceCentres(drift);
    moved = round == 0;
    assignExpired(expired, byCluster, ends);
    if (!moved) break;
  }
}
