import { checkpoint } from "../arena";
import { Column } from "../column";
import { LEVELS, snrLevel } from "./count-events";

// About one cell for each dot that a plot has room for.
const TIME_CELLS = 400;
const DM_CELLS = 160;

/**
 * Lists the `kept` events most worth drawing, best first: the brightest of each cell, then the others, each kind by
 * falling S/N. A storm thus takes up no more of the list than of the plot.
 */
export function pickBackground(
  count: i32, timeS: Column<f64>, snr: Column<f32>, trial: Column<u32>,
  startS: f64, stopS: f64, trials: i32, kept: u32, picked: Column<i32>,
): void {
  const cellsPerS = TIME_CELLS / max(stopS - startS, 1e-9);
  const cellsPerTrial = f64(DM_CELLS) / trials;
  const key = Column.take<u16>(count);
  // One more than the event, so that zero is an empty cell.
  const brightest = Column.zeroed<i32>(TIME_CELLS * DM_CELLS);
  for (let i = 0; i < count; i++) {
    const column = min(u32((timeS[i] - startS) * cellsPerS), u32(TIME_CELLS - 1));
    const cell = i32(min(u32(trial[i] * cellsPerTrial), u32(DM_CELLS - 1)) * TIME_CELLS + column);
    if (brightest[cell] == 0 || snr[i] > snr[brightest[cell] - 1]) brightest[cell] = i + 1;
    key[i] = u16(2 * LEVELS - 1 - snrLevel(snr[i]));
  }
  for (let cell = 0; cell < TIME_CELLS * DM_CELLS; cell++) {
    const event = brightest[cell] - 1;
    if (event >= 0) key[event] = key[event] - u16(LEVELS);
  }
  checkpoint();

  const next = Column.zeroed<u32>(2 * LEVELS + 1);
  for (let i = 0; i < count; i++) next[i32(key[i]) + 1] = next[i32(key[i]) + 1] + 1;
  for (let k = 1; k < 2 * LEVELS; k++) next[k] = next[k] + next[k - 1];
  for (let i = 0; i < count; i++) {
    const place = next[key[i]];
    if (place >= kept) continue;
    picked[place] = i;
    next[key[i]] = place + 1;
  }
}
