import type { Dice } from "./dice.ts";
import { lastDm, segmentAt } from "./dm-plan.ts";
import type { InjectedPulse, Interference } from "./recipe.ts";
import { boxcarsS } from "./response.ts";
import type { Setup } from "./setup.ts";

// Components that are closer than this are one pulse, and one row of the truth.
const RESOLVED_MS = 10;

type Look = Omit<InjectedPulse, "timeS" | "snr">;

export function drawDm({ plan, sampleS, sweepSPerDm }: Setup, dice: Dice): number {
  const [low, high] = [plan[0]!.lowDm, lastDm(plan.at(-1)!)];
  // Below a few samples of sweep, nothing tells a pulse from interference.
  const least = Math.min(high, Math.max(low, 2, (5 * sampleS) / sweepSPerDm));
  const where = dice.pick([0.55, "trial"], [0.2, "any scale"], [0.13, "near"], [0.09, "boundary"], [0.03, "top"]);
  const segment = dice.pick(...plan.map((segment) => [segment.trials, segment] as const));
  if (where === "any scale" && least > 0) return dice.scale(least, high);
  if (where === "near" && least < 20) return dice.uniform(least, Math.min(20, high));
  if (where === "boundary" && segment !== plan[0])
    return Math.max(least, segment.lowDm + 3 * segment.step * dice.normal());
  if (where === "top") return dice.uniform(Math.max(least, 0.97 * high), high);
  return Math.max(least, segment.lowDm + segment.step * dice.uniform(-0.5, segment.trials - 0.5));
}

/** What a source's pulses have in common. */
function drawLook(setup: Setup, dm: number, widestMs: number, dice: Dice): Look {
  const sampleMs = 1000 * setup.sampleS * segmentAt(setup.plan, dm).downsample;
  const sweepMs = 1000 * dm * setup.sweepSPerDm;
  const boxcarMs = 1000 * boxcarsS(setup, dm).at(-1)!;
  const mostMs = Math.max(sampleMs, Math.min(widestMs, sweepMs * dice.scale(0.3, 1.3), boxcarMs * dice.scale(0.7, 3)));
  const widthMs = dice.mixture([0.4, 0.7 * sampleMs, mostMs], [0.6, Math.min(3 * sampleMs, mostMs), mostMs]);
  return {
    dm,
    widthMs,
    scatterMs: dice.chance(0.3) ? Math.min(mostMs / 2, widthMs * dice.scale(0.2, 4)) : 0,
    spectralIndex: -1.4 + 1.3 * dice.normal(),
    scintles: dice.chance(0.3) ? dice.scale(1, 30) : 0,
    components: dice.pick([0.75, 1], [0.18, 2], [0.07, 3]),
  };
}

/** Keeps a pulse's components close enough to count as one. */
function asOnePulse(pulse: InjectedPulse): InjectedPulse {
  return pulse.widthMs > 1.5 * RESOLVED_MS ? { ...pulse, components: 1 } : pulse;
}

