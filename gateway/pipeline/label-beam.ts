import { sweepSPerDm } from "../../services/domain/band.ts";
import type { Candidates } from "../../services/domain/candidates.ts";
import { matchTruth } from "../../services/domain/match-truth.ts";
import type { SimulatedBeam } from "../../services/simulation/recipe.ts";

/** What a candidate can be. A wing is a lesser peak of a pulse that has a better candidate. */
export const PULSE_CLASSES = ["pulse", "noise", "interference", "wing"];
export const PULSE = 0;
const [NOISE, INTERFERENCE, WING] = [1, 2, 3];
/** Near a pulse, but neither its peak nor a lesser one: no label would be true. */
export const UNCLEAR = -1;

// Noise alone does not reach this.
const BRIGHTEST_NOISE = 8.5;
// So brief a stretch is too little of a train or a storm to explain a faint candidate.
const LONGEST_BURST_S = 1;

/** The class of each candidate of a simulated beam. */
export function labelCandidates({ beam, truth, interference }: SimulatedBeam, candidates: Candidates): Int32Array {
  const sweep = sweepSPerDm(beam.centreMhz!, beam.bandwidthMhz!);
  const seen = truth.filter(({ snr }) => snr > 0);
  return matchTruth(seen, candidates).map((match, row) => {
    const [timeS, dm, snr] = [candidates.timeS[row]!, candidates.dm[row]!, candidates.snr[row]!];
    if (match >= 0) return Math.abs(Math.log(snr / seen[match]!.snr)) < 0.25 ? PULSE : UNCLEAR;
    const widthS = candidates.widthMs[row]! / 1000;
    // Whether this trial's sweep meets something that sweeps at `otherDm`, and lasts from `startS` to `stopS`.
    const meets = (startS: number, stopS: number, otherDm: number) =>
      timeS - widthS + Math.min(0, sweep * (dm - otherDm)) <= stopS &&
      timeS + widthS + Math.max(0, sweep * (dm - otherDm)) >= startS;
    const owner = truth.find((pulse) => {
      const pulseS = pulse.widthMs / 1000;
      const share = Math.sqrt(pulseS / Math.hypot(pulseS, sweep * (dm - pulse.dm)));
      return (
        Math.max(pulse.snr, pulse.injectedSnr) * share > 0.4 * snr &&
        meets(pulse.timeS - pulseS, pulse.timeS + 3 * pulseS, pulse.dm)
      );
    });
    // A search that drops deviant blocks may cut out a bright pulse's core. Its wings are then all there is to find.
    if (owner) return owner.snr >= 0.8 * snr ? WING : UNCLEAR;
    if (snr > BRIGHTEST_NOISE) return INTERFERENCE;
    const episodes = interference.filter((one) => meets(one.timeS - one.durationS / 2, one.timeS + one.durationS, 0));
    const isExplained = episodes.some(({ durationS }) => durationS < LONGEST_BURST_S || candidates.events[row]! > 3);
    return isExplained ? INTERFERENCE : NOISE;
  });
}
