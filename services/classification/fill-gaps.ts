import type { TrainingSet } from "../../wasm-core/src/matrix.ts";
import type { Examples } from "./examples.ts";
import { toMatrix } from "./model.ts";

const MEDIAN_SAMPLE = 1001;

function sampledMedian(values: Float64Array): number {
  const spread = (step: number) => {
    const found: number[] = [];
    for (let at = 0; at < values.length; at += step) found.push(values[Math.floor(at)]!);
    return Float32Array.from(found).filter(Number.isFinite);
  };
  let sample = spread(Math.max(1, values.length / MEDIAN_SAMPLE));
  if (sample.length < MEDIAN_SAMPLE / 10) sample = spread(1);
  return sample.sort()[sample.length >> 1] ?? 0;
}

/** Examples as learners take them, and what stands in for each feature's missing values. */
export function fillGaps({ features, labels, classes }: Examples): { set: TrainingSet; fill: number[] } {
  const columns = features.columns.map((column) => column.numbers);
  const fill = columns.map(sampledMedian);
  return { set: { matrix: toMatrix(columns, fill), labels, classes: classes.length }, fill };
}
