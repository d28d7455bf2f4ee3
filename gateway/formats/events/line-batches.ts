import { LIMITS } from "../../../services/domain/limits.ts";
import type { FileRows } from "./row-reader.ts";

const LF = 0x0a;
const CR = 0x0d;
// Small enough to stay in the processor's cache between reading and parsing.
const BATCH_BYTES = 1 << 17;
const BATCH_PIECES = 1024;
// PRESTO right-aligns its last column, so a cut within it leaves a valid number, in a line that is too short.
const PRESTO_ROW_BYTES = 48;
const CUT_ROW = /^.{39}\d {5}(?: \d|\d\d?)$/;

export interface LinePiece {
  end: number;
  reader: FileRows;
}

/** Gathers the chunks of any number of files into batches of whole lines. */
export interface LineBatches {
  push(reader: FileRows, chunk: Uint8Array): void;
  endFile(reader: FileRows): void;
  /** Call after the last file. */
  end(): void;
}

// Fresh memory costs more than filling it does, so each run of files leaves its buffer to the next.
let spareText: Buffer | undefined;

export function createLineBatches(use: (text: Buffer, pieces: LinePiece[]) => void): LineBatches {
  let text = spareText ?? Buffer.alloc(0);
  spareText = undefined;
  let pieces: LinePiece[] = [];
  let ended: FileRows[] = [];
  let [whole, length, lastLineBytes] = [0, 0, 0];

  function flush(): void {
    if (pieces.length > 0) use(text, pieces);
    for (const reader of ended) reader.finish();
    text.copyWithin(0, whole, length);
    length -= whole;
    whole = 0;
    pieces = [];
    ended = [];
  }

  function addPiece(reader: FileRows, end: number): void {
    whole = end;
    pieces.push({ reader, end });
    if (whole >= BATCH_BYTES || pieces.length >= BATCH_PIECES) flush();
  }

  /** Where the line that holds `at` starts, looking back no further than `floor`. */
  function lineStart(at: number, floor: number): number {
    let start = at;
    while (start > floor && text[start - 1] !== LF && text[start - 1] !== CR) start--;
    return start;
  }

  function refuse(reader: FileRows, cause: string): never {
    flush();
    throw reader.error(cause, reader.lines + 1);
  }

  function push(reader: FileRows, chunk: Uint8Array): void {
    // One byte is kept free, for a last line that lacks its end.
    if (length + chunk.length >= text.length) text = Buffer.concat([text], 2 * (length + chunk.length) + 1);
    text.set(chunk, length);
    length += chunk.length;
    if (length - whole > LIMITS.lineBytes && lineStart(whole + LIMITS.lineBytes + 1, whole) === whole) {
      refuse(reader, `the line is longer than the limit of ${LIMITS.lineBytes} bytes. Is this a text file?`);
    }
    // A CR may yet be followed by its LF.
    const end = lineStart(text[length - 1] === CR ? length - 1 : length, whole);
    if (end <= whole) return;
    if (end < length) {
      const lastEnd = end - (text[end - 2] === CR ? 2 : 1);
      lastLineBytes = lastEnd - lineStart(lastEnd, whole);
    }
    addPiece(reader, end);
  }

  return {
    end() {
      flush();
      spareText = text;
    },
    push(reader, chunk) {
      if (chunk.length <= BATCH_BYTES) push(reader, chunk);
      else for (let at = 0; at < chunk.length; at += BATCH_BYTES) push(reader, chunk.subarray(at, at + BATCH_BYTES));
    },
    endFile(reader) {
      if (length > whole) {
        if (lastLineBytes === PRESTO_ROW_BYTES && CUT_ROW.test(text.toString("latin1", whole, length))) {
          refuse(reader, "the last line is cut off. Is the file still being written?");
        }
        text[length++] = LF;
        addPiece(reader, length);
      }
      ended.push(reader);
      lastLineBytes = 0;
    },
  };
}
