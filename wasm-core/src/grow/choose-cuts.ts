import { columnOf, rowsByClass, type TrainingSet } from "../matrix.ts";

const SAMPLES_IN_BIN = 16;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

// As many rows of each class as of any other, so that a rare class gets its share of the bins.
function sampleRows({ labels, classes }: TrainingSet, bins: number): Uint32Array {
  const each = Math.ceil((bins * SAMPLES_IN_BIN) / classes);
  if (labels.length <= bins) return labels.map((_, row) => row);
  return Uint32Array.from(
    rowsByClass(labels, classes).flatMap((rows) => {
      const step = Math.max(1, rows.length / each);
      // Evenly spread, but off any period that the table's order may have.
      const pick = (i: number) => rows[Math.floor((i + (step > 1 ? (i * GOLDEN) % 1 : 0)) * step)]!;
      return Array.from({ length: Math.min(each, rows.length) }, (_, i) => pick(i));
    }),
  );
}

function cutsOf(sorted: Float32Array, bins: number): number[] {
  let distinct = 1;
  for (let i = 1; i < sorted.length; i++) if (sorted[i]! > sorted[i - 1]!) distinct++;
  const cuts: number[] = [];
  let last = 0;
  for (let i = 1; i < sorted.length && cuts.length < bins - 1; i++) {
    const below = sorted[i - 1]!;
    const above = sorted[i]!;
    if (below === above) continue;
    const binsLeft = bins - cuts.length;
    // A value that would fill a bin alone, such as a mark for "none", gets its own.
    const size = (sorted.length - last) / binsLeft;
    if (distinct-- > binsLeft && i - last < size && sorted[i + Math.floor(size)] !== above) continue;
    const middle = Math.fround((below + above) / 2);
    cuts.push(middle < above ? middle : below);
    last = i;
  }
  return cuts;
}

/** For each feature, the ascending thresholds that part its values into at most `bins` bins. */
export function chooseCuts(set: TrainingSet, bins: number): number[][] {
  const rows = sampleRows(set, bins);
  const sample = new Float32Array(rows.length);
  return Array.from({ length: set.matrix.columns }, (_, feature) => {
    const values = columnOf(set.matrix, feature);
    for (let i = 0; i < rows.length; i++) sample[i] = values[rows[i]!]!;
    return cutsOf(sample.sort(), bins);
  });
}
