import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { PulsiftError } from "../../services/domain/error.ts";

type Chunk = string | Uint8Array;

let written = 0;

/**
 * Writes a file, and its folder if need be, so that it appears whole or not at all. A `durable` one is on the disk
 * itself when this resolves.
 */
export async function writeWhole(
  path: string,
  content: Chunk | Iterable<Chunk> | AsyncIterable<Chunk>,
  { durable = false } = {},
): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}-${written++}.part`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, content, { flush: durable });
    await rename(draft, path);
    // The new name is the folder's data. Windows cannot sync a folder.
    if (durable && process.platform !== "win32") {
      const folder = await open(dirname(path));
      await folder.sync().finally(() => folder.close());
    }
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw unwritable(path, cause);
  }
}

/** Words a failure of the system to write `path`. Any other error stays as it is. */
export function unwritable(path: string, cause: unknown): unknown {
  if (!(cause instanceof Error && "syscall" in cause)) return cause;
  return new PulsiftError("failed_precondition", `${path}: cannot write it (${cause.message.split(",")[0]})`, {
    cause,
  });
}
