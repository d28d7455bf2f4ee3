import { sample } from "../domain/pick.ts";
import type { Feature } from "./pair-features.ts";

const KNOWN_SAMPLE = 24;
const POOL_SAMPLE = 512;
const MOST_SUSPECTS = 4;
const MOST_SWAPS = 8;

/** Measures values as the pool's column is measured: in its spreads from its median, with the tails tamed. */
function rulerOf(pool: Float64Array): (value: number) => number {
  const sorted = pool.toSorted();
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))]!;
  const [median, spread] = [at(0.5), at(0.75) - at(0.25) || at(1) - at(0) || 1];
  return (value) => Math.asinh((value - median) / spread);
}

function addSquares(squares: Float64Array, known: Float64Array, pool: Float64Array, sign: number): void {
  for (let i = 0, at = 0; i < known.length; i++) {
    for (let j = 0; j < pool.length; j++, at++) squares[at]! += sign * (known[i]! - pool[j]!) * (known[i]! - pool[j]!);
  }
}

/** The sum, over the known pulsars, of the squared distance to the nearest candidate. */
function misfit(squares: Float64Array, poolRows: number): number {
  let sum = 0;
  for (let start = 0; start < squares.length; start += poolRows) {
    let least = squares[start]!;
    for (let at = start + 1; at < start + poolRows; at++) if (squares[at]! < least) least = squares[at]!;
    sum += least;
  }
  return sum;
}

/**
 * Looks for the order of the known pulsars' columns that puts them nearest to candidates, by swaps that involve the
 * `suspects`. Returns, for each of the pool's columns, the known column that fits it, and how much better all fit.
 */
export function findBetterOrder(features: Feature[], suspects: number[]): { order: number[]; gain: number } {
  const known = features.map((feature) => sample(feature.known, KNOWN_SAMPLE));
  const samples = features.map((feature) => sample(feature.pool, POOL_SAMPLE));
  const rulers = samples.map(rulerOf);
  const pool = samples.map((values, column) => values.map(rulers[column]!));
  const place = (squares: Float64Array, from: number, to: number, sign: number) =>
    addSquares(squares, known[from]!.map(rulers[to]!), pool[to]!, sign);

  function fitOf(order: number[]) {
    const squares = new Float64Array(known[0]!.length * pool[0]!.length);
    for (const [to, from] of order.entries()) place(squares, from, to, 1);
    return { order, squares, misfit: misfit(squares, pool[0]!.length) };
  }

  const columns = [...features.keys()];
  const given = fitOf(columns);
  // No single swap leads towards these: all reversed, shifted by one either way, or the halves exchanged.
  const shifted = [1, columns.length - 1, columns.length >> 1].map((by) =>
    columns.map((i) => (i + by) % columns.length),
  );
  let fit = [columns.toReversed(), ...shifted].map(fitOf).reduce((a, b) => (b.misfit < a.misfit ? b : a), given);

  function swap({ order, squares: before }: typeof fit, a: number, b: number): typeof fit {
    const squares = before.slice();
    place(squares, order[a]!, a, -1);
    place(squares, order[b]!, b, -1);
    place(squares, order[a]!, b, 1);
    place(squares, order[b]!, a, 1);
    return { order: order.with(a, order[b]!).with(b, order[a]!), squares, misfit: misfit(squares, pool[0]!.length) };
  }

  const movable = new Set(suspects.slice(0, MOST_SUSPECTS));
  for (let round = 0; round < MOST_SWAPS; round++) {
    const start = fit;
    for (const a of movable) {
      for (const b of features.keys()) {
        const tried = a === b ? fit : swap(start, a, b);
        if (tried.misfit < fit.misfit) fit = tried;
      }
    }
    if (fit === start) break;
    for (const [to, from] of fit.order.entries()) if (from !== to) movable.add(to);
  }
  return { order: fit.order, gain: given.misfit / fit.misfit };
}
