import type { Core } from "../../../wasm-core/src/core.ts";
import { type ScannedRows, scanRows } from "../../../wasm-core/src/events/scan-rows.ts";
import type { NumberColumn } from "./header.ts";
import type { InputFile } from "./input-file.ts";
import { readLines } from "./read-lines.ts";
import { createRowFormat, type RowFormat } from "./row-reader.ts";

export const mustBeFinite = (value: number) => (Number.isFinite(Math.fround(value)) ? undefined : "a finite number");
const mustBeWhole = (value: number) => (value === value >>> 0 ? undefined : "a whole number from 0 to 4294967295");

export const EVENT_COLUMNS: readonly NumberColumn[] = [
  { name: "DM", spellings: ["dm"], check: mustBeFinite },
  // PRESTO writes inf or nan where a stretch of the series was constant.
  { name: "sigma", spellings: ["snr", "sigma", "sn"], check: () => undefined },
  { name: "time", spellings: ["time", "times"], check: mustBeFinite },
  { name: "sample", spellings: ["sample", "samples"], check: mustBeWhole },
  { name: "downfact", spellings: ["downfact", "downfactor"], check: mustBeWhole },
];

/** About how many rows the files hold, and rarely fewer than they do. */
export function guessRows(files: readonly InputFile[]): number {
  const rowBytes = (name: string) => (/\.singlepulse$/i.test(name) ? 47 : /\.gz$/i.test(name) ? 6 : 26);
  return files.reduce((sum, { size, label }) => sum + size / rowBytes(label.slice(-12)), 0);
}

export interface EventSink {
  /** Takes some rows, which last only for the call. */
  addRows(rows: ScannedRows): void;
  observationOf: RowFormat["observationOf"];
}

/** Parses files of events, in any of their forms. Returns the number of rows in each. */
export function parseEvents(core: Core, files: readonly InputFile[], sink: EventSink): Promise<number[]> {
  const format = createRowFormat(EVENT_COLUMNS, sink.observationOf);
  return readLines(files, format, (text, pieces) => scanRows(core, text, pieces, sink.addRows));
}
