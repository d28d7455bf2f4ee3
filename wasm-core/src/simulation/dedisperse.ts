import type { Heap } from "../heap.ts";
import { type Kernels, ROW_SLACK, SAMPLE_BYTES } from "./kernels.ts";
import { rowSamples, type Window } from "./scene.ts";

// A partial sum serves further trials until its own sweep is wrong by this many samples.
const TOLERANCE_SAMPLES = 0.6;

interface Node {
  row: number;
  /** The delay that its row is aligned to. */
  delaySPerDm: number;
  sweepSPerDm: number;
  children: Node[];
  goodToDm: number;
}

/** Dedisperses a window at rising DMs, and returns the address of the series. The caller may overwrite it. */
export type Dedisperse = (dm: number) => number;

/** Sums sub-bands four at a time. A sum of few of them changes only every so many trials, and is kept till then. */
export function createDedisperser(
  kernels: Kernels,
  heap: Heap,
  rows: number[],
  delays: Float64Array,
  capacity: number,
): (window: Window) => Dedisperse {
  const nodes: Node[] = [];
  function build(first: number, size: number): Node {
    const quarter = size / 4;
    const node: Node = {
      row: size === 1 ? rows[first]! : heap.take(Float32Array, capacity + ROW_SLACK),
      delaySPerDm: size === rows.length ? 0 : delays[first]!,
      sweepSPerDm: delays[first + size - 1]! - delays[first]!,
      children: size === 1 ? [] : [0, 1, 2, 3].map((k) => build(first + k * quarter, quarter)),
      goodToDm: Number.POSITIVE_INFINITY,
    };
    if (size > 1) nodes.push(node);
    return node;
  }
  const root = build(0, rows.length);

  return (window) => {
    const { dms, sampleS } = window.pass;
    for (const node of nodes) node.goodToDm = -1;

    function sum(node: Node, trialDm: number): void {
      const slackDm = node === root ? 0 : (TOLERANCE_SAMPLES * sampleS) / node.sweepSPerDm;
      // Aim at the middle of the trials that this sum will serve.
      const stepDm = (dms[1] ?? Number.POSITIVE_INFINITY) - dms[0]!;
      const servedDm = stepDm > 2 * slackDm ? 0 : Math.floor((2 * slackDm) / stepDm) * stepDm;
      const dm = Math.min(trialDm + servedDm / 2, dms.at(-1)!);
      const shifted = (k: number) => {
        const child = node.children[k]!;
        if (trialDm > child.goodToDm) sum(child, trialDm);
        return (
          child.row + SAMPLE_BYTES * Math.round(((child.delaySPerDm - node.delaySPerDm) * (dm - dms[0]!)) / sampleS)
        );
      };
      kernels.sumFourRows(
        node.row,
        shifted(0),
        shifted(1),
        shifted(2),
        shifted(3),
        rowSamples(window, node.delaySPerDm),
      );
      node.goodToDm = dm + slackDm;
    }

    return (dm) => {
      sum(root, dm);
      return root.row;
    };
  };
}
