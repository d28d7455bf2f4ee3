import { checkpoint } from "../arena";
import { Column } from "../column";
import { TILE, Tiles, measureAll } from "./tiles";

function squaredNorm(tiles: Tiles, slot: i32): f32 {
  const point = tiles.point(slot);
  let sum: f32 = 0;
  for (let dim = 0; dim < tiles.dims; dim++) sum += point[dim * TILE] * point[dim * TILE];
  return sum;
}

function farthest(tiles: Tiles, slot: i32, squares: Column<f32>): f32 {
  checkpoint();
  measureAll(tiles, slot, squares);
  squares.setLanes(tiles.points, f32x4.splat(0));
  let most = f32x4.splat(0);
  for (let i = 0; i < tiles.points; i += 4) most = f32x4.pmax(most, squares.lanes(i));
  most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
  return max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1));
}

/** The largest distance between two centred points. `squares` is room for `measureAll`. */
export function diameter(tiles: Tiles, squares: Column<f32>): f64 {
  const norms = Column.take<f32>(tiles.points);
  let outermost = 0;
  for (let slot = 0; slot < tiles.points; slot++) {
    norms[slot] = squaredNorm(tiles, slot);
    if (norms[slot] > norms[outermost]) outermost = slot;
  }
  let most = farthest(tiles, outermost, squares);
  // One end of a longer pair would lie more than half that far from the origin.
  for (let slot = 0; slot < tiles.points; slot++) {
    if (4.001 * norms[slot] > most) most = max(most, farthest(tiles, slot, squares));
  }
  return sqrt(f64(most));
}
