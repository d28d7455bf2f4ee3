// `promises` is loaded only when it is first used, which `sift` seldom does.
import { promises, realpathSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PulsiftError } from "../../services/domain/error.ts";

type Chunk = string | Uint8Array;
type Content = Chunk | Iterable<Chunk> | AsyncIterable<Chunk>;

export const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

let written = 0;
const drafts = new Set<string>();

function dropDraftsAndStop(signal: NodeJS.Signals): void {
  for (const draft of drafts) {
    rmSync(draft, { recursive: true, force: true });
    forget(draft);
  }
  process.kill(process.pid, signal);
}

function forget(draft: string): void {
  drafts.delete(draft);
  if (drafts.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, dropDraftsAndStop);
}

/** Runs `write`, and then removes what is left at `draft`: also after a failure, or on Ctrl-C. */
export async function withDraft(draft: string, write: () => Promise<void>): Promise<void> {
  // Only for this long, since a handler makes Ctrl-C wait for any long computation.
  if (drafts.add(draft).size === 1) for (const signal of STOP_SIGNALS) process.on(signal, dropDraftsAndStop);
  try {
    await write();
  } finally {
    await promises.rm(draft, { recursive: true, force: true }).catch(() => {});
    forget(draft);
  }
}

async function replace(path: string, content: Content, durable: boolean): Promise<void> {
  await promises.mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}-${written++}.part`);
  await withDraft(draft, async () => {
    await promises.writeFile(draft, content, { flush: durable });
    await promises.rename(draft, path);
  });
  // The new name is the folder's data. Windows cannot sync a folder.
  if (durable && process.platform !== "win32") {
    const folder = await promises.open(dirname(path));
    await folder.sync().finally(() => folder.close());
  }
}

/**
 * Writes a file, and its folder if need be, so that it appears whole or not at all. A `durable` one is on the disk
 * itself when this resolves. A link, a pipe or a device such as /dev/null is written through, and stays what it is.
 */
export async function writeWhole(path: string, content: Content, { durable = false } = {}): Promise<void> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) await promises.writeFile(path, content);
    else await replace(stats ? realpathSync(path) : path, content, durable);
  } catch (cause) {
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
