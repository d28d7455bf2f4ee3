import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Beam } from "../../../services/domain/beam.ts";
import { invalid } from "../../../services/domain/error.ts";
import { createCore } from "../../../wasm-core/src/core.ts";
import { createSpool } from "../spool.ts";
import { type Refusal, readInput, refusal } from "./beam-input.ts";
import { findBeams } from "./find-beams.ts";

export interface ReadOptions {
  /** D-RAPID's cluster file. */
  clusters?: string;
  /** Hears of each file of another kind. */
  onSkipped?(input: string, reason: string): void;
  /** Hears of each bad input. Without it, they end the iteration with an error, after the good beams. */
  onRefused?(input: string, reason: string): void;
}

/** Reads the beams in files, folders and archives, one at a time and in order of name. */
export async function* readPaths(paths: readonly string[], options: ReadOptions): AsyncGenerator<Beam> {
  const { clusters, onSkipped = () => {}, onRefused } = options;
  const reasons: string[] = [];
  const refuse = ({ input, reason }: Refusal) => void (onRefused ? onRefused(input, reason) : reasons.push(reason));
  const [core, scratch] = [createCore(), mkdtempSync(join(tmpdir(), "pulsift-"))];
  try {
    const search = { core, spool: createSpool(join(scratch, "inputs")), skip: onSkipped, refuse };
    for (const { label, input } of await findBeams(paths, search, { clusters })) {
      const read = await readInput(core, input()).catch((cause) => refuse(refusal(label, cause)));
      read?.refused.forEach(refuse);
      if (read) yield read.beam;
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  if (reasons.length > 0) throw invalid(reasons.join("\n"));
}
