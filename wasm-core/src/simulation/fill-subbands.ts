import type { Heap } from "../heap.ts";
import { type Kernels, ROW_SLACK, SAMPLE_BYTES } from "./kernels.ts";
import { burstsWithin, paint } from "./paint-bursts.ts";
import { rowSamples, rowStartS, type Scene, type Window } from "./scene.ts";

/** Fills the rows of a window with noise. `finer` is the window before it, if that covered the same time. */
export type FillSubbands = (window: Window, finer: Window | undefined, stream: number) => void;

/** The samples from the start of a window's top row to the end of its bottom row. */
export function spanSamples(window: Window, { subbands }: Scene): number {
  const delay = subbands.delaySPerDm.at(-1)!;
  return rowSamples(window, delay) + Math.ceil((delay * window.pass.dms[0]!) / window.pass.sampleS);
}

/** Makes all that lies under the bursts: white noise, red noise, and the shadow that zero-DM filtering casts. */
export function createFiller(
  kernels: Kernels,
  heap: Heap,
  scene: Scene,
  rows: number[],
  capacity: number,
  span: number,
): FillSubbands {
  const { subbands } = scene;
  const takeRow = () => heap.take(Float32Array, capacity + ROW_SLACK);
  const noise = rows.map(takeRow);
  let spare = takeRow();
  const common = heap.take(Float32Array, span + ROW_SLACK);

  function addWanders(subband: number, row: number, count: number, startS: number, sampleS: number): void {
    for (const wander of scene.wanders) {
      const spacing = wander.timeS / sampleS;
      if (wander.subband !== subband || spacing < 1) continue;
      const amplitude = wander.strength * Math.sqrt((subband < 0 ? 1 / rows.length : rows.length) / spacing);
      kernels.addRedNoise(row, count, startS / sampleS, spacing, amplitude, wander.key);
    }
  }

  function fillCommon(window: Window): void {
    const { sampleS } = window.pass;
    const [count, startS] = [spanSamples(window, scene), window.start * sampleS];
    heap.view(Float32Array, common, count + ROW_SLACK).fill(0);
    addWanders(-1, common, count, startS, sampleS);
    if (!scene.zeroDm) return;
    const canvas = {
      rows: rows.map(() => common),
      counts: rows.map(() => count),
      startsS: rows.map(() => startS),
      sampleS,
    };
    for (const burst of burstsWithin(scene, startS, startS + count * sampleS, 0, 0)) {
      // A burst with no sweep comes with its mean already taken from its spectrum.
      if (burst.dm !== 0 || burst.driftS !== 0) paint(kernels, canvas, subbands, burst, 0, -1 / rows.length);
    }
  }

  return (window, finer, stream) => {
    const { sampleS } = window.pass;
    fillCommon(window);
    subbands.delaySPerDm.forEach((delay, s) => {
      const [count, startS] = [rowSamples(window, delay), rowStartS(window, delay)];
      kernels.seedRandom(scene.noiseSeed, stream * rows.length + s);
      if (finer && finer.pass.sampleS <= sampleS) {
        const start = (startS - rowStartS(finer, delay)) / finer.pass.sampleS + 0.5;
        kernels.coarsenNoise(spare, count, noise[s]!, rowSamples(finer, delay), start, sampleS / finer.pass.sampleS);
        [noise[s], spare] = [spare, noise[s]!];
      } else {
        kernels.fillNoise(noise[s]!, count);
      }
      kernels.addRow(
        rows[s]!,
        noise[s]!,
        common + SAMPLE_BYTES * Math.round(startS / sampleS - window.start),
        1,
        count,
      );
      addWanders(s, rows[s]!, count, startS, sampleS);
    });
  };
}
