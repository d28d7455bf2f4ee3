import type { Pass } from "../../wasm-core/src/simulation/scene.ts";
import type { PlanSegment } from "./recipe.ts";

/** PRESTO writes a DM with two decimals. */
export const FINEST_STEP = 0.01;
export const BOXCARS = [1, 2, 3, 4, 6, 9, 14, 20, 30, 45, 70, 100, 150, 220, 300];

const ROUND_STEPS = [1, 1.5, 2, 3, 4, 5, 7, 10];
const COARSEST_DOWNSAMPLE = 64;
// Bounds the rows that a pass holds in memory.
const PASS_SWEEP_SAMPLES = 20_000;

export interface PlanWishes {
  lowDm: number;
  highDm: number;
  /** The DM whose sweep across the band is one sample. */
  sampleDm: number;
  stepSamples: number;
  /** Where the sample time first grows. It grows again each time that the DM has grown by `growth`. */
  firstBoundaryDm: number;
  growth: number;
}

const toHundredths = (dm: number) => Math.round(dm * 100) / 100;

function roundStep(step: number): number {
  const decade = 10 ** Math.floor(Math.log10(step));
  const off = (round: number) => Math.abs(Math.log((round * decade) / step));
  const nearest = ROUND_STEPS.reduce((best, round) => (off(round) < off(best) ? round : best));
  return Math.max(FINEST_STEP, toHundredths(nearest * decade));
}

/** A plan in the manner of PRESTO's DDplan: the sample time and the step grow as the channels smear a pulse. */
export function makePlan({ lowDm, highDm, sampleDm, stepSamples, firstBoundaryDm, growth }: PlanWishes): PlanSegment[] {
  const plan: PlanSegment[] = [];
  for (let dm = toHundredths(lowDm), downsample = 1; plan.length === 0 || dm <= highDm; downsample *= growth) {
    const boundaryDm =
      downsample * growth > COARSEST_DOWNSAMPLE ? Number.POSITIVE_INFINITY : firstBoundaryDm * downsample;
    if (boundaryDm <= dm) continue;
    const step = roundStep(stepSamples * sampleDm * downsample);
    const trials = Math.max(
      1,
      Math.min(Math.ceil((boundaryDm - dm) / step), Math.floor((highDm - dm) / step + 1e-6) + 1),
    );
    plan.push({ lowDm: dm, step, trials, downsample });
    dm = toHundredths(dm + trials * step);
  }
  return plan;
}

export function lastDm({ lowDm, step, trials }: PlanSegment): number {
  return toHundredths(lowDm + step * (trials - 1));
}

/** The segment that searches `dm`, or else the nearest. */
export function segmentAt(plan: PlanSegment[], dm: number): PlanSegment {
  return plan.findLast(({ lowDm }) => lowDm <= dm) ?? plan[0]!;
}

export interface Sampling {
  sampleS: number;
  sweepSPerDm: number;
  maxDownfact: number;
  maxWidthMs: number;
}

export function boxcarsOf({ downsample }: PlanSegment, { sampleS, maxDownfact, maxWidthMs }: Sampling): number[] {
  const widest = Math.max(1, Math.min(maxDownfact, maxWidthMs / 1000 / (sampleS * downsample)));
  return BOXCARS.filter((width) => width <= widest);
}

export function cutPasses(plan: PlanSegment[], sampling: Sampling): Pass[] {
  return plan.flatMap((segment) => {
    const sampleS = sampling.sampleS * segment.downsample;
    const dms = Float64Array.from({ length: segment.trials }, (_, i) => toHundredths(segment.lowDm + i * segment.step));
    const size = Math.ceil((PASS_SWEEP_SAMPLES * sampleS) / (segment.step * sampling.sweepSPerDm));
    return Array.from({ length: Math.ceil(dms.length / size) }, (_, i) => ({
      dms: dms.subarray(i * size, (i + 1) * size),
      sampleS,
      boxcars: boxcarsOf(segment, sampling),
    }));
  });
}
