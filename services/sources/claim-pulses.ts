import { firstAtLeast } from "../domain/sorted.ts";
import { arrivalS, type Detection, dmScatter } from "./detection.ts";
import { type Ephemeris, PHASE_SIGMAS, phaseOf } from "./ephemeris.ts";
import { DM_SIGMAS } from "./group-by-dm.ts";
import type { Draft, Scene } from "./scene.ts";
import { likeness, suspectsNear } from "./suspects.ts";

// A false claim costs as much as this many true ones gain. A DM alone is the weaker witness, so it is held to more.
const [FALSE_COST_BY_PHASE, FALSE_COST_BY_DM] = [15, 30];
// A faint claim lies within the first of these many standard deviations in DM. Decoys by DM lie out to the second.
const [NEAR_SIGMAS, FAR_SIGMAS] = [2.5, 12];
// The model rejects a pulse this bright for its shape, and a DM alone is not enough to overrule it.
const [CLEAR_SNR, DOUBTFUL_SCORE] = [7.5, 0.15];
const FAINTEST_SNR = 5;

interface Contender {
  suspect: Detection;
  likeness: number;
  /** The size of the region that fits the source as well as it does, over that of the decoys' region. */
  exposure: number;
}

/**
 * Decoys are suspects at the wrong phase or DM, so they show what this beam's noise and interference can do. They give
 * the number of false claims to expect that are as good as each contender. Claims stop where the next ones would
 * cost more than they gain. Returns the best first.
 */
function beatDecoys(contenders: Contender[], decoyLikeness: number[], falseCost: number): Detection[] {
  const decoys = Float64Array.from(decoyLikeness).sort();
  const decoyAt = (index: number) => decoys[index]!;
  const ranked = contenders
    .map(({ suspect, likeness, exposure }) => {
      const better = decoys.length - firstAtLeast(decoys.length, decoyAt, likeness);
      return { suspect, expectedFalse: (better + 1) * exposure };
    })
    .sort((a, b) => a.expectedFalse - b.expectedFalse);
  let [count, bestGain] = [0, 0];
  ranked.forEach(({ expectedFalse }, rank) => {
    const gain = rank + 1 - falseCost * expectedFalse;
    if (gain > bestGain) [count, bestGain] = [rank + 1, gain];
  });
  return ranked.slice(0, count).map(({ suspect }) => suspect);
}

/** How far in DM a faint pulse of this source strays. */
export function faintScatter(source: Draft, sweepSPerDm: number): number {
  const scatter = Math.max(source.dmScatter, dmScatter(source.widthS, FAINTEST_SNR, sweepSPerDm));
  return Math.hypot(scatter, source.dmError);
}

/** The suspects that come on a turn which has no pulse yet, at the source's DM and phase. */
export function claimByPhase(scene: Scene, source: Draft, ephemeris: Ephemeris): Detection[] {
  const sigmaDm = faintScatter(source, scene.sweepSPerDm);
  const phase = (pulse: Detection) =>
    phaseOf(ephemeris, arrivalS(pulse, source.dm, scene.sweepSPerDm), { widthS: source.widthS, snr: pulse.snr });
  const filled = new Set(source.pulses.map((pulse) => phase(pulse).turn));
  const contenders: Contender[] = [];
  const decoys: number[] = [];
  for (const suspect of suspectsNear(scene, source.dm, DM_SIGMAS * sigmaDm, NEAR_SIGMAS * sigmaDm)) {
    const offDm = Math.abs(suspect.dm - source.dm) / sigmaDm;
    const { turn, missS, sigmaS } = phase(suspect);
    const outsideS = ephemeris.periodS - 2 * PHASE_SIGMAS * sigmaS;
    if (filled.has(turn) || outsideS < ephemeris.periodS / 4) continue;
    const fit = likeness(source, suspect) - offDm ** 2 / 2;
    if (Math.abs(missS) > PHASE_SIGMAS * sigmaS) decoys.push(fit);
    else contenders.push({ suspect, likeness: fit - (missS / sigmaS) ** 2 / 2, exposure: (3 * sigmaS) / outsideS });
  }
  return beatDecoys(contenders, decoys, FALSE_COST_BY_PHASE).filter((suspect) => {
    const { turn } = phase(suspect);
    return !filled.has(turn) && filled.add(turn);
  });
}

/** The suspects at the source's DM that are better than those at the DMs beside it. */
export function claimByDm(scene: Scene, source: Draft): Detection[] {
  const sigmaDm = faintScatter(source, scene.sweepSPerDm);
  // Interference crowds towards DM 0, so that the DMs beside it would be no fair measure.
  if (source.dm < FAR_SIGMAS * sigmaDm) return [];
  // Decoys can lie only where the search looked, and what they span is the least that it did.
  const suspects = suspectsNear(scene, source.dm, FAR_SIGMAS * sigmaDm);
  const reach = (side: number) =>
    suspects.reduce((most, { dm }) => Math.max(most, (side * (dm - source.dm)) / sigmaDm), NEAR_SIGMAS);
  const decoySigmas = reach(-1) + reach(1) - 2 * NEAR_SIGMAS;
  if (decoySigmas < 2 * NEAR_SIGMAS) return [];

  // A bright pulse sheds fragments about its own time.
  const takenS = source.pulses.map((pulse) => pulse.timeS).sort((a, b) => a - b);
  const clearS = 3 * source.widthS + FAR_SIGMAS * sigmaDm * scene.sweepSPerDm;
  const placeOf = (timeS: number) => firstAtLeast(takenS.length, (index) => takenS[index]!, timeS - clearS);
  const isClear = ({ timeS }: Detection) => !(takenS[placeOf(timeS)]! <= timeS + clearS);

  const contenders: Contender[] = [];
  const decoys: number[] = [];
  for (const suspect of suspects.filter(isClear)) {
    if (suspect.snr >= CLEAR_SNR && suspect.score < DOUBTFUL_SCORE) continue;
    const sigmas = Math.abs(suspect.dm - source.dm) / sigmaDm;
    const fit = likeness(source, suspect);
    if (sigmas > NEAR_SIGMAS) decoys.push(fit);
    else contenders.push({ suspect, likeness: fit - sigmas ** 2 / 2, exposure: 2 / decoySigmas });
  }
  return beatDecoys(contenders, decoys, FALSE_COST_BY_DM).filter(
    (suspect) => isClear(suspect) && takenS.splice(placeOf(suspect.timeS), 0, suspect.timeS),
  );
}
