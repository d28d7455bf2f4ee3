import type { Feature } from "../../services/clustering/pair-features.ts";
import { mean, variance } from "../../services/domain/moments.ts";
import { sample } from "../../services/domain/pick.ts";
import { COLOURS, type Plot } from "./figure.ts";

const MOST_POINTS = 3000;

function separation(feature: Feature): number {
  const [known, pool] = [feature.known.filter(Number.isFinite), feature.pool.filter(Number.isFinite)];
  return Math.abs(mean(known) - mean(pool)) / Math.sqrt(variance(known) + variance(pool)) || 0;
}

/** Known pulsars and candidates by the four features that part them best. Each axis is labelled as its column. */
export function featurePlots(features: readonly Feature[]): Plot[] {
  const best = features
    .map(({ name, known, pool }) => ({ name, known: sample(known, MOST_POINTS), pool: sample(pool, MOST_POINTS) }))
    .sort((a, b) => separation(b) - separation(a));
  return [best.slice(0, 2), best.slice(2, 4)].flatMap(([x, y]) => {
    if (!x || !y) return [];
    const style = { kind: "points", sizePx: 3, opacity: 0.6 } as const;
    const marks = [
      { ...style, name: "candidates", x: x.pool, y: y.pool, colour: COLOURS.grey },
      { ...style, name: "known pulsars", x: x.known, y: y.known, colour: COLOURS.blue },
    ];
    return { x: { label: x.name }, y: { label: y.name }, marks };
  });
}
