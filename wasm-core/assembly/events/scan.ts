import { Column } from "../column";

/** Where a scan stands, and the columns that it fills. */
@unmanaged export class Scan {
  at: usize;
  lines: i32;
  rows: i32;
  /** A comment that the caller has dealt with, line end included. Joined files repeat their header every few rows. */
  comment: usize;
  commentBytes: usize;
  dm: Column<f32>;
  snr: Column<f32>;
  timeS: Column<f64>;
  sample: Column<u32>;
  downfact: Column<u32>;
  keyHash: Column<f64>;
  lineStart: Column<usize>;
}
