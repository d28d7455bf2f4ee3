import type { Ranking } from "../../../services/clustering/cluster.ts";

/** What a row's windows have said so far. */
export interface Tally {
  windows: number;
  scoreSum: number;
  acceptances: number;
  outlier: boolean;
}

/** A folded candidate in the stream. */
export interface Row extends Tally {
  /** Its message, and its place in that. */
  sequence: number;
  index: number;
  id: string;
  values: number[];
  /** When this process read it. */
  readMs: number;
  isRanked: boolean;
}

export interface WindowShape {
  unit: number;
  window: number;
  flushS: number;
}

/** Rows to cluster, if any, and the rows that are final after that. */
export interface Step {
  clustered: Row[];
  final: Row[];
}

/**
 * The next step for the rows at hand, which start with those ranked before. A window moves on by a unit, and a row is
 * final once it has left the last. A flush fills its window up with earlier rows: a few candidates alone among the
 * known pulsars would all look like them.
 */
export function nextStep(rows: Row[], { unit, window, flushS }: WindowShape, nowMs: number): Step | undefined {
  const waiting = rows.find(({ isRanked }) => !isRanked);
  if (!waiting) return undefined;
  const seen = rows.findLastIndex(({ isRanked, windows }) => isRanked || windows > 0) + 1;
  const size = unit * window;
  const end = Math.max(seen + unit, size);
  const unranked = (stop: number) => rows.slice(0, stop).filter(({ isRanked }) => !isRanked);
  if (end <= rows.length) return { clustered: rows.slice(end - size, end), final: unranked(end - size + unit) };
  if (nowMs - waiting.readMs < flushS * 1000) return undefined;
  return { clustered: seen < rows.length ? rows.slice(-size) : [], final: unranked(rows.length) };
}

export function addWindow(clustered: Row[], { score, accepted, outlier }: Ranking): void {
  for (const [place, row] of clustered.entries()) {
    row.windows++;
    row.scoreSum += score[place]!;
    row.acceptances += Number(accepted[place]);
    row.outlier ||= outlier[place]!;
  }
}

export function verdictsOf(rows: Row[]) {
  return {
    id: rows.map(({ id }) => id),
    score: Float64Array.from(rows, ({ scoreSum, windows }) => scoreSum / windows),
    accepted: rows.map(({ acceptances, windows }) => 2 * acceptances >= windows),
    outlier: rows.map(({ outlier }) => outlier),
    windows: Uint32Array.from(rows, ({ windows }) => windows),
  };
}
