import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";
import { createDedisperser } from "./dedisperse.ts";
import { createFiller, spanSamples } from "./fill-subbands.ts";
import { type Kernels, ROW_SLACK } from "./kernels.ts";
import { paintBursts } from "./paint-bursts.ts";
import { NORMALISATIONS, type Pass, rowSamples, type Scene, type Window } from "./scene.ts";

// A long beam is searched in stretches, which bounds the memory and keeps a series in the cache.
const STRETCH_SAMPLES = { least: 16_000, most: 160_000, coarsest: 1500 };
const HIT_WORDS = 3;

/** Receives an event. `trial` counts through all passes. */
export type OnEvent = (trial: number, sample: number, downfact: number, snr: number) => void;

interface OwnedWindow extends Window {
  /** The samples whose events it reports. The rest is margin for the boxcars. */
  ownFrom: number;
  ownTo: number;
}

function cutStretches({ passes, durationS }: Scene): OwnedWindow[][] {
  const finestS = passes.reduce((least, pass) => Math.min(least, pass.sampleS), Number.POSITIVE_INFINITY);
  const { least, most, coarsest } = STRETCH_SAMPLES;
  const stretchS = Math.min(most * finestS, Math.max(least * finestS, coarsest * passes.at(-1)!.sampleS));
  const stretches = Math.max(1, Math.round(durationS / stretchS));
  return Array.from({ length: stretches }, (_, stretch) =>
    passes.map((pass) => {
      const edge = (index: number) => Math.floor((durationS * index) / stretches / pass.sampleS);
      const [ownFrom, ownTo, margin] = [edge(stretch), edge(stretch + 1), pass.boxcars.at(-1)!];
      const start = Math.max(0, ownFrom - margin);
      return { pass, start, count: (Math.min(edge(stretches), ownTo + margin) - start) & ~3, ownFrom, ownTo };
    }),
  );
}

/** Returns the function that searches one dedispersed series, and gives its events as words of three. */
function createSearcher(kernels: Kernels, heap: Heap, scene: Scene, capacity: number) {
  const boxcars = scene.passes.reduce<number[]>(
    (most, pass) => (pass.boxcars.length > most.length ? pass.boxcars : most),
    [],
  );
  const room = boxcars.map((width) => HIT_WORDS * (Math.ceil(capacity / ((width >> 1) + 1)) + 1));
  const lists = heap.put(Uint32Array.from(room, (words) => heap.take(Int32Array, words)));
  const hits = heap.take(
    Int32Array,
    room.reduce((sum, words) => sum + words),
  );
  const widths = heap.put(Int32Array.from(boxcars));
  const found = heap.take(Int32Array, boxcars.length);
  const sums = heap.take(Float32Array, capacity + ROW_SLACK);
  const mode = NORMALISATIONS.indexOf(scene.normalise);
  const variance = scene.subbands.delaySPerDm.length;
  return (series: number, count: number, pass: Pass) => {
    kernels.normalise(sums, series, count, scene.detrendSamples, mode, variance, scene.noiseLevel);
    const events = kernels.findEvents(
      sums,
      count,
      widths,
      pass.boxcars.length,
      scene.threshold,
      scene.pruneAnyOverlap,
      lists,
      found,
      hits,
    );
    return {
      words: heap.view(Int32Array, hits, HIT_WORDS * events),
      floats: heap.view(Float32Array, hits, HIT_WORDS * events),
    };
  };
}

/** Observes a scene and searches it. The events of each trial come in order of time. */
export function searchScene(core: Core, scene: Scene, onEvent: OnEvent): void {
  const delays = scene.subbands.delaySPerDm;
  if (delays.length !== 64 && delays.length !== 256) throw new RangeError("the tree sums 64 or 256 sub-bands");
  const stretches = cutStretches(scene);
  const most = (size: (window: Window) => number) =>
    stretches.flat().reduce((most, window) => Math.max(most, size(window)), 0);
  const capacity = most((window) => rowSamples(window, delays.at(-1)!));

  core.run("simulation", "searchScene", (kernels: Kernels, heap) => {
    const rows = Array.from(delays, () => heap.take(Float32Array, capacity + ROW_SLACK));
    const fill = createFiller(
      kernels,
      heap,
      scene,
      rows,
      capacity,
      most((window) => spanSamples(window, scene)),
    );
    const dedisperser = createDedisperser(kernels, heap, rows, delays, capacity);
    const search = createSearcher(kernels, heap, scene, capacity);
    let stream = 0;
    for (const windows of stretches) {
      let trial = 0;
      windows.forEach((window, index) => {
        fill(window, windows[index - 1], stream++);
        const repaint = paintBursts(kernels, scene, window, rows);
        const dedisperse = dedisperser(window);
        for (const dm of window.pass.dms) {
          kernels.checkpoint();
          repaint(dm);
          const { words, floats } = search(dedisperse(dm), window.count, window.pass);
          for (let at = 0; at < words.length; at += HIT_WORDS) {
            const sample = window.start + words[at]!;
            if (sample >= window.ownFrom && sample < window.ownTo)
              onEvent(trial, sample, words[at + 1]!, floats[at + 2]!);
          }
          trial++;
        }
      });
    }
  });
}
