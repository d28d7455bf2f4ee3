import { take } from "../arena";
import { Column } from "../column";
import { selectRank } from "./select-rank";

/** Points in a tile. */
export const TILE = 32;
/** Tiles whose boxes are measured together. */
const GROUP = 16;

/**
 * The leaves of a k-d tree, each stored so that SIMD measures a point against all of it. A point's `slot` is its
 * place in the tree's order, in which consecutive points lie near each other.
 */
@final @unmanaged
export class Tiles {
  points: i32;
  dims: i32;
  count: i32;
  /** The row in each slot. */
  row: Column<i32>;
  /** By tile, dimension and point. The last tile is filled up with points at infinity. */
  coordinates: Column<f32>;
  /** The tiles' bounding boxes, by group, dimension, low or high, and tile. */
  boxes: Column<f32>;

  /** A slot's coordinates, TILE apart. */
  @inline point(slot: i32): Column<f32> {
    return this.coordinates.from((slot & -TILE) * this.dims + (slot & (TILE - 1)));
  }
}

function widestColumn(columns: Column<f64>, rows: i32, dims: i32, members: Column<i32>, count: i32): Column<f64> {
  // A sample's variance is enough to choose by.
  const step = max(1, count >> 5);
  let widest = 0;
  let most = 0.0;
  for (let dim = 0; dim < dims; dim++) {
    let sum = 0.0, squares = 0.0, seen = 0.0;
    for (let i = 0; i < count; i += step, seen++) {
      const value = columns[dim * rows + members[i]];
      sum += value;
      squares += value * value;
    }
    const spread = squares - (sum * sum) / seen;
    if (spread > most) {
      most = spread;
      widest = dim;
    }
  }
  return columns.from(widest * rows);
}

function split(columns: Column<f64>, rows: i32, dims: i32, members: Column<i32>, count: i32, keys: Column<f64>): void {
  if (count <= 8) return;
  const column = widestColumn(columns, rows, dims, members, count);
  for (let i = 0; i < count; i++) keys[i] = column[members[i]];
  const half = count > TILE ? ((count + TILE - 1) / TILE / 2) * TILE : count >> 1;
  selectRank<f64>(keys, members, count, half);
  split(columns, rows, dims, members, half, keys);
  split(columns, rows, dims, members.from(half), count - half, keys);
}

function fillTile(tiles: Tiles, columns: Column<f64>, tile: i32): void {
  const dims = tiles.dims;
  for (let dim = 0; dim < dims; dim++) {
    let low = f32.POSITIVE_INFINITY, high = f32.NEGATIVE_INFINITY;
    for (let slot = tile * TILE; slot < (tile + 1) * TILE; slot++) {
      let value = f32.POSITIVE_INFINITY;
      if (slot < tiles.points) {
        value = f32(columns[dim * tiles.points + tiles.row[slot]]);
        low = min(low, value);
        high = max(high, value);
      }
      tiles.point(slot)[dim * TILE] = value;
    }
    const box = tiles.boxes.from(((tile / GROUP) * dims + dim) * 2 * GROUP + (tile % GROUP));
    box[0] = low;
    box[GROUP] = high;
  }
}

/** Arranges `dims` columns of `rows` values. */
export function buildTiles(columns: Column<f64>, rows: i32, dims: i32): Tiles {
  const tiles = changetype<Tiles>(take(1, offsetof<Tiles>()));
  tiles.points = rows;
  tiles.dims = dims;
  tiles.count = (rows + TILE - 1) / TILE;
  const padded = (tiles.count + GROUP - 1) & -GROUP;
  tiles.row = Column.take<i32>(rows);
  tiles.coordinates = Column.take<f32>(padded * TILE * dims);
  tiles.boxes = Column.take<f32>(padded * 2 * dims);
  for (let row = 0; row < rows; row++) tiles.row[row] = row;
  split(columns, rows, dims, tiles.row, rows, Column.take<f64>(rows));
  for (let tile = 0; tile < padded; tile++) fillTile(tiles, columns, tile);
  return tiles;
}

@inline function addSquare(sum: v128, values: Column<f32>, index: i32, from: v128): v128 {
  const step = f32x4.sub(values.lanes(index), from);
  return f32x4.add(sum, f32x4.mul(step, step));
}

/** Writes the squared distances from `point` to the TILE points of a tile. */
@inline export function measureTile(tiles: Tiles, point: Column<f32>, tile: i32, out: Column<f32>): void {
  const dims = tiles.dims;
  let values = tiles.coordinates.from(tile * TILE * dims);
  let a = f32x4.splat(0);
  let b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let dim = 0; dim < dims; dim++, values = values.from(TILE)) {
    const from = v128.load32_splat(point.address(dim * TILE));
    a = addSquare(a, values, 0, from);
    b = addSquare(b, values, 4, from);
    c = addSquare(c, values, 8, from);
    d = addSquare(d, values, 12, from);
    e = addSquare(e, values, 16, from);
    f = addSquare(f, values, 20, from);
    g = addSquare(g, values, 24, from);
    h = addSquare(h, values, 28, from);
  }
  out.setLanes(0, a);
  out.setLanes(4, b);
  out.setLanes(8, c);
  out.setLanes(12, d);
  out.setLanes(16, e);
  out.setLanes(20, f);
  out.setLanes(24, g);
  out.setLanes(28, h);
}

/** Writes one row of the squared distance matrix, by slot. `out` needs room for whole tiles. */
export function measureAll(tiles: Tiles, slot: i32, out: Column<f32>): void {
  const point = tiles.point(slot);
  for (let tile = 0; tile < tiles.count; tile++) measureTile(tiles, point, tile, out.from(tile * TILE));
}

@inline function addGap(sum: v128, boxes: Column<f32>, index: i32, from: v128): v128 {
  const step = f32x4.sub(f32x4.pmin(boxes.lanes(index + GROUP), f32x4.pmax(boxes.lanes(index), from)), from);
  return f32x4.add(sum, f32x4.mul(step, step));
}

/** Writes the squared distances from `point` to the tiles' boxes, in whole groups. No point in a box measures less. */
export function measureBoxes(tiles: Tiles, point: Column<f32>, out: Column<f32>): void {
  let boxes = tiles.boxes;
  for (let tile = 0, dims = tiles.dims; tile < tiles.count; tile += GROUP) {
    let a = f32x4.splat(0);
    let b = a, c = a, d = a;
    for (let dim = 0; dim < dims; dim++, boxes = boxes.from(2 * GROUP)) {
      const from = v128.load32_splat(point.address(dim * TILE));
      a = addGap(a, boxes, 0, from);
      b = addGap(b, boxes, 4, from);
      c = addGap(c, boxes, 8, from);
      d = addGap(d, boxes, 12, from);
    }
    out.setLanes(tile, a);
    out.setLanes(tile + 4, b);
    out.setLanes(tile + 8, c);
    out.setLanes(tile + 12, d);
  }
}
