import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import type { Axes } from "../../wasm-core/src/clustering/axes.ts";
import { distanceMatrix, kernelMatrix } from "../../wasm-core/src/clustering/matrices.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Plain } from "../domain/plain.ts";
import type { Settings } from "./settings.ts";

export type MatrixChoice = Plain<pb.MatrixChoice>;

/** The distance or kernel matrix that the caller asked for. `white` is empty where all rows are alike. */
export function blockMatrix(
  core: Core,
  axes: Axes,
  white: Axes,
  { kind, rows }: MatrixChoice,
  settings: Settings,
): Float64Array {
  if (kind === "") return new Float64Array(0);
  if (kind !== "distance" && kind !== "kernel") throw invalid("matrix.kind: give distance or kernel");
  const blockRows = axes[0]!.length;
  const count = rows.length || blockRows;
  if (count > LIMITS.matrixRows) {
    throw invalid(`matrix.rows: ${count} rows are over the limit of ${LIMITS.matrixRows}. List those that you need.`);
  }
  if (rows.some((row) => row >= blockRows)) throw invalid(`matrix.rows: the block's rows are 0 to ${blockRows - 1}`);
  const chosen = rows.length > 0 ? rows : Uint32Array.from(axes[0]!.keys());
  if (kind === "kernel") return kernelMatrix(core, axes, chosen, settings);
  return white.length > 0 ? distanceMatrix(core, white, chosen) : new Float64Array(count ** 2);
}
