import type { Scaling } from "../../../wasm-core/src/learners/scaling.ts";
import { type Parameters, storedArray } from "../learner.ts";

export function storedScaling(parameters: Parameters, features: number): Scaling {
  return {
    centres: storedArray(parameters, "centres", Float64Array, features),
    factors: storedArray(parameters, "factors", Float64Array, features),
  };
}

/** A weighted sum of scaled features, in the features' own units: `0.5 + 2 * snr - 0.1 * dm`. */
export function showScaledSum(weights: Float32Array, bias: number, scaling: Scaling, names: readonly string[]): string {
  const slopes = Array.from(scaling.factors, (factor, i) => factor * (weights[i] ?? 0));
  const constant = slopes.reduce((sum, slope, i) => sum - slope * scaling.centres[i]!, bias);
  return showSum(slopes, constant, names);
}

export function showSum(slopes: ArrayLike<number>, constant: number, names: readonly string[]): string {
  const short = (value: number) => Number(value.toPrecision(5));
  const terms = Array.from(slopes, (slope, i) =>
    slope === 0 ? "" : ` ${slope < 0 ? "-" : "+"} ${short(Math.abs(slope))} * ${names[i]}`,
  );
  return short(constant) + terms.join("");
}
