import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { lock } from "proper-lockfile";
import { invalid, PulsiftError } from "../../services/domain/error.ts";
import { findColumn, textsOf } from "../../services/domain/table.ts";
import { fileOfBytes } from "../formats/events/input-file.ts";
import { LABELS_FILE, LABELS_VERSION, labelsOf, readLabelTable } from "../formats/labels.ts";
import { csvChunks } from "../formats/write-csv.ts";
import { writeWhole } from "../formats/write-whole.ts";
import type { LabelChange, LabelPairs } from "./label-names.ts";

// Two servers may share a folder. The lock of one that was killed is taken over once it is stale.
const STALE_MS = 5000;
const RETRIES = { retries: 200, factor: 1, minTimeout: 40 };

const oneAtATime = pLimit(1);

async function readIfThere(path: string) {
  const file = existsSync(path) ? await readLabelTable(path) : undefined;
  return { table: file ?? { columns: [] }, labels: file ? labelsOf(file) : new Map<string, string>() };
}

/** The labels in a folder. The file is read each time, since another server or a person may have changed it. */
export async function storedLabels(folder: string): Promise<LabelPairs> {
  return [...(await readIfThere(join(folder, LABELS_FILE))).labels];
}

/** Rewrites the file with one id's row changed. Columns that a person has added are kept. */
async function rewrite(path: string, { id, beam, timeS, dm, label }: LabelChange): Promise<LabelPairs> {
  const { table, labels } = await readIfThere(path);
  const digits = (value: number | null, count: number) => (value === null ? "" : Number(value.toPrecision(count)));
  const cells = { id, beam, time_s: digits(timeS, 14), dm: digits(dm, 7), label, version: LABELS_VERSION };
  const own = Object.entries(cells).map(([name, cell]) => ({ name, cell: String(cell), old: findColumn(table, name) }));
  const added = table.columns.filter((column) => !own.some(({ old }) => old === column));

  const ids = own[0]!.old?.texts ?? [];
  const others = [...ids.keys()].filter((row) => ids[row] !== id);
  const before = ids.indexOf(id);
  // A row with a note stays, without its label.
  const isKept = label !== "" || added.some((column) => textsOf(column)[before]);
  const columns = [...own, ...added.map((old) => ({ name: old.name, cell: textsOf(old)[before] ?? "", old }))].map(
    ({ name, cell, old }) => {
      const texts = old ? textsOf(old) : [];
      return { name, texts: [...others.map((row) => texts[row] ?? ""), ...(isKept ? [cell] : [])] };
    },
  );
  const bytes = Buffer.concat([...csvChunks({ columns })]);
  if (label === "") labels.delete(id);
  else labels.set(id, label);
  // One odd name must not cost all the labels.
  const reread = await readLabelTable(fileOfBytes(path, bytes)).then(labelsOf, () => undefined);
  if (!isDeepStrictEqual(reread, labels)) throw invalid(`${path}: this id would not be read back. Rename its file.`);
  await writeWhole(path, bytes, { durable: true });
  return [...labels];
}

/** Sets or removes a label. It resolves, to all the labels, only once the change would outlast a power cut. */
export function changeLabel(folder: string, change: LabelChange): Promise<LabelPairs> {
  const path = join(folder, LABELS_FILE);
  return oneAtATime(async () => {
    const release = await lock(path, { realpath: false, stale: STALE_MS, retries: RETRIES }).catch((cause: Error) => {
      const message = `${path}: cannot write it (${cause.message.split(",")[0]})`;
      throw new PulsiftError("failed_precondition", message, { cause });
    });
    return rewrite(path, change).finally(release);
  });
}
