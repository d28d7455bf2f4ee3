import type { Subbands } from "../../wasm-core/src/simulation/scene.ts";
import { delaySPerDm, sweepSPerDm } from "../domain/band.ts";

export interface SplitBand extends Subbands {
  /** Each sub-band's frequency over that of the band's centre. */
  frequency: Float64Array;
  /** Where it lies: 0 is the top of the band and 1 the bottom. */
  position: Float64Array;
}

export function splitBand(centreMhz: number, bandwidthMhz: number, channels: number, count: number): SplitBand {
  const topMhz = centreMhz + bandwidthMhz / 2;
  const position = Float64Array.from({ length: count }, (_, s) => (s + 0.5) / count);
  const mhz = position.map((share) => topMhz - share * bandwidthMhz);
  return {
    position,
    frequency: mhz.map((f) => f / centreMhz),
    delaySPerDm: mhz.map((f) => delaySPerDm(f) - delaySPerDm(topMhz)),
    sweepSPerDm: mhz.map((f) => sweepSPerDm(f, bandwidthMhz / count)),
    smearSPerDm: mhz.map((f) => sweepSPerDm(f, bandwidthMhz / channels)),
    scattering: mhz.map((f) => (f / centreMhz) ** -4),
  };
}

export function total(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** The mean of a value of each sub-band, weighted by a spectrum. */
export function meanOver(spectrum: Float64Array, values: Float64Array): number {
  return total(values.map((value, s) => value * spectrum[s]!)) / total(spectrum);
}
