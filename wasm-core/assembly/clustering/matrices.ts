// Both kernels write a square matrix over `count` chosen rows of a block, whose axes are given by column.
import { checkpoint } from "../arena";
import { Column } from "../column";
import { diameter } from "./diameter";
import { polynomialKernel } from "./polynomial-kernel";
import { TILE, buildTiles, measureAll } from "./tiles";

export function distanceMatrix(white: Column<f64>, rows: i32, dims: i32, chosen: Column<i32>, count: i32, out: Column<f64>): void {
  const tiles = buildTiles(white, rows, dims);
  const squares = Column.take<f32>(tiles.count * TILE);
  const largest = diameter(tiles, squares);
  const slotOf = Column.take<i32>(rows);
  for (let slot = 0; slot < rows; slot++) slotOf[tiles.row[slot]] = slot;
  for (let i = 0; i < count; i++) {
    checkpoint();
    measureAll(tiles, slotOf[chosen[i]], squares);
    for (let j = 0; j < count; j++) out[i * count + j] = sqrt(f64(squares[slotOf[chosen[j]]])) / largest;
  }
}

export function kernelMatrix(
  axes: Column<f64>, rows: i32, dims: i32, chosen: Column<i32>, count: i32, eta: f64, degree: i32, out: Column<f64>,
): void {
  chosen.setLanes(count, i32x4.splat(0));
  for (let i = 0; i < count; i++) {
    checkpoint();
    polynomialKernel(axes, rows, dims, chosen[i], chosen, count, eta, degree, out.from(i * count));
  }
}