/** A pulsar or an RRAT: a pulse in some of its turns, each with its own phase, width and energy. */
export function* drawRotator(
  setup: Setup,
  kind: "pulsar" | "rrat",
  source: string,
  dice: Dice,
): Generator<InjectedPulse> {
  const drawnS = kind === "rrat" ? dice.scale(0.4, 8) : dice.mixture([0.12, 0.03, 0.25], [0.88, 0.25, 8]);
  const periodS = Math.max(drawnS, 60 * setup.sampleS);
  const look = drawLook(setup, drawDm(setup, dice), Math.min(150, 60 * periodS), dice);
  // A fast pulsar shows only its brightest pulses.
  const medianSnr = periodS < 0.25 ? dice.scale(1.5, 6) : dice.mixture([0.6, 4, 10], [0.33, 10, 40], [0.07, 40, 300]);
  const modulation = dice.uniform(0.15, 0.9);
  const jitterMs = look.widthMs * dice.uniform(0.05, 0.6);
  const activeShare = kind === "rrat" ? dice.scale(0.04, 0.35) : dice.chance(0.35) ? dice.uniform(0.3, 0.9) : 1;
  // A pulsar's nulls last for some turns.
  const memory = kind === "rrat" ? 0 : 0.7;
  const phases = [{ offsetS: 0, strength: 1 }];
  if (dice.chance(0.1)) phases.push({ offsetS: periodS * dice.uniform(0.47, 0.53), strength: dice.scale(0.15, 0.8) });
  const apartS = Math.max(1.5 * RESOLVED_MS, 3 * look.widthMs + 4 * jitterMs) * dice.uniform(0.001, 0.002);
  if (dice.chance(0.12) && apartS < 0.15 * periodS) phases.push({ offsetS: apartS, strength: dice.scale(0.3, 1) });

  const firstS = dice.uniform(0, Math.min(periodS, setup.durationS));
  const turns = Math.ceil((setup.durationS - firstS) / periodS);
  const sureTurn = dice.whole(0, turns - 1);
  let active = dice.chance(activeShare);
  for (let turn = 0; turn < turns; turn++) {
    if (!dice.chance(memory)) active = dice.chance(activeShare);
    if (!active && turn !== sureTurn) continue;
    for (const { offsetS, strength } of phases) {
      const timeS = firstS + turn * periodS + offsetS + (jitterMs / 1000) * dice.normal();
      const snr = medianSnr * strength * Math.exp(modulation * dice.normal());
      const widthMs = look.widthMs * Math.exp(0.25 * dice.normal());
      if (timeS >= 0 && timeS < setup.durationS)
        yield asOnePulse({ ...look, kind, source, periodS, timeS, snr, widthMs });
    }
  }
}

function drawTimeS({ durationS }: Setup, look: Look, interference: Interference[], dice: Dice): number {
  const edgeS = Math.min(durationS, dice.scale(0.5, 20) * (look.widthMs / 1000));
  if (dice.chance(0.03)) return dice.chance(0.5) ? edgeS : durationS - edgeS;
  const episode = dice.chance(0.08) ? interference[dice.whole(0, interference.length - 1)] : undefined;
  const timeS = episode ? episode.timeS + dice.uniform(0, episode.durationS) + 3 * edgeS * dice.normal() : -1;
  return timeS >= 0 && timeS < durationS ? timeS : dice.uniform(0, durationS);
}

/** A one-off burst: one pulse, or a few sub-bursts that march down the band. */
export function* drawBurst(
  setup: Setup,
  source: string,
  dm: number,
  interference: Interference[],
  dice: Dice,
): Generator<InjectedPulse> {
  const look: Look = { ...drawLook(setup, dm, 200, dice), kind: "frb", source };
  if (dice.chance(0.4)) look.spectralIndex = dice.uniform(-6, 4);
  const bandShare = dice.chance(0.25) ? dice.scale(0.15, 0.8) : 1;
  if (bandShare < 0.8 && dice.chance(0.3))
    look.driftMs = Math.min(look.widthMs * dice.scale(0.5, 4), 100 * look.dm * setup.sweepSPerDm);
  const snr = dice.mixture([0.48, 4.5, 9], [0.33, 9, 25], [0.14, 25, 100], [0.04, 100, 400], [0.01, 400, 3000]);
  const count = look.widthMs < 20 ? dice.pick([0.9, 1], [0.06, 2], [0.03, 3], [0.01, 4]) : 1;
  const smearMs = 1000 * look.dm * setup.split.smearSPerDm.at(-1)!;
  const wholeMs = Math.hypot(look.widthMs, 2 * look.scatterMs!, smearMs, 1000 * boxcarsS(setup, look.dm)[0]!);
  let timeS = drawTimeS(setup, look, interference, dice);
  let bandPosition = dice.uniform(0.05, count > 1 ? 0.6 : 0.95);
  for (let i = 0; i < count && timeS < setup.durationS; i++) {
    const part = { ...look, timeS, bandShare, bandPosition, snr: count > 1 ? snr * dice.scale(0.4, 1.3) : snr };
    yield count > 1 ? { ...part, components: 1 } : asOnePulse(part);
    timeS += (Math.max(RESOLVED_MS, 2.5 * wholeMs) * dice.scale(1, 4)) / 1000;
    bandPosition = Math.min(0.95, bandPosition + dice.uniform(0.03, 0.25));
  }
}
