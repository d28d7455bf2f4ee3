import { createReadBuffer, type InputFile } from "./input-file.ts";
import { createLineBatches, type LinePiece } from "./line-batches.ts";
import { readText } from "./read-text.ts";
import { FileRows, type RowFormat } from "./row-reader.ts";

/** Shows the files' lines to `use`, in batches. Returns the number of rows that it counted in each file. */
export async function readLines(
  files: readonly InputFile[],
  format: RowFormat,
  use: (text: Buffer, pieces: LinePiece[]) => void,
): Promise<number[]> {
  const batches = createLineBatches(use);
  const buffer = createReadBuffer(files);
  const readers = files.map(({ label }) => new FileRows(label, format));
  for (const [i, reader] of readers.entries()) {
    await readText(files[i]!, (chunk) => batches.push(reader, chunk), buffer);
    batches.endFile(reader);
  }
  batches.end();
  return readers.map(({ rows }) => rows);
}
