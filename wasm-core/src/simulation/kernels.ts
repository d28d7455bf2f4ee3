/** What assembly/modules/simulation.ts exports. Rows are addresses of 32-bit floats. */
export interface Kernels {
  checkpoint(): void;
  seedRandom(seed: number, stream: number): void;
  fillNoise(row: number, count: number): void;
  coarsenNoise(row: number, count: number, fine: number, fineCount: number, start: number, ratio: number): void;
  addRedNoise(row: number, count: number, start: number, spacing: number, amplitude: number, key: number): void;
  addBurst(row: number, count: number, centre: number, box: number, sigma: number, tail: number, area: number): void;
  addRow(out: number, a: number, b: number, scale: number, count: number): void;
  sumFourRows(out: number, a: number, b: number, c: number, d: number, count: number): void;
  normalise(
    sums: number,
    series: number,
    count: number,
    block: number,
    mode: number,
    variance: number,
    level: number,
  ): void;
  findEvents(
    sums: number,
    count: number,
    widths: number,
    widthCount: number,
    threshold: number,
    anyOverlap: boolean,
    lists: number,
    found: number,
    hits: number,
  ): number;
}

export const SAMPLE_BYTES = 4;

/** Samples to take beyond a row's end, since kernels work in whole vectors. */
export const ROW_SLACK = 128;
