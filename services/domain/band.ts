const DISPERSION_S_MHZ2 = 4.148808e3;

/** The delay of `frequencyMhz` behind infinite frequency, for one unit of DM. */
export function delaySPerDm(frequencyMhz: number): number {
  return DISPERSION_S_MHZ2 / frequencyMhz ** 2;
}

/** The delay from the top of a band to its bottom, for one unit of DM. */
export function sweepSPerDm(centreMhz: number, bandwidthMhz: number): number {
  return delaySPerDm(centreMhz - bandwidthMhz / 2) - delaySPerDm(centreMhz + bandwidthMhz / 2);
}
