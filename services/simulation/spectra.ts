import type { Dice } from "./dice.ts";
import { FWHM_SIGMAS } from "./response.ts";
import type { SplitBand } from "./subbands.ts";

/** Diffractive scintillation: the power of a complex Gaussian field that changes `scintles` times across the band. */
export function scintillation({ position }: SplitBand, scintles: number, dice: Dice): Float64Array {
  const knots = Array.from({ length: Math.ceil(scintles) + 2 }, () => [dice.normal(), dice.normal()] as const);
  return position.map((place) => {
    const knot = Math.floor(place * scintles);
    const turn = ((place * scintles - knot) * Math.PI) / 2;
    const field = (part: 0 | 1) => knots[knot]![part] * Math.cos(turn) + knots[knot + 1]![part] * Math.sin(turn);
    return (field(0) ** 2 + field(1) ** 2) / 2;
  });
}

/** A Gaussian patch of the band, `share` wide at half its height. */
export function bell({ position }: SplitBand, centre: number, share: number): Float64Array {
  return position.map((place) => {
    const sigmas = ((place - centre) * FWHM_SIGMAS) / share;
    return Math.abs(sigmas) > 3.5 ? 0 : Math.exp(-(sigmas ** 2) / 2);
  });
}

/** A patch with sharp edges, of one sub-band or more. */
export function patch({ position }: SplitBand, share: number, dice: Dice): Float64Array {
  const size = Math.max(1, Math.round(share * position.length));
  const first = dice.whole(0, position.length - size);
  return new Float64Array(position.length).fill(1, first, first + size);
}

/** Makes a spectrum uneven, by a log-normal factor for each sub-band. */
export function roughen(spectrum: Float64Array, roughness: number, dice: Dice): Float64Array {
  return spectrum.map((power) => power && power * Math.exp(roughness * dice.normal()));
}
