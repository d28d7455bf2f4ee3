const DISPERSION_S_MHZ2 = 4.148808e3;

/** A pulse's events drift earlier as the trial DM rises: for a flat spectrum, by this share of the sweep. */
export const DRIFT_SHARE = 0.45;

/** L band's sweep, for where nothing tells the band. */
export const USUAL_SWEEP_S_PER_DM = 1e-3;

/** The delay of `frequencyMhz` behind infinite frequency, for one unit of DM. */
export function delaySPerDm(frequencyMhz: number): number {
  return DISPERSION_S_MHZ2 / frequencyMhz ** 2;
}

/** The delay from the top of a band to its bottom, for one unit of DM. */
export function sweepSPerDm(centreMhz: number, bandwidthMhz: number): number {
  return delaySPerDm(centreMhz - bandwidthMhz / 2) - delaySPerDm(centreMhz + bandwidthMhz / 2);
}
