import type { Axes } from "../../wasm-core/src/clustering/axes.ts";
import { tameTails } from "../../wasm-core/src/clustering/tame-tails.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { mean, variance } from "../domain/moments.ts";
import { principalAxes } from "./principal-axes.ts";

// The columns' total variance, however many they are: it pairs with the default sigma.
const TOTAL_VARIANCE = 8;
const AXES = 2;

function weigh(column: Float64Array, knownRows: number) {
  const [known, pool] = [column.subarray(0, knownRows), column.subarray(knownRows)];
  const spread = variance(column);
  const fisher = (mean(known) - mean(pool)) ** 2 / (variance(known) + variance(pool) + 1e-9 * spread);
  return { column, sd: Math.sqrt(spread), fisher };
}

function scale(column: Float64Array, factor: number): Float64Array {
  for (let row = 0; row < column.length; row++) column[row]! *= factor;
  return column;
}

/**
 * The ranked method's plane: tails tamed, and each column weighted by how well it tells the first `knownRows` rows
 * from the rest.
 */
export function rankedSpace(core: Core, columns: Axes, knownRows: number): Float64Array[] {
  const tamed = columns.flatMap((column) => {
    const sd = Math.sqrt(variance(column));
    return sd === 0 ? [] : [weigh(tameTails(core, column, sd), knownRows)];
  });
  if (tamed.length === 0) return [];
  const norm = Math.hypot(...tamed.map(({ fisher }) => fisher));
  const weighted = tamed.map(({ column, sd, fisher }) => {
    const weight = norm === 0 ? 1 / Math.sqrt(tamed.length) : fisher / norm;
    return scale(column, (weight * Math.sqrt(TOTAL_VARIANCE)) / sd);
  });
  return principalAxes(core, weighted, { keep: AXES });
}
