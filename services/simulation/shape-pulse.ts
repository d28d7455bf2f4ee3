import type { Burst } from "../../wasm-core/src/simulation/scene.ts";
import { createDice, type Dice } from "./dice.ts";
import type { InjectedPulse } from "./recipe.ts";
import { arrivalS, boxcarsS, FWHM_SIGMAS, response } from "./response.ts";
import type { Setup } from "./setup.ts";
import { bell, scintillation } from "./spectra.ts";
import { meanOver } from "./subbands.ts";

/** A pulse as power in time and frequency. */
export interface ShapedPulse extends InjectedPulse {
  source: string;
  spectrum: Float64Array;
  bursts: Burst[];
}

function spectrumOf({ split, seed }: Setup, pulse: InjectedPulse): Float64Array {
  const { spectralIndex = 0, scintles = 0, bandShare = 1, bandPosition = 0.5 } = pulse;
  const factors: Float64Array[] = [split.frequency.map((frequency) => frequency ** spectralIndex)];
  if (bandShare < 1) factors.push(bell(split, bandPosition, bandShare));
  if (scintles > 0) {
    // The line of sight sets the pattern, so pulses of one DM share it.
    const stream = Math.round(pulse.dm * 1000);
    factors.push(scintillation(split, scintles, createDice(seed, stream)));
  }
  return factors.reduce((product, factor) => product.map((power, s) => power * factor[s]!));
}

export function shapePulse(setup: Setup, pulse: InjectedPulse, source: string, dice: Dice): ShapedPulse {
  const { dm, timeS, components = 1, scatterMs = 0, driftMs = 0 } = pulse;
  const spectrum = spectrumOf(setup, pulse);
  const widthS = pulse.widthMs / 1000;
  const driftS = driftMs / 1000;
  // A drift turns about the middle of the emission, which thus keeps the pulse's time.
  const middleS = timeS - driftS * meanOver(spectrum, setup.split.position);
  const bursts = Array.from({ length: components }, (_, i): Burst => {
    const partS = components === 1 ? widthS : (widthS / components) * dice.uniform(0.35, 1.1);
    return {
      timeS: middleS + widthS * ((i + 0.5) / components - 0.5) * (components === 1 ? 0 : dice.uniform(0.9, 1.3)),
      dm,
      driftS,
      boxS: 0,
      sigmaS: partS / FWHM_SIGMAS,
      scatterS: scatterMs / 1000,
      fluence: dice.scale(0.35, 1),
      spectrum,
      narrowband: false,
    };
  });

  const peaksS = bursts.map((burst) =>
    meanOver(
      spectrum,
      spectrum.map((_, s) => arrivalS(setup, burst, s, dm)),
    ),
  );
  const tried = components === 1 ? peaksS : [...peaksS, (peaksS[0]! + peaksS.at(-1)!) / 2];
  const best = Math.max(
    ...tried.flatMap((peakS) => boxcarsS(setup, dm).map((boxS) => response(setup, bursts, dm, peakS, boxS))),
  );
  const snr = pulse.snr * setup.gain;
  for (const burst of bursts) burst.fluence *= best > 0 ? snr / best : 0;
  return { ...pulse, snr, source, spectrum, bursts };
}
