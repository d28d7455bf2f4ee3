import type { Dice } from "./dice.ts";
import type { Interference } from "./recipe.ts";
import type { Setup } from "./setup.ts";

/** How common each kind is, among single episodes. */
const WEIGHTS = {
  impulse: 26,
  ragged: 16,
  partial: 14,
  narrowband: 16,
  comb: 7,
  periodic: 3,
  radar: 3,
  fast_radar: 2,
  mains: 1,
  chirp: 7,
  gain_step: 4,
  dropout: 3,
};

export const INTERFERENCE_KINDS = [...Object.keys(WEIGHTS), "storm"];

const STORM_KINDS = ["impulse", "ragged", "partial", "narrowband", "comb", "chirp"];

function drawDurationS({ sampleS, durationS }: Setup, kind: string, dice: Dice): number {
  if (kind === "periodic" || kind === "radar" || kind === "fast_radar") return Math.min(durationS, dice.scale(0.3, 30));
  if (kind === "mains") return dice.scale(0.1, 2);
  if (kind === "gain_step") return dice.scale(0.1, 3);
  if (kind === "chirp") return sampleS * dice.scale(15, 2500);
  return sampleS * dice.mixture([0.45, 0.3, 8], [0.4, 8, 100], [0.15, 100, 1500]);
}

/** A site has its favourite kinds, so each beam draws from a mix of its own. */
export function* drawInterference(setup: Setup, dice: Dice): Generator<Interference> {
  const mix = Object.entries(WEIGHTS).map(([kind, weight]) => [weight * Math.exp(dice.normal()), kind] as const);
  let timeS = 0;
  for (let i = 0; i < setup.interferers; i++) {
    const kind = dice.pick(...mix);
    const repeats = kind === "periodic" || kind === "radar" || kind === "fast_radar" || kind === "mains";
    // Interference comes in bunches.
    timeS =
      i > 0 && dice.chance(0.2)
        ? (timeS + setup.sampleS * dice.scale(10, 1000)) % setup.durationS
        : dice.uniform(0, setup.durationS);
    const snr = repeats
      ? dice.mixture([0.8, 4, 15], [0.2, 15, 80], [kind === "fast_radar" ? 0.4 : 0, 30, 500])
      : dice.mixture([0.15, 3, 5], [0.45, 5, 14], [0.29, 14, 60], [0.095, 60, 300], [0.015, 300, 3000]);
    const durationS = drawDurationS(setup, kind, dice);
    yield { kind, timeS: repeats ? Math.min(timeS, Math.max(0, setup.durationS - durationS)) : timeS, durationS, snr };
  }
  for (let i = 0; i < setup.storms; i++) {
    const isDense = dice.chance(0.4);
    const durationS = Math.min(
      setup.durationS * dice.uniform(0.1, isDense ? 0.3 : 0.7),
      isDense ? dice.scale(1, 10) : 30,
    );
    const count = isDense ? dice.scale(100, 2500) : Math.max(20, durationS * dice.scale(5, 50));
    const periodS = Math.max(durationS / count, 4 * setup.sampleS);
    yield {
      kind: "storm",
      timeS: dice.uniform(0, setup.durationS - durationS),
      durationS,
      snr: dice.scale(4, 12),
      periodS,
    };
  }
}

/** The single bursts of a storm. */
export function* drawStorm(
  { sampleS }: Setup,
  storm: Interference,
  count: number,
  dice: Dice,
): Generator<Interference> {
  const mix = STORM_KINDS.map((kind) => [Math.exp(1.2 * dice.normal()) * (kind === "chirp" ? 0.1 : 1), kind] as const);
  const widest = dice.scale(6, 80);
  for (let i = 0; i < count; i++) {
    const kind = dice.pick(...mix);
    yield {
      kind,
      timeS: storm.timeS + dice.uniform(0, storm.durationS),
      durationS: sampleS * (kind === "chirp" ? dice.scale(15, 500) : dice.scale(0.5, widest)),
      snr: storm.snr * dice.mixture([0.8, 0.7, 2.5], [0.18, 2.5, 8], [0.02, 8, 30]),
    };
  }
}

/** The heavy tail of a real spectrometer's noise: S/N 1.5 to 5.5 in a channel or a few, the faint ones commonest. */
export function* drawFlickers({ flickerRate, durationS, sampleS }: Setup, dice: Dice): Generator<Interference> {
  const [slope, widest] = [dice.uniform(1, 3), dice.scale(3, 30)];
  for (let left = Math.round(flickerRate * durationS); left > 0; left--) {
    yield {
      kind: dice.pick([0.7, "narrowband"], [0.2, "comb"], [0.1, "partial"]),
      timeS: dice.uniform(0, durationS),
      durationS: sampleS * dice.scale(1, widest),
      snr: dice.uniform(5.5 ** -slope, 1.5 ** -slope) ** (-1 / slope),
    };
  }
}
