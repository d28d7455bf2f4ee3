import type { PlanSegment } from "./recipe.ts";

export interface BandPreset {
  centreMhz: number;
  bandwidthMhz: number;
  channels: number;
  sampleMs: number;
  highDm: number;
  /** A survey's own plan. */
  plan?: PlanSegment[];
}

const PALFA_PLAN = (
  [
    [0, 0.1, 2128, 1],
    [212.8, 0.3, 768, 2],
    [443.2, 0.3, 304, 3],
    [534.4, 0.5, 684, 5],
    [876.4, 0.5, 228, 6],
    [990.4, 1, 836, 10],
    [1826.4, 2, 720, 15],
    [3266.4, 3, 608, 30],
  ] as const
).map(([lowDm, step, trials, downsample]) => ({ lowDm, step, trials, downsample }));

/** Only `palfa` has a survey's full resolution. The others are sampled coarsely, so that they are quick. */
export const BANDS: Record<string, BandPreset> = {
  lband: { centreMhz: 1400, bandwidthMhz: 300, channels: 512, sampleMs: 0.256, highDm: 1500 },
  gbt350: { centreMhz: 350, bandwidthMhz: 100, channels: 1024, sampleMs: 0.65536, highDm: 300 },
  palfa: {
    centreMhz: 1375.43,
    bandwidthMhz: 322.617,
    channels: 960,
    sampleMs: 0.0654762,
    highDm: 5090,
    plan: PALFA_PLAN,
  },
  lofar: { centreMhz: 135, bandwidthMhz: 32, channels: 1024, sampleMs: 1.96608, highDm: 100 },
  chime: { centreMhz: 600, bandwidthMhz: 400, channels: 1024, sampleMs: 0.98304, highDm: 1000 },
  cband: { centreMhz: 6000, bandwidthMhz: 4000, channels: 512, sampleMs: 0.128, highDm: 3000 },
};
