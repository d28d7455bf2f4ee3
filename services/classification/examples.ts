import type { Table } from "../domain/table.ts";

/** Labelled rows. */
export interface Examples {
  /** Number columns only. NaN is a missing value. */
  features: Table;
  /** Each row's place in `classes`. */
  labels: Uint32Array;
  classes: string[];
  /** The classes that count as found. */
  positive: string[];
  /** How much each row counts: above 0, and about 1 on average. */
  weights?: Float32Array | undefined;
}
