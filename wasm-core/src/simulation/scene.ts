/** The simulated band, from its top down. Each array has a value for each sub-band. */
export interface Subbands {
  /** Behind the top of the band. */
  delaySPerDm: Float64Array;
  /** Across the sub-band. */
  sweepSPerDm: Float64Array;
  /** Across one channel of the spectrometer. */
  smearSPerDm: Float64Array;
  /** The scattering time, against that at the centre of the band. */
  scattering: Float64Array;
}

/** One patch of power in time and frequency: every pulse and all interference is made of these. */
export interface Burst {
  /** Its centre, at the top of the band. */
  timeS: number;
  dm: number;
  /** A further delay that grows evenly from the top of the band to the bottom. */
  driftS: number;
  /** Its profile is a box, blurred by a bell, with a scattering tail. */
  boxS: number;
  sigmaS: number;
  scatterS: number;
  /** A boxcar of W seconds around all of it has S/N `fluence * sum(spectrum) / sqrt(W * sub-bands)`. */
  fluence: number;
  spectrum: Float64Array;
  /** True where it fills single channels, which no trial DM smears. */
  narrowband: boolean;
}

/** Rising DM trials that are searched with one sample time. */
export interface Pass {
  dms: Float64Array;
  sampleS: number;
  /** Rising, in samples. */
  boxcars: number[];
}

/** Slow wander of the baseline, on one time scale. */
export interface Wander {
  /** The sub-band that wanders, or -1 for all together. */
  subband: number;
  timeS: number;
  /** Against the white noise of the whole band on that time scale. */
  strength: number;
  key: number;
}

export const NORMALISATIONS = ["beam", "block", "flag"];

/** What the telescope sees, and how it is searched. */
export interface Scene {
  subbands: Subbands;
  bursts: Burst[];
  wanders: Wander[];
  durationS: number;
  noiseSeed: number;
  passes: Pass[];
  zeroDm: boolean;
  detrendSamples: number;
  normalise: string;
  noiseLevel: number;
  threshold: number;
  pruneAnyOverlap: boolean;
}

/** The stretch of one pass that is in memory. Each sub-band's row starts at its delay for the pass's first DM. */
export interface Window {
  pass: Pass;
  /** The first sample of the dedispersed series, and their number. */
  start: number;
  count: number;
}

// The tree rounds a shift at each of its levels.
const ROUNDING_SAMPLES = 16;

/** The samples that a row must hold, if it lags the top of the band by `delaySPerDm`. */
export function rowSamples({ pass: { dms, sampleS }, count }: Window, delaySPerDm: number): number {
  return count + Math.ceil((delaySPerDm * (dms.at(-1)! - dms[0]!)) / sampleS) + ROUNDING_SAMPLES;
}

/** When that row starts. */
export function rowStartS({ pass: { dms, sampleS }, start }: Window, delaySPerDm: number): number {
  return start * sampleS + delaySPerDm * dms[0]!;
}
