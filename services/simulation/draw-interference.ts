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
  mains: 1,
  chirp: 7,
  gain_step: 4,
  dropout: 3,
};

export const INTERFERENCE_KINDS = [...Object.keys(WEIGHTS), "storm"];

const STORM_KINDS = ["impulse", "ragged", "partial", "narrowband", "comb", "chirp"];

function drawDurationS({ sampleS, durationS }: Setup, kind: string, dice: Dice): number {
  if (kind === "periodic" || kind === "radar") return Math.min(durationS, dice.scale(0.3, 30));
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
    const repeats = kind === "periodic" || kind === "radar" || kind === "mains";
    // Interference comes in bunches.
    timeS =
      i > 0 && dice.chance(0.2)
        ? (timeS + setup.sampleS * dice.scale(10, 1000)) % setup.durationS
        : dice.uniform(0, setup.durationS);
    const snr = repeats
      ? dice.mixture([0.8, 4, 15], [0.2, 15, 80])
      : dice.mixture([0.5, 5, 14], [0.35, 14, 60], [0.13, 60, 300], [0.02, 300, 3000]);
    const durationS = drawDurationS(setup, kind, dice);
    yield { kind, timeS: repeats ? Math.min(timeS, Math.max(0, setup.durationS - durationS)) : timeS, durationS, snr };
  }
  for (let i = 0; i < setup.storms; i++) {
    const durationS = Math.min(setup.durationS * dice.uniform(0.1, 0.3), dice.scale(1, 10));
    const periodS = Math.max(durationS / dice.scale(100, 2500), 4 * setup.sampleS);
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
