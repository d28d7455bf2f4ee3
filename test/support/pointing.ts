import { singlepulseText } from "../../gateway/formats/simulated/singlepulse-text.ts";
import { simulateBeam } from "../../services/simulation/simulate-beam.ts";

export const BURST = { timeS: 1, dm: 180, widthMs: 3 };
export const DISPERSED_INTERFERENCE = { timeS: 2.2, dm: 110, widthMs: 3, snr: 16 };
const BURST_SNRS = { 3: 14, 4: 30, 5: 18 };

/** Thirteen beams. A burst shows in three, and something just as dispersed shows alike in all. */
export function simulatePointing(core, seed) {
  return Array.from({ length: 13 }, (_, index) => {
    const pulses = [DISPERSED_INTERFERENCE, ...(BURST_SNRS[index] ? [{ ...BURST, snr: BURST_SNRS[index] }] : [])];
    return simulateBeam(core, {
      name: `beam${index}`,
      durationS: 3,
      highDm: 250,
      seed,
      noiseSeed: seed + index,
      pulses,
    }).beam;
  });
}

/** A beam's events as PRESTO writes them. */
export const singlepulseOf = ({ events }) => Buffer.concat([...singlepulseText(events)]).toString();
