import { createBeam } from "../../services/domain/beam.ts";
import { createRandom } from "../../services/domain/random.ts";
import { eventsOf, SAMPLE_S } from "./events.ts";

/** A quickly made beam for tests of transports: `count` events, of which 100 in each 1,000 are a pulse at DM 150. */
export function toyBeam(count, seed = 1) {
  const random = createRandom(seed);
  const rows = Array.from({ length: count }, (_, i) => {
    const [start, step] = [Math.floor(i / 1000) * 40_000, i % 1000];
    if (step >= 100) {
      return {
        dm: Math.floor(random() * 500),
        snr: 5 + random() / 2,
        sample: 1 + start + Math.floor(random() * 40_000),
        downfact: 2,
      };
    }
    const offset = step - 50;
    const snr = 5 + 15 / (1 + (offset / 12) ** 2);
    return { dm: 150 + offset, snr, sample: start + 20_000 - offset, downfact: 9 + Math.abs(offset) };
  });
  return createBeam("toy", eventsOf(rows), { centreMhz: 1400, bandwidthMhz: (2 * SAMPLE_S * 1400 ** 3) / 8297.6 });
}

/** A beam as a `.singlepulse` file. */
export function singlepulseText({ events: { dm, snr, timeS, sample, downfact } }) {
  const lines = Array.from(
    dm,
    (_, i) => `${dm[i]} ${snr[i].toFixed(2)} ${timeS[i].toFixed(6)} ${sample[i]} ${downfact[i]}\n`,
  );
  return `# DM      Sigma      Time (s)     Sample    Downfact\n${lines.join("")}`;
}
