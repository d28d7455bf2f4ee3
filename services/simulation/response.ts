import type { Burst } from "../../wasm-core/src/simulation/scene.ts";
import { boxcarsOf, segmentAt } from "./dm-plan.ts";
import type { Setup } from "./setup.ts";

export const FWHM_SIGMAS = 2.3548;

/** Close to the Gaussian's cumulative distribution. */
const below = (x: number) => 1 / (1 + Math.exp(-1.702 * x));

/** A burst's deviation in time within one sub-band, as if it were a Gaussian. */
export function spreadS({ split }: Setup, burst: Burst, subband: number, sampleS: number): number {
  const boxesS2 = burst.boxS ** 2 + (burst.dm * split.smearSPerDm[subband]!) ** 2 + sampleS ** 2 / 2;
  return Math.sqrt(burst.sigmaS ** 2 + boxesS2 / 10 + (0.65 * burst.scatterS * split.scattering[subband]!) ** 2);
}

/** When a burst peaks in one sub-band, after dedispersion at `dm`. */
export function arrivalS({ split }: Setup, burst: Burst, subband: number, dm: number): number {
  const scatteredS = 0.6 * burst.scatterS * split.scattering[subband]!;
  return (
    burst.timeS + scatteredS + burst.driftS * split.position[subband]! + (burst.dm - dm) * split.delaySPerDm[subband]!
  );
}

/** Roughly the S/N that bursts give to one boxcar of one trial, without noise. */
export function response(setup: Setup, bursts: Burst[], dm: number, timeS: number, widthS: number): number {
  const sampleS = setup.sampleS * segmentAt(setup.plan, dm).downsample;
  let sum = 0;
  for (const burst of bursts) {
    for (let s = 0; s < setup.subbands; s++) {
      if (burst.spectrum[s] === 0) continue;
      const [offS, sigmaS] = [timeS - arrivalS(setup, burst, s, dm), spreadS(setup, burst, s, sampleS)];
      sum +=
        burst.fluence *
        burst.spectrum[s]! *
        (below((offS + widthS / 2) / sigmaS) - below((offS - widthS / 2) / sigmaS));
    }
  }
  return sum / Math.sqrt(widthS * setup.subbands);
}

/** The search's boxcars at a DM, in seconds. */
export function boxcarsS(setup: Setup, dm: number): number[] {
  const segment = segmentAt(setup.plan, dm);
  return boxcarsOf(segment, setup).map((width) => width * segment.downsample * setup.sampleS);
}
