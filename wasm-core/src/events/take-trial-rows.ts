import type { Core } from "../core.ts";
import type { ArrayType, NumberArray } from "../heap.ts";
import type { ScannedRows } from "./scan-rows.ts";

type Rows = Omit<ScannedRows, "observation">;

interface Kernels {
  takeTrialRows(...columnsCountAndTrials: number[]): number;
}

/** Parts events from the rows that are zero but for their DM, by which SPEGID lists its trials. Reuses `rows`. */
export function takeTrialRows(core: Core, rows: Rows): { events: Rows; trialDms: Float32Array } {
  if (!rows.downfact.includes(0)) return { events: rows, trialDms: new Float32Array(0) };
  return core.run("events", "take trial rows", (kernels: Kernels, heap) => {
    const columns = [rows.dm, rows.snr, rows.timeS, rows.sample, rows.downfact];
    const count = rows.dm.length;
    if (columns.some(({ length }) => length !== count)) throw new RangeError("the columns differ in length");
    const addresses = columns.map((column) => heap.put(column));
    const trials = heap.take(Float32Array, count);
    const kept = kernels.takeTrialRows(...addresses, count, trials);
    const [dm, snr, timeS, sample, downfact] = columns.map((column, i) => {
      column.set(heap.view(column.constructor as ArrayType<NumberArray>, addresses[i]!, kept));
      return column.subarray(0, kept);
    });
    return {
      events: { dm, snr, timeS, sample, downfact } as Rows,
      trialDms: heap.get(Float32Array, trials, count - kept),
    };
  });
}
