import { tameColumn } from "../../wasm-core/src/clustering/tame-column.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { principalAxes } from "./principal-axes.ts";

// The columns' total variance, however many they are: it pairs with the default sigma.
const TOTAL_VARIANCE = 8;
const AXES = 2;

/**
 * The ranked method's plane: tails tamed, and each column weighted by how well it tells the first `knownRows` rows
 * from the rest.
 */
export function rankedSpace(core: Core, columns: Iterable<Float64Array>, knownRows: number): Float64Array[] {
  const varying = Array.from(columns, (column) => tameColumn(core, column, knownRows) ?? []).flat();
  if (varying.length === 0) return [];
  const norm = Math.hypot(...varying.map(({ fisher }) => fisher));
  const weights = varying.map(
    ({ fisher }) => Math.sqrt(TOTAL_VARIANCE) * (norm === 0 ? varying.length ** -0.5 : fisher / norm),
  );
  return principalAxes(
    core,
    varying.map(({ tamed }) => tamed),
    { keep: AXES, weights },
  );
}
