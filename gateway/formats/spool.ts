import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { unwritable } from "./write-whole.ts";

const HELD_BYTES = 1 << 18;

/** A file that grows at its end, for what must not stay in memory. */
export interface Spool {
  readonly path: string;
  readonly size: number;
  /** Keeps `data` until the next flush, so it must not be reused. */
  append(data: Uint8Array | string): void;
  /** Puts all that was appended into the file. */
  flush(): void;
}

export function createSpool(path: string): Spool {
  let held: Uint8Array[] = [];
  let [size, written] = [0, 0];
  function flush(): void {
    try {
      appendFileSync(path, held.length === 1 ? held[0]! : Buffer.concat(held));
    } catch (cause) {
      throw unwritable(path, cause);
    }
    held = [];
    written = size;
  }
  return {
    path,
    flush,
    get size() {
      return size;
    },
    append(data) {
      const bytes = typeof data === "string" ? Buffer.from(data) : data;
      held.push(bytes);
      size += bytes.length;
      if (size - written >= HELD_BYTES) flush();
    },
  };
}

/** A stretch of a flushed spool, in memory of its own. */
export function readSpool(path: string, start: number, size: number): Buffer<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(size);
  const descriptor = openSync(path, "r");
  try {
    if (readSync(descriptor, bytes, 0, size, start) < size) throw new Error(`${path}: it has been cut short`);
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}
