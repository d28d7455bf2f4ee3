// Pulsars are meant to differ from the pool, and a pool may hold none. So no test here asks that the two be
// distributed alike: only that the known pulsars be where candidates could be.
import { invalid } from "../domain/error.ts";
import { extent } from "../domain/moments.ts";
import { sample } from "../domain/pick.ts";
import { findBetterOrder } from "./better-order.ts";
import { findImpossibleMoments } from "./impossible-moments.ts";
import type { Feature } from "./pair-features.ts";

const SAMPLE = 256;
const LEAST_POOL = 50;
/** With fewer rows, a pool does not show its range, nor known pulsars their order. */
const TELLING = { pool: 500, known: 10 };
/** A factor between sizes that no brightness explains, and the same for a pool that is not telling. */
const OFF_SCALE = { telling: 10, small: 100 };
/** A column may be another when this share of the known pulsars lie outside the pool's range. */
const SUSPECT_SHARE = 0.1;
/** How much better another order must fit. Bright pulsars against pure noise reach about 5 by chance. */
const GAIN = { doubtful: 2, plain: 8 };

const show = (range: number[]) => range.map((value) => Number(value.toPrecision(3))).join(" to ");

function refuse(cause: string): never {
  throw invalid(
    `the two tables seem to be on different scales or in different orders: ${cause}. If they are right as they are, say so with --trust-columns (trust_columns in the API).`,
  );
}

/** Refuses a feature that is on another scale, and returns the share of known pulsars outside the pool's range. */
function checkScale({ name, known, pool }: Feature): number {
  const [[low, high], [least, most]] = [extent(pool), extent(known)];
  if (low === high) return 0;
  const some = sample(known, SAMPLE);
  const factor = pool.length < TELLING.pool ? OFF_SCALE.small : OFF_SCALE.telling;
  const typical = some.map(Math.abs).sort()[some.length >> 1]!;
  const isLarger = typical > factor * Math.max(-low, high) && (least > high || most < low);
  const isSmaller = known.length > 2 && factor * Math.max(-least, most) < Math.max(low, -high);
  if (isLarger || isSmaller) {
    refuse(
      `${name} runs from ${show([least, most])} among the known pulsars, but from ${show([low, high])} in the pool`,
    );
  }
  return some.filter((value) => value < low || value > high).length / some.length;
}

/** Refuses tables that are plainly on different scales or in different orders, and returns notes on doubtful ones. */
export function checkAlike(features: Feature[]): string[] {
  const strays = features.map(checkScale);
  const impossible = findImpossibleMoments(features);
  if (impossible) refuse(impossible);
  const suspects = [...strays.keys()].filter((i) => strays[i]! >= SUSPECT_SHARE);
  const { known, pool } = features[0]!;
  if (pool.length < LEAST_POOL) {
    return [
      `PHCAL learns from the pool what is no pulsar, and ${pool.length} candidates are too few: expect a poor order.`,
    ];
  }
  if (suspects.length === 0) return [];

  if (pool.length >= TELLING.pool && known.length >= TELLING.known) {
    suspects.sort((a, b) => strays[b]! - strays[a]!);
    const { order, gain } = findBetterOrder(features, suspects);
    const moves = order.flatMap((from, to) => (from === to ? [] : `${features[from]!.name} as ${features[to]!.name}`));
    const fit = `the known pulsars fit the pool better with their ${moves.join(", ")}`;
    if (gain >= GAIN.plain) refuse(fit);
    if (gain >= GAIN.doubtful) return [`Check the order of the columns, unless the pool holds no pulsars: ${fit}.`];
  }
  const apart = features.filter((_, i) => strays[i]! > 0.5).map(({ name }) => name);
  if (apart.length === 0) return [];
  return [
    `Most known pulsars lie outside the pool's range of ${apart.join(", ")}. Either the pool holds none like them, or the tables are on different scales or in different orders.`,
  ];
}
