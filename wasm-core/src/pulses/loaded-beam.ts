import type { Core } from "../core.ts";
import type { ArrayType, Heap, NumberArray } from "../heap.ts";
import type { PulseKernels } from "./kernels.ts";

export interface EventColumns {
  dm: Float32Array;
  snr: Float32Array;
  timeS: Float64Array;
  sample: Uint32Array;
  downfact: Uint32Array;
}

/** A beam's events in WASM memory, where they stay while one kernel after another works on them. */
export interface LoadedBeam {
  readonly kernels: PulseKernels;
  readonly heap: Heap;
  readonly address: number;
  /** The usable events, each once, sorted by DM and time: the very columns given, if they were so already. */
  readonly events: EventColumns;
  /** The first row given whose DM or time is not finite, or -1. If there is one, the beam cannot be used. */
  readonly invalidRow: number;
  readonly unusable: number;
  readonly repeated: number;
  /** Its DM plan, if it has one from the job before. */
  readonly trialDms?: Float32Array;
}

const givenUp = new WeakSet<EventColumns>();
// The beam that each instance's last job left in its memory, by its tidied events.
const leftBehind = new WeakMap<
  PulseKernels,
  WeakMap<EventColumns, { address: number; trialDms: Float32Array; mark: number }>
>();

/**
 * Says that nobody else reads or changes these columns. They are then tidied where they lie, and the next stage finds
 * them still loaded.
 */
export function giveUp(events: EventColumns): void {
  givenUp.add(events);
}

/** The 32-bit fields of a kernel's record. */
export function fields(heap: Heap, address: number, count: number): number[] {
  return Array.from(heap.view(Int32Array, address, count));
}

/** Loads and tidies events, whose columns must be equally long, for the duration of `job`. */
export function withBeam<Result>(core: Core, name: string, given: EventColumns, job: (beam: LoadedBeam) => Result) {
  return core.run("pulses", name, (kernels: PulseKernels, heap) => {
    const left = leftBehind.get(kernels)?.get(given);
    leftBehind.delete(kernels);
    if (left) {
      heap.retake(left.mark);
      return job({ ...left, kernels, heap, events: given, invalidRow: -1, unusable: 0, repeated: 0 });
    }
    const dm = heap.put(given.dm);
    const snr = heap.put(given.snr);
    const timeS = heap.put(given.timeS);
    const sample = heap.put(given.sample);
    const downfact = heap.put(given.downfact);
    const address = kernels.createBeam(given.dm.length, dm, snr, timeS, sample, downfact);
    const [invalidRow = 0, unusable = 0, repeated = 0, changed] = fields(heap, kernels.tidyEvents(address), 4);
    const count = given.dm.length - unusable - repeated;
    function tidied<A extends NumberArray>(type: ArrayType<A>, from: number, own: A): A {
      if (!givenUp.has(given)) return heap.get(type, from, count);
      own.set(heap.view(type, from, count));
      return own.subarray(0, count) as A;
    }
    const events = changed
      ? {
          dm: tidied(Float32Array, dm, given.dm),
          snr: tidied(Float32Array, snr, given.snr),
          timeS: tidied(Float64Array, timeS, given.timeS),
          sample: tidied(Uint32Array, sample, given.sample),
          downfact: tidied(Uint32Array, downfact, given.downfact),
        }
      : given;
    if (givenUp.has(given)) giveUp(events);
    return job({ kernels, heap, address, events, invalidRow, unusable, repeated });
  });
}

/** Each DM that has an event, ascending; undefined if there are more than `most`. */
export function listSeenDms({ kernels, heap, address }: LoadedBeam, most: number): Float32Array | undefined {
  const seen = heap.take(Float32Array, most);
  const count = kernels.listSeenDms(address, seen, most);
  return count > most ? undefined : heap.get(Float32Array, seen, count);
}

/** Gives the beam its DM plan, which must ascend and hold every DM seen. */
export function setPlan({ kernels, heap, address, events }: LoadedBeam, trialDms: Float32Array): void {
  kernels.indexTrials(address, heap.put(trialDms), trialDms.length);
  if (givenUp.has(events)) leftBehind.set(kernels, new WeakMap([[events, { address, trialDms, mark: heap.mark() }]]));
}

/** Adds to ascending DMs those that their steps show to be missing in between, up to `most` in all. */
export function fillPlan({ kernels, heap }: LoadedBeam, dms: Float32Array, most: number): Float32Array {
  const plan = heap.take(Float32Array, Math.max(most, dms.length));
  return heap.get(Float32Array, plan, kernels.fillPlan(heap.put(dms), dms.length, plan, most));
}

/** Where each trial's events start, and where the last one's end. The beam must have its plan. */
export function readTrialStarts({ heap, address }: LoadedBeam): Uint32Array {
  const [trialCount = 0, , trialStart = 0] = fields(heap, address, 11).slice(8);
  return heap.get(Uint32Array, trialStart, trialCount + 1);
}

/** Some events of a beam that has its plan. */
export function pickEvents({ kernels, heap, address }: LoadedBeam, events: Uint32Array) {
  const count = events.length;
  const at = fields(heap, kernels.pickEvents(address, heap.put(events), count), 5);
  return {
    timeS: heap.get(Float64Array, at[0]!, count),
    dm: heap.get(Float32Array, at[1]!, count),
    snr: heap.get(Float32Array, at[2]!, count),
    widthS: heap.get(Float32Array, at[3]!, count),
    sample: heap.get(Uint32Array, at[4]!, count),
  };
}

export function setSweep({ kernels, address }: LoadedBeam, sweepSPerDm: number): void {
  kernels.setSweep(address, sweepSPerDm);
}
