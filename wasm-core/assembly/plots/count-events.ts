import { checkpoint } from "../arena";
import { Column } from "../column";

/** Positive floats order as their bits do, so the top bits sort S/N into levels a thousandth apart. */
export const LEVELS = 1 << 15;
const LOWEST_LEVEL = (127 - 8) << 10;

@inline export function snrLevel(snr: f32): i32 {
  return min(max((reinterpret<i32>(snr) >> 13) - LOWEST_LEVEL, 0), LEVELS - 1);
}

/** Writes the lowest and highest time, then the lowest and highest S/N. */
export function measureRanges(count: i32, timeS: Column<f64>, snr: Column<f32>, ranges: Column<f64>): void {
  let first = timeS[0], last = first;
  let faintest = snr[0], brightest = faintest;
  for (let i = 1; i < count; i++) {
    if (timeS[i] < first) first = timeS[i];
    if (timeS[i] > last) last = timeS[i];
    if (snr[i] < faintest) faintest = snr[i];
    if (snr[i] > brightest) brightest = snr[i];
  }
  ranges[0] = first;
  ranges[1] = last;
  ranges[2] = faintest;
  ranges[3] = brightest;
  checkpoint();
}

/** Counts the events between each two of `snrBins + 1` edges, and in each run of `trialsInBin` DM trials. */
export function countEvents(
  count: i32, snr: Column<f32>, trial: Column<u32>,
  snrEdges: Column<f32>, snrBins: i32, snrCounts: Column<u32>,
  trialsInBin: u32, dmBins: u32, dmCounts: Column<u32>,
): void {
  const binOfLevel = Column.take<u8>(LEVELS);
  for (let level = 0, bin = 0; level < LEVELS; level++) {
    while (bin + 1 < snrBins && snrLevel(snrEdges[bin + 1]) <= level) bin++;
    binOfLevel[level] = u8(bin);
  }
  memory.fill(snrCounts.address(0), 0, snrBins << 2);
  memory.fill(dmCounts.address(0), 0, dmBins << 2);
  for (let i = 0; i < count; i++) {
    const snrBin = i32(binOfLevel[snrLevel(snr[i])]);
    snrCounts[snrBin] = snrCounts[snrBin] + 1;
    const dmBin = i32(min(trial[i] / trialsInBin, dmBins - 1));
    dmCounts[dmBin] = dmCounts[dmBin] + 1;
  }
  checkpoint();
}
