import type { Burst } from "../../wasm-core/src/simulation/scene.ts";
import type { Dice } from "./dice.ts";
import { drawStorm } from "./draw-interference.ts";
import type { Interference } from "./recipe.ts";
import { FWHM_SIGMAS } from "./response.ts";
import type { Setup } from "./setup.ts";
import { bell, patch, roughen, scintillation } from "./spectra.ts";
import { type SplitBand, total } from "./subbands.ts";

const STORM_GAP_S = 0.003;
const MOST_IN_VOLLEY = 120;

function drawSpectrum(split: SplitBand, kind: string, dice: Dice): Float64Array {
  const tilt = dice.normal();
  const sloped = (steepness: number) => split.position.map((place) => Math.exp(steepness * tilt * place));
  switch (kind) {
    case "ragged":
      return dice.chance(0.5)
        ? roughen(sloped(1.5), dice.uniform(0.4, 1.5), dice)
        : scintillation(split, dice.scale(2, 25), dice);
    case "partial": {
      const share = dice.scale(0.06, 0.6);
      return roughen(
        dice.chance(0.6) ? patch(split, share, dice) : bell(split, dice.uniform(0, 1), share),
        dice.uniform(0, 0.6),
        dice,
      );
    }
    case "narrowband":
    case "radar":
      return patch(split, dice.chance(0.6) ? 0 : dice.uniform(0.02, 0.06), dice);
    case "comb": {
      const spectrum = new Float64Array(split.position.length);
      for (let lines = dice.whole(2, 8); lines > 0; lines--)
        spectrum[dice.whole(0, spectrum.length - 1)] = dice.scale(0.3, 1);
      return spectrum;
    }
    case "chirp":
      return roughen(patch(split, dice.chance(0.4) ? 1 : dice.uniform(0.1, 1), dice), dice.uniform(0, 0.5), dice);
    case "fast_radar":
      return drawSpectrum(
        split,
        dice.pick([3, "narrowband"], [2, "comb"], [1, "partial"], [2, "ragged"], [1, "impulse"]),
        dice,
      );
    case "periodic":
    case "mains":
      return drawSpectrum(split, dice.pick([3, "impulse"], [2, "ragged"], [1, "partial"]), dice);
    default:
      return roughen(sloped(dice.chance(0.5) ? 0 : 0.7), dice.scale(0.01, 0.3), dice);
  }
}

/** A burst that starts at `timeS` and would have `snr` in a boxcar of its own width. */
function drawBurst(setup: Setup, kind: string, timeS: number, widthS: number, snr: number, dice: Dice): Burst {
  const spectrum = drawSpectrum(setup.split, kind, dice);
  const profile =
    kind === "gain_step" || kind === "dropout" ? "box" : dice.pick([0.45, "bell"], [0.4, "box"], [0.15, "spark"]);
  const captured = profile === "box" ? 1 : 0.77;
  return {
    timeS: timeS + widthS / 2,
    dm: 0,
    driftS: 0,
    boxS: profile === "box" ? widthS : 0,
    sigmaS: profile === "box" ? 0 : (profile === "bell" ? widthS : widthS / 4) / FWHM_SIGMAS,
    scatterS: profile === "spark" ? widthS / 2 : 0,
    fluence: (snr * Math.sqrt(Math.max(widthS, setup.sampleS) * setup.subbands)) / total(spectrum) / captured,
    spectrum,
    narrowband: kind === "comb" || spectrum.filter((power) => power > 0).length === 1,
  };
}

function* shapeTrain(
  setup: Setup,
  { kind, timeS, durationS, snr, periodS: givenS }: Interference,
  dice: Dice,
): Generator<Burst> {
  const mainsS = 1 / dice.pick([1, 50], [1, 60], [1, 100], [1, 120]);
  const periodS = givenS ?? (kind === "mains" ? mainsS : Math.max(durationS / dice.scale(4, 100), 10 * setup.sampleS));
  const widthS =
    kind === "mains" ? periodS * dice.uniform(0.08, 0.45) : Math.min(periodS / 4, setup.sampleS * dice.scale(0.5, 60));
  const first = drawBurst(setup, kind, timeS, widthS, snr, dice);
  const flicker = dice.uniform(0, 0.5);
  // A radar's beam turns past the telescope.
  const fading = kind === "radar" ? dice.uniform(0, 8) : 0;
  for (let afterS = 0; afterS < durationS; afterS += periodS) {
    const strength = Math.exp(flicker * dice.normal() - fading * (afterS / durationS - 0.5) ** 2);
    yield { ...first, timeS: first.timeS + afterS, fluence: first.fluence * strength };
  }
}

/** Sharp pulses a few samples apart, in a volley each time that the antenna turns past. */
function* shapeVolleys(
  setup: Setup,
  { kind, timeS, durationS, snr, periodS }: Interference,
  dice: Dice,
): Generator<Burst> {
  const turnS = periodS ?? Math.max(1, durationS / dice.uniform(1, 4));
  const gapS = setup.sampleS * dice.scale(5, 40);
  const pulses = Math.max(4, Math.min(MOST_IN_VOLLEY, Math.round(dice.scale(0.05, 0.5) / gapS)));
  const first = drawBurst(setup, kind, timeS, setup.sampleS * dice.scale(0.05, 0.8), snr, dice);
  const fading = dice.uniform(0, 16);
  for (let afterS = 0; afterS < durationS; afterS += turnS) {
    for (let pulse = 0; pulse < pulses; pulse++) {
      const strength = Math.exp(0.2 * dice.normal() - fading * (pulse / pulses - 0.5) ** 2);
      yield { ...first, timeS: first.timeS + afterS + pulse * gapS, fluence: first.fluence * strength };
    }
  }
}

/** An episode of interference as power in time and frequency. */
export function* shapeInterference(setup: Setup, episode: Interference, dice: Dice): Generator<Burst> {
  const { kind, timeS, durationS, snr } = episode;
  if (kind === "storm") {
    const count = Math.ceil(durationS / (episode.periodS ?? STORM_GAP_S));
    for (const part of drawStorm(setup, episode, count, dice)) yield* shapeInterference(setup, part, dice);
  } else if (kind === "periodic" || kind === "radar" || kind === "mains") {
    yield* shapeTrain(setup, episode, dice);
  } else if (kind === "fast_radar") {
    yield* shapeVolleys(setup, episode, dice);
  } else if (kind === "chirp") {
    const burst = drawBurst(setup, kind, timeS, Math.min(durationS / 8, setup.sampleS * dice.scale(1, 40)), snr, dice);
    const driftS = dice.chance(0.5) ? durationS : -durationS;
    // No trial DM gathers all of a chirp, so it needs more power to show as brightly.
    const fluence = burst.fluence * dice.scale(1, 3);
    yield { ...burst, timeS: timeS + Math.max(0, -driftS), driftS, fluence };
  } else {
    const burst = drawBurst(setup, kind, timeS, durationS, snr, dice);
    // Detrending leaves little of a step but its edges, so its S/N is that of a short boxcar there.
    const boost = kind === "gain_step" ? Math.sqrt(Math.max(1, durationS / setup.sampleS / 100)) : 1;
    const isNegative = kind === "dropout" || (kind === "gain_step" && dice.chance(0.4));
    yield { ...burst, fluence: burst.fluence * (isNegative ? -boost : boost) };
  }
}
