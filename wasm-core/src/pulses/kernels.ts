/** What assembly/modules/pulses.ts exports. Beams, groups, bins and columns are passed by address. */
export interface PulseKernels {
  createBeam(count: number, dm: number, snr: number, timeS: number, sample: number, downfact: number): number;
  tidyEvents(beam: number): number;
  listSeenDms(beam: number, seen: number, most: number): number;
  indexTrials(beam: number, trialDms: number, trialCount: number): void;
  setSweep(beam: number, sweepSPerDm: number): void;
  climbPeaks(beam: number, peakOf: number, clusterOf: number): void;
  absorbGroups(beam: number, parent: number, paperFloor: number): void;
  dbscan(beam: number, eps: number, minPoints: number, clusterOf: number): void;
  joinClusters(beam: number, count: number, ...rangesAndClusterOf: number[]): void;
  keepClustered(beam: number, clusterOf: number, peakOf: number): void;
  rankPulses(beam: number, pulses: number, count: number, clusterOf: number, ...ranks: number[]): void;
  pickEvents(beam: number, events: number, count: number): number;
  fillPlan(dms: number, count: number, plan: number, most: number): number;
  collectGroups(beam: number, peakOf: number, leastSnr: number): number;
  createGroups(count: number, peak: number, start: number, members: number): number;
  findBadGroup(beam: number, groups: number): number;
  measureExtents(beam: number, groups: number, count: number): number;
  measureDrift(beam: number, groups: number): number;
  binSize(events: number, weight: number): number;
  fitBins(beam: number, groups: number, count: number, weight: number, threshold: number, scaleFree: boolean): number;
  findPeaks(trends: number, count: number, spans: number): number;
  splitAtPeaks(beam: number, clusters: number, bins: number, peakOf: number): void;
  createFaintGroups(count: number, ...columns: number[]): number;
  describePulses(beam: number, pulses: number, ...columns: number[]): number;
  featureCount(): number;
  featureNames: { value: number };
}
