import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Call at the top of a test file. Returns a function that makes new folders, all removed when the file ends. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), "pulsift-test-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, "t"));
}
