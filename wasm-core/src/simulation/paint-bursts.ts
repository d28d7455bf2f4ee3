import type { Kernels } from "./kernels.ts";
import { type Burst, rowSamples, rowStartS, type Scene, type Subbands, type Window } from "./scene.ts";

// Far from its DM, a burst would fall apart into a spike for each sub-band. Where a spike would reach this S/N, the
// burst is painted anew as the trial DM moves, with the smear that is left within each sub-band.
const VISIBLE_SPIKE_SNR = 0.8;
const REPAINT_CHANGE = 0.6;
// A longer tail is only a change of baseline, and would be slow to paint.
const LONGEST_TAIL_SAMPLES = 5000;

/** Rows to paint on, one for each sub-band. */
export interface Canvas {
  rows: number[];
  counts: number[];
  startsS: number[];
  sampleS: number;
}

/** Adds `scale` times a burst, as it looks in sub-bands that are each dedispersed at `subbandDm`. */
export function paint(
  kernels: Kernels,
  canvas: Canvas,
  subbands: Subbands,
  burst: Burst,
  subbandDm: number,
  scale: number,
): void {
  const { rows, counts, startsS, sampleS } = canvas;
  const driftS = burst.driftS / rows.length;
  const area = (scale * burst.fluence) / Math.sqrt(sampleS);
  for (let s = 0; s < rows.length; s++) {
    if (burst.spectrum[s] === 0) continue;
    const smearS = burst.narrowband ? 0 : Math.abs((burst.dm - subbandDm) * subbands.sweepSPerDm[s]! + driftS);
    const blurS2 = (Math.min(smearS, burst.boxS) ** 2 + (burst.dm * subbands.smearSPerDm[s]!) ** 2) / 12;
    kernels.addBurst(
      rows[s]!,
      counts[s]!,
      (burst.timeS + burst.dm * subbands.delaySPerDm[s]! + driftS * (s + 0.5) - startsS[s]!) / sampleS,
      Math.max(smearS, burst.boxS) / sampleS,
      Math.sqrt(burst.sigmaS ** 2 + blurS2) / sampleS,
      Math.min(LONGEST_TAIL_SAMPLES, (burst.scatterS * subbands.scattering[s]!) / sampleS),
      area * burst.spectrum[s]!,
    );
  }
}

/** The bursts that may reach into the times from `fromS` to `toS`, at a DM from `lowDm` to `highDm`. */
export function burstsWithin(
  { bursts, subbands }: Scene,
  fromS: number,
  toS: number,
  lowDm: number,
  highDm: number,
): Burst[] {
  const sweepSPerDm = subbands.delaySPerDm.at(-1)! + subbands.sweepSPerDm.at(-1)!;
  return bursts.filter(({ timeS, dm, driftS, boxS, sigmaS, scatterS }) => {
    const reachS =
      boxS +
      3 * sigmaS +
      Math.abs(driftS) +
      7 * scatterS * subbands.scattering.at(-1)! +
      dm * subbands.smearSPerDm.at(-1)!;
    return (
      timeS + reachS + Math.max(0, dm - lowDm) * sweepSPerDm > fromS &&
      timeS - reachS - Math.max(0, highDm - dm) * sweepSPerDm < toS
    );
  });
}

/** Paints a window's bursts on its rows. Returns the function to call before each trial, which keeps them true. */
export function paintBursts(kernels: Kernels, scene: Scene, window: Window, rows: number[]): (dm: number) => void {
  const { subbands } = scene;
  const { dms, sampleS } = window.pass;
  const delays = [...subbands.delaySPerDm];
  const canvas = {
    rows,
    sampleS,
    counts: delays.map((delay) => rowSamples(window, delay)),
    startsS: delays.map((delay) => rowStartS(window, delay)),
  };
  const bright: { burst: Burst; widthDm: number; paintedDm: number }[] = [];
  const fromS = window.start * sampleS;
  for (const burst of burstsWithin(scene, fromS, fromS + window.count * sampleS, dms[0]!, dms.at(-1)!)) {
    kernels.checkpoint();
    const widthS = Math.hypot(burst.boxS, 2.5 * burst.sigmaS, sampleS);
    const spikeSnr = (Math.abs(burst.fluence) * Math.max(...burst.spectrum)) / Math.sqrt(widthS * rows.length);
    const isBright = !burst.narrowband && spikeSnr > VISIBLE_SPIKE_SNR;
    if (isBright) bright.push({ burst, widthDm: widthS / subbands.sweepSPerDm.at(-1)!, paintedDm: dms[0]! });
    paint(kernels, canvas, subbands, burst, isBright ? dms[0]! : burst.dm, 1);
  }
  return (dm) => {
    for (const painted of bright) {
      const { burst, widthDm, paintedDm } = painted;
      if (dm - paintedDm < REPAINT_CHANGE * Math.max(widthDm, Math.abs(dm - burst.dm) / 2)) continue;
      // Aim ahead, so that the smear is as often too long as too short.
      painted.paintedDm = dm + (dm - paintedDm) / 3;
      paint(kernels, canvas, subbands, burst, paintedDm, -1);
      paint(kernels, canvas, subbands, burst, painted.paintedDm, 1);
    }
  };
}
