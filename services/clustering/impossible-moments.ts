import { sample } from "../domain/pick.ts";
import type { Feature } from "./pair-features.ts";

const MOMENTS = 4;
const SAMPLE = 1024;
// Tables are rounded, some to a few digits.
const ROUNDING = 0.05;
const BROKEN_SHARE = 0.1;

/** How four columns keep to what holds for any curve's moments: sd >= 0 and excess kurtosis >= skewness^2 - 2. */
function asMoments([, sd, skewness, kurtosis]: Float64Array[]) {
  let broken = 0;
  let isTight = false;
  let isSkewed = false;
  for (let row = 0; row < sd!.length; row++) {
    const square = skewness![row]! * skewness![row]!;
    const slack = kurtosis![row]! - square + 2;
    if (sd![row]! < 0 || slack < -ROUNDING * (1 + square)) broken++;
    isTight ||= slack < 0.25 * square + 1;
    isSkewed ||= square > 4;
  }
  // Columns of something else would keep to the rule only by staying far from its edge, or near zero.
  return { brokenShare: broken / sd!.length, areMoments: broken === 0 && isTight && isSkewed };
}

/** Where one table holds Lyon's features, says in which the other cannot. */
export function findImpossibleMoments(features: Feature[]): string | undefined {
  if (features.length !== MOMENTS && features.length !== 2 * MOMENTS) return undefined;
  const curves = [features.slice(0, MOMENTS), features.slice(MOMENTS)].filter(({ length }) => length > 0);
  const [known, pool] = (["known", "pool"] as const).map((side) =>
    curves.map((curve) => asMoments(curve.map((feature) => sample(feature[side], SAMPLE)))),
  );
  for (const [right, wrong, where] of [
    [pool!, known!, "in the pool, but not among the known pulsars"],
    [known!, pool!, "among the known pulsars, but not in the pool"],
  ] as const) {
    const isLyon = right.some(({ areMoments }) => areMoments) && right.every(({ brokenShare }) => brokenShare === 0);
    const curve = curves[wrong.findIndex(({ brokenShare }) => brokenShare >= BROKEN_SHARE)];
    if (isLyon && curve) {
      return `${curve.map(({ name }) => name).join(", ")} can be a curve's mean, sd, skewness and kurtosis ${where}`;
    }
  }
  return undefined;
}
