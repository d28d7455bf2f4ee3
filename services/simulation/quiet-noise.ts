import type { Core } from "../../wasm-core/src/core.ts";
import type { Scene } from "../../wasm-core/src/simulation/scene.ts";
import { type OnEvent, searchScene } from "../../wasm-core/src/simulation/search-scene.ts";
import type { Dice } from "./dice.ts";
import type { Setup } from "./setup.ts";
import { total } from "./subbands.ts";

// A long stretch of noise is nearly all below the threshold. So a short one is searched to a lower threshold; each
// S/N is raised to the one that is as rare in the long stretch; and each group of events is moved to a random time.

const MOST_SPEED_UP = 100;
const LOWEST_THRESHOLD = 3.8;
const FEWEST_SAMPLES = 500;

/** The logarithm of the Gaussian tail beyond `z`, but for a constant. */
const logTail = (z: number) => -(z * z) / 2 - Math.log(z);

/** The S/N that noise passes `times` as often as it passes `snr`. */
function asOften(snr: number, times: number): number {
  let z = snr;
  for (let round = 0; round < 5; round++) z += (logTail(z) - logTail(snr) - Math.log(times)) / (z + 1 / z);
  return z;
}

/** How much noise is searched, to stand for the quiet stretch. */
export function quickSeconds({ quietS, passes, threshold, noiseLevel }: Setup): number {
  const speedUp = Math.min(MOST_SPEED_UP, Math.exp(logTail(LOWEST_THRESHOLD) - logTail(threshold / noiseLevel)));
  return Math.min(quietS, Math.max(quietS / speedUp, FEWEST_SAMPLES * passes.at(-1)!.sampleS));
}

interface Group {
  trial: number;
  /** The last trial that may still join it. */
  openTo: number;
  middleS: number;
  widthS: number;
  shiftS: number;
}

/** Makes the events of the quiet stretch, which follows the stretch with the signals. */
export function searchQuiet(
  core: Core,
  setup: Setup,
  scene: Scene,
  trials: { dm: number; sampleS: number }[],
  dice: Dice,
  onEvent: OnEvent,
): void {
  const { durationS, quietS, noiseLevel, split } = setup;
  const searchedS = quickSeconds(setup);
  const speedUp = quietS / searchedS;
  const threshold = asOften(setup.threshold / noiseLevel, speedUp);
  // A lower peak is broader in DM. Sweeping faster gives it the breadth of the peak that it stands for.
  const stretch = (setup.threshold / noiseLevel / threshold) ** 2;
  const meanDelaySPerDm = total(split.delaySPerDm) / setup.subbands;
  const subbands = { ...split, delaySPerDm: split.delaySPerDm.map((delay) => delay * stretch) };
  const quick = {
    ...scene,
    subbands,
    threshold,
    bursts: [],
    durationS: searchedS,
    noiseLevel: 1,
    noiseSeed: ~scene.noiseSeed,
  };

  const events: Parameters<OnEvent>[] = [];
  let groups: Group[] = [];
  let lastTrial = 0;
  searchScene(core, quick, (trial, sample, downfact, snr) => {
    if (trial !== lastTrial) groups = groups.filter((group) => group.trial < trial && trial <= group.openTo);
    lastTrial = trial;
    const { dm, sampleS } = trials[trial]!;
    // At mid-band, a group stands still.
    const middleS = sample * sampleS + dm * stretch * meanDelaySPerDm;
    const widthS = (downfact + 2) * sampleS;
    let group = groups.find((open) => Math.abs(open.middleS - middleS) < (open.widthS + widthS) / 2);
    if (!group) {
      group = { trial, openTo: 0, middleS, widthS, shiftS: dice.uniform(0, quietS) };
      groups.push(group);
    }
    Object.assign(group, { trial, openTo: trial + 4 + downfact / 2, middleS, widthS });
    const timeS = durationS + ((middleS - dm * meanDelaySPerDm + group.shiftS) % quietS);
    events.push([trial, Math.ceil(timeS / sampleS), downfact, noiseLevel * asOften(snr, 1 / speedUp)]);
  });
  for (const event of events.sort((a, b) => a[1] - b[1])) onEvent(...event);
}
