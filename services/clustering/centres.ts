import type { DecisionGraph } from "../../wasm-core/src/clustering/decision-graph.ts";
import type { Settings } from "./settings.ts";

/** Of values in falling order, which begin a level: a run of occupied bins, ended by an empty one. */
function levelStarts(falling: number[], width: number): boolean[] {
  const bins = falling.map((value) => Math.floor((value - falling.at(-1)!) / width));
  return bins.map((bin, i) => i === 0 || bins[i - 1]! - bin > 1);
}

/** The rho and delta cuts: the rows that k-means starts from, by falling rho. */
export function chooseCentres(
  { rho, delta }: DecisionGraph,
  { rhoMin, deltaMin, theta, gamma }: Settings,
): Uint32Array {
  const first = rho.indexOf(1);
  const peaks = [first];
  for (let row = 0; row < rho.length; row++) {
    if (delta[row]! > deltaMin && rho[row]! > rhoMin && row !== first) peaks.push(row);
  }
  peaks.sort((a, b) => rho[b]! - rho[a]! || a - b);

  const starts = levelStarts(
    peaks.map((row) => rho[row]!),
    theta,
  );
  const topCount = starts.includes(true, 1) ? starts.indexOf(true, 1) : peaks.length;
  const topDeltas = peaks.slice(0, topCount).map((row) => delta[row]!);
  const topIsOneLevel = !levelStarts(
    topDeltas.sort((a, b) => b - a),
    gamma,
  ).includes(true, 1);
  return Uint32Array.from(peaks.filter((_, i) => starts[i] || (topIsOneLevel && i < topCount)));
}
