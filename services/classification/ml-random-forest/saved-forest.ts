import { LARGEST } from "../model.ts";

/** A node as the library saves it. A row goes left if its value is below `splitValue`. */
export interface SavedNode {
  distribution?: number[][];
  splitColumn?: number;
  splitValue?: number;
  left?: SavedNode;
  right?: SavedNode;
}

export interface SavedForest {
  name?: string;
  baseModel?: { indexes?: number[][]; estimators?: { root?: SavedNode }[] } & Record<string, unknown>;
}

/** The 32-bit float next to `value`: our trees test <=, and the library's <. */
export function nextFloat(value: number, direction: 1 | -1): number {
  const float = Float32Array.of(value);
  if (float[0] === 0) return direction * 2 ** -149;
  new Int32Array(float.buffer)[0]! += value > 0 ? direction : -direction;
  return Math.max(-LARGEST, Math.min(LARGEST, float[0]!));
}
