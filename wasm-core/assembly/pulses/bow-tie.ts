import { greater, lesser } from "../lanes";
import { Beam } from "./beam";

/** The sweep that is left in the pulse at `peak` when it is dedispersed at the trial of `event`. Signed. */
@inline export function smearS(beam: Beam, peak: i32, event: i32): f32 {
  return f32(beam.sweepSPerDm) * (beam.dm[event] - beam.dm[peak]);
}

/**
 * How far an event's centre lies outside the bow tie of the pulse at `peak`, or 0 within it. At a wrong DM, the
 * top of the band stays in place and the bottom moves by the whole smear.
 */
@inline export function outsideBowTieS(beam: Beam, peak: i32, event: i32): f32 {
  const smear = smearS(beam, peak, event);
  const offsetS = f32(beam.timeS[event] - beam.timeS[peak]) + 0.5 * smear;
  return greater(abs(offsetS) - 0.5 * abs(smear), 0);
}

/** The S/N that the pulse at `peak`, if its spectrum is flat, gives in the trial and boxcar of `event`. */
@inline export function expectedSnr(beam: Beam, peak: i32, event: i32): f32 {
  const widthS = beam.widthS[peak];
  const smear = smearS(beam, peak, event);
  const smearedS = sqrt(widthS * widthS + smear * smear);
  const boxcarS = beam.widthS[event];
  return beam.snr[peak] * sqrt((widthS / smearedS) * (lesser(boxcarS, smearedS) / greater(boxcarS, smearedS)));
}
