import { splitAtPeaks } from "../../wasm-core/src/pulses/bins.ts";
import {
  absorbWings,
  climbPeaks,
  dbscan,
  type Grouping,
  joinClusters,
  keepClustered,
  mergeClusters,
} from "../../wasm-core/src/pulses/grouping.ts";
import { collectGroups } from "../../wasm-core/src/pulses/groups.ts";
import type { LoadedBeam } from "../../wasm-core/src/pulses/loaded-beam.ts";
import type { Clusters } from "../domain/beam.ts";
import type { PaperSettings } from "./settings.ts";

// PRESTO's threshold, where the paper's curve ends.
const PAPER_FLOOR_SNR = 5;

export interface Grouped {
  peaks: Grouping;
  clusters: Grouping;
}

/** The default method: climb to each peak, then let bright pulses take in their wings. */
export function groupByPeaks(beam: LoadedBeam, given: Clusters | undefined): Grouped {
  const { peaks, clusters: linked } = climbPeaks(beam);
  absorbWings(beam, peaks);
  if (!given) return { peaks, clusters: linked };
  keepClustered(beam, joinClusters(beam, given), peaks);
  return { peaks, clusters: linked };
}

/** D-RAPID as published: DBSCAN, merging, and a pulse for each peak that the regression loop finds. */
export function groupAsPaper(beam: LoadedBeam, given: Clusters | undefined, settings: PaperSettings): Grouped {
  const clusters = given ? joinClusters(beam, given) : dbscan(beam, settings.eps, settings.minPoints);
  if (!given) mergeClusters(beam, clusters, PAPER_FLOOR_SNR);
  const loop = { weight: settings.binWeight, slopeThreshold: settings.slopeThreshold, scaleFree: false };
  return { clusters, peaks: splitAtPeaks(beam, collectGroups(beam, clusters, 0), loop) };
}
