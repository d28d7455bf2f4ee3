import { createHash } from "node:crypto";
import { appendFile, readFile } from "node:fs/promises";
import type { Study, Trial, TrialKey } from "../../../services/classification/experiment.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import { VERSION } from "../../../services/domain/version.ts";
import { unwritable, writeWhole } from "../write-whole.ts";

const FORMAT = "pulsift-trials";
const JOURNAL_VERSION = 1;

/** The trials that have ended, a line of JSON each, so that a study can resume. */
export interface Journal {
  find(key: TrialKey): Trial | undefined;
  add(trial: Trial): Promise<void>;
}

/** Changes with all that a trial's result depends on, but for its own place in the grid. */
export function fingerprint({ table, folds, seed }: Study, top: number | undefined): string {
  const { features, labels, classes, positive, rows, peakDm, meanSnr } = table;
  const hash = createHash("sha256").update(
    JSON.stringify([VERSION, seed, top, classes, positive, features.columns.map(({ name }) => name)]),
  );
  for (const array of [labels, rows, folds, peakDm, meanSnr, ...features.columns.map(({ numbers }) => numbers)])
    hash.update(array ?? "");
  return hash.digest("hex");
}

const nameOf = ({ alm, select, learner, smote, fold }: TrialKey) => [alm, select, learner, smote, fold].join();
const lineOf = (trial: Trial) => `${JSON.stringify({ ...trial, missed: [...trial.missed] })}\n`;

// An interruption may cut a line short. That trial is simply run again.
function parseLine(line: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

export async function openJournal(path: string, study: string): Promise<Journal> {
  const text = await readFile(path, "utf8").catch(() => "");
  const [head, ...lines] = text === "" ? [] : text.split("\n").map(parseLine);
  const refuse = (cause: string) =>
    new PulsiftError("failed_precondition", `${path}: ${cause}. Remove it, or choose another folder.`);
  if (head && (head.format !== FORMAT || head.version !== JOURNAL_VERSION))
    throw refuse(`it has version ${head.version} of the journal, and this pulsift reads version ${JOURNAL_VERSION}`);
  if (head && head.study !== study) throw refuse("it holds trials of another table, seed, --top or release");

  const trials = new Map<string, Trial>();
  for (const line of lines) {
    if (!Array.isArray(line.missed)) continue;
    const trial = { ...line, missed: Uint32Array.from(line.missed) } as Trial;
    trials.set(nameOf(trial), trial);
  }
  await writeWhole(path, [
    `${JSON.stringify({ format: FORMAT, version: JOURNAL_VERSION, study })}\n`,
    ...[...trials.values()].map(lineOf),
  ]);
  let written = Promise.resolve();
  return {
    find: (key) => trials.get(nameOf(key)),
    add(trial) {
      trials.set(nameOf(trial), trial);
      written = written.then(() =>
        appendFile(path, lineOf(trial)).catch((cause) => Promise.reject(unwritable(path, cause))),
      );
      return written;
    },
  };
}
