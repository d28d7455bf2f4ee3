import { type ChunkSink, type InputFile, readChunks } from "./input-file.ts";

/** Reads a text file as UTF-8. Windows' shells and spreadsheets write UTF-16, behind a byte-order mark. */
export function readText(file: InputFile, sink: ChunkSink, buffer?: Uint8Array): Promise<void> {
  let decoder: InstanceType<typeof TextDecoder> | false | undefined;
  const recode: ChunkSink = (chunk) => {
    decoder ??= chunk[0]! >= 0xfe && new TextDecoder(chunk[0] === 0xff ? "utf-16le" : "utf-16be");
    return sink(decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk);
  };
  return readChunks(file, recode, buffer);
}

/** The lines in the first `bytes` of a text file. */
export async function readFirstLines(file: InputFile, bytes: number): Promise<string[]> {
  let head = Buffer.alloc(0);
  await readText(file, (chunk) => {
    head = Buffer.concat([head, chunk.subarray(0, bytes - head.length)]);
    return head.length >= bytes;
  });
  return new TextDecoder().decode(head).split(/\r\n?|\n/);
}
