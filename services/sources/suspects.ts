import { candidateAt, type Detection, faintGroupAt } from "./detection.ts";
import type { DmGroup } from "./group-by-dm.ts";
import type { Scene } from "./scene.ts";

/** The rejected candidates within `reachDm` of a DM, less what the reject list covers. */
export function rejectedNear({ candidates, sweepSPerDm, isBarred }: Scene, dm: number, reachDm: number): Detection[] {
  return rowsNear(candidates.dm, dm, reachDm)
    .filter((row) => !candidates.accepted[row] && !isBarred(candidates.timeS[row]!, candidates.dm[row]!))
    .map((row) => candidateAt(candidates, row, sweepSPerDm));
}

/** Those, and the faint groups within `faintReachDm`. */
export function suspectsNear(scene: Scene, dm: number, reachDm: number, faintReachDm = reachDm): Detection[] {
  const { faint, sweepSPerDm, isBarred } = scene;
  const groups = rowsNear(faint.dm, dm, faintReachDm)
    .filter((row) => !isBarred(faint.timeS[row]!, faint.dm[row]!))
    .map((row) => faintGroupAt(faint, row, sweepSPerDm));
  return rejectedNear(scene, dm, reachDm).concat(groups);
}

function rowsNear(dms: Float32Array, dm: number, reachDm: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < dms.length; row++) if (Math.abs(dms[row]! - dm) <= reachDm) rows.push(row);
  return rows;
}

/**
 * Ranks suspects, as roughly the log of the odds on being one of this source's pulses and not noise. It leaves out
 * phase and DM, which are weighed apart. Noise thins out steeply with S/N, up to where interference takes over.
 */
export function likeness(source: DmGroup, { snr, events, score, widthS }: Detection): number {
  const offWidth = source.widthS > 0 ? Math.log(widthS / source.widthS) : 0;
  return 3 * Math.min(snr, 6.5) + Math.log(Math.min(events, 30)) + 4 * score - 0.7 * offWidth ** 2;
}
