import { EigenvalueDecomposition } from "ml-matrix";
import type { Axes } from "../../wasm-core/src/clustering/axes.ts";
import { covariance, rotate } from "../../wasm-core/src/clustering/principal-axes.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import { mean } from "../domain/moments.ts";

// Below this share of the largest variance, an axis is rounding error: its columns are constant or collinear.
const LEAST_VARIANCE = 1e-12;
// The decomposition gives NaN where products of its entries underflow.
const NEGLIGIBLE = 1e-30;

export interface AxesChoice {
  /** Scales each axis to a variance of 1, so that Euclidean distance is Mahalanobis distance. */
  whiten?: boolean;
  /** The most axes to return. */
  keep?: number;
  /** Multiply the columns first. */
  weights?: number[];
}

/** Centred principal coordinates, widest first. There are none if all rows are alike. */
export function principalAxes(core: Core, columns: Axes, choice: AxesChoice = {}): Float64Array[] {
  const { whiten = false, keep, weights = columns.map(() => 1) } = choice;
  const means = columns.map(mean);
  const matrix = covariance(core, columns, means).map((row, a) =>
    row.map((value, b) => value * (weights[a]! * weights[b]!)),
  );
  const largest = Math.max(...matrix.map((row, dim) => row[dim]!));
  if (!Number.isFinite(largest)) throw invalid("the features are not finite, or too large to square");
  if (largest === 0) return [];
  const { realEigenvalues: variances, eigenvectorMatrix } = new EigenvalueDecomposition(
    matrix.map((row) => row.map((value) => (Math.abs(value / largest) < NEGLIGIBLE ? 0 : value / largest))),
    { assumeSymmetric: true },
  );
  const directions = [...variances.keys()]
    .filter((axis) => variances[axis]! > LEAST_VARIANCE * Math.max(...variances))
    .sort((a, b) => variances[b]! - variances[a]!)
    .slice(0, keep)
    .map((axis) => {
      const length = whiten ? Math.sqrt(variances[axis]!) * Math.sqrt(largest) : 1;
      return eigenvectorMatrix.getColumn(axis).map((part, dim) => (part * weights[dim]!) / length);
    });
  return rotate(core, columns, means, directions);
}
