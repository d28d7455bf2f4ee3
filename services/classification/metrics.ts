const CURVE_STEP = 0.002;

export interface Rates {
  precision: number;
  recall: number;
  f1: number;
}

/** Each is 0 where it would divide by zero. */
export function rates(found: number, missed: number, falseAlarms: number): Rates {
  return {
    precision: found / (found + falseAlarms) || 0,
    recall: found / (found + missed) || 0,
    f1: (2 * found) / (2 * found + missed + falseAlarms) || 0,
  };
}

export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** The precision at each recall, thinned for drawing, and its mean over the positives. Equal scores count as one step. */
export function precisionRecall(score: Float32Array, isPositive: (row: number) => boolean) {
  const positives = score.filter((_, row) => isPositive(row)).sort();
  const negatives = score.filter((_, row) => !isPositive(row)).sort();
  const [recalls, precisions] = [[] as number[], [] as number[]];
  let averagePrecision = 0;
  for (let below = positives.length, negativesBelow = negatives.length; below > 0; ) {
    const [lowest, before] = [positives[below - 1]!, below];
    while (below > 0 && positives[below - 1] === lowest) below--;
    while (negativesBelow > 0 && negatives[negativesBelow - 1]! >= lowest) negativesBelow--;
    const { precision, recall } = rates(positives.length - below, below, negatives.length - negativesBelow);
    averagePrecision += (precision * (before - below)) / positives.length;
    if (below > 0 && recall - recalls.at(-1)! < CURVE_STEP) continue;
    recalls.push(recall);
    precisions.push(precision);
  }
  return { averagePrecision, curveRecall: Float32Array.from(recalls), curvePrecision: Float32Array.from(precisions) };
}
