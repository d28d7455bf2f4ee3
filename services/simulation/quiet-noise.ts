import type { Core } from "../../wasm-core/src/core.ts";
import type { Pass, Scene } from "../../wasm-core/src/simulation/scene.ts";
import { type OnEvent, searchScene } from "../../wasm-core/src/simulation/search-scene.ts";
import type { Dice } from "./dice.ts";
import type { Setup } from "./setup.ts";
import { total } from "./subbands.ts";

// A long stretch of noise is nearly all below the threshold. So a short one is searched to a lower threshold; each
// S/N is raised to the one that is as rare in the long stretch; and each group of events is moved to a random time.

const MOST_SPEED_UP = 1000;
const LOWEST_THRESHOLD = 3.4;
const FEWEST_SAMPLES = 2000;
// The short stretch is crowded, so a wide event lies over narrow ones that have nothing to do with it.
const KINDRED_WIDTHS = 3.5;

/** The logarithm of the Gaussian tail beyond `z`, but for a constant. */
const logTail = (z: number) => -(z * z) / 2 - Math.log(z);

/** The S/N that noise passes `times` as often as it passes `snr`. */
function asOften(snr: number, times: number): number {
  let z = snr;
  for (let round = 0; round < 5; round++) z += (logTail(z) - logTail(snr) - Math.log(times)) / (z + 1 / z);
  return z;
}

/** Roughly how many events the quiet stretch will hold. */
export function quietEvents({ quietS, passes, threshold, noiseLevel }: Setup): number {
  const boxcars = passes.reduce(
    (sum, pass) => sum + (pass.dms.length * quietS * Math.min(7, pass.boxcars.length)) / pass.sampleS,
    0,
  );
  return (boxcars * Math.exp(logTail(threshold / noiseLevel))) / Math.sqrt(2 * Math.PI);
}

/** How many times faster than a full search the quiet stretch can be made. */
export function mostSpeedUp({ threshold, noiseLevel }: Pick<Setup, "threshold" | "noiseLevel">): number {
  return Math.min(MOST_SPEED_UP, Math.exp(logTail(LOWEST_THRESHOLD) - logTail(threshold / noiseLevel)));
}

/** How much noise is searched, to stand for the quiet stretch. */
export function quickSeconds(setup: Setup, sampleS: number): number {
  return Math.min(setup.quietS, Math.max(setup.quietS / mostSpeedUp(setup), FEWEST_SAMPLES * sampleS));
}

interface Group {
  trial: number;
  /** The last trial that may still join it. */
  openTo: number;
  middleS: number;
  widthS: number;
  shiftS: number;
}

/** Searches the short stretch of one pass, and returns its events as those of the long one. */
function searchPass(core: Core, setup: Setup, scene: Scene, pass: Pass, dice: Dice): Parameters<OnEvent>[] {
  const { durationS, quietS, noiseLevel, split } = setup;
  const { dms, sampleS } = pass;
  const searchedS = quickSeconds(setup, sampleS);
  const shortening = quietS / searchedS;
  // A lower peak is broader in time, so pruning leaves fewer events of it. A still lower threshold makes up for that.
  const speedUp = (shortening * setup.threshold) / noiseLevel / asOften(setup.threshold / noiseLevel, shortening);
  const threshold = asOften(setup.threshold / noiseLevel, speedUp);
  // A lower peak is broader in DM. Sweeping faster gives it the breadth of the peak that it stands for.
  const stretch = (setup.threshold / noiseLevel / threshold) ** 2;
  const meanDelaySPerDm = total(split.delaySPerDm) / setup.subbands;
  const subbands = { ...split, delaySPerDm: split.delaySPerDm.map((delay) => delay * stretch) };
  const noiseSeed = dice.whole(0, 2 ** 32 - 1);
  const quick = {
    ...scene,
    passes: [pass],
    subbands,
    threshold,
    bursts: [],
    durationS: searchedS,
    noiseLevel: 1,
    noiseSeed,
  };

  const events: Parameters<OnEvent>[] = [];
  let groups: Group[] = [];
  let lastTrial = 0;
  searchScene(core, quick, (trial, sample, downfact, snr) => {
    if (trial !== lastTrial) groups = groups.filter((group) => group.trial < trial && trial <= group.openTo);
    lastTrial = trial;
    // At mid-band, a group stands still.
    const middleS = sample * sampleS + dms[trial]! * stretch * meanDelaySPerDm;
    const widthS = (downfact + 2) * sampleS;
    const joined = groups.find(
      (open) =>
        Math.abs(open.middleS - middleS) < (open.widthS + widthS) / 2 &&
        Math.max(open.widthS / widthS, widthS / open.widthS) < KINDRED_WIDTHS,
    );
    const shiftS = joined?.shiftS ?? dice.uniform(0, quietS);
    const group = { trial, openTo: trial + 4 + downfact / 2, middleS, widthS, shiftS };
    if (joined) Object.assign(joined, group);
    else groups.push(group);
    const timeS = durationS + ((middleS - dms[trial]! * meanDelaySPerDm + shiftS) % quietS);
    events.push([trial, Math.ceil(timeS / sampleS), downfact, noiseLevel * asOften(snr, 1 / speedUp)]);
  });
  return events.sort((a, b) => a[1] - b[1]);
}

/** Makes the events of the quiet stretch, which follows the stretch with the signals. */
export function searchQuiet(core: Core, setup: Setup, scene: Scene, dice: Dice, onEvent: OnEvent): void {
  let firstTrial = 0;
  for (const pass of setup.passes) {
    for (const [trial, ...event] of searchPass(core, setup, scene, pass, dice)) onEvent(firstTrial + trial, ...event);
    firstTrial += pass.dms.length;
  }
}
