// At a wrong DM a pulse keeps its place at the top of the band, and the bottom moves by the smear: the sweep of
// the DM error. Over all trials that draws a bow tie.
import { greater, lesser } from "../lanes";

/** How far outside a pulse's bow tie something lies that comes `laterS` after it, or 0 within it. */
@inline export function outsideBowTieS(laterS: f32, smearS: f32): f32 {
  return greater(abs(laterS + 0.5 * smearS) - 0.5 * abs(smearS), 0);
}

/** The S/N that a pulse with a flat spectrum gives in another trial and boxcar. */
@inline export function expectedSnr(snr: f32, widthS: f32, smearS: f32, boxcarS: f32): f32 {
  const smearedS = sqrt(widthS * widthS + smearS * smearS);
  return snr * sqrt((widthS * lesser(boxcarS, smearedS)) / (smearedS * greater(boxcarS, smearedS)));
}
