import { type Beam, createBeam, createEvents, type ListedCandidates } from "../../../services/domain/beam.ts";
import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { pickRows } from "../../../services/domain/pick.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import { tooMany } from "../events/beam-events.ts";
import { keyedName } from "../events/file-names.ts";
import type { InputFile } from "../events/input-file.ts";
import { readFirstLines } from "../events/read-text.ts";
import { readTable } from "../table/read-table.ts";
import { heimdallList } from "./heimdall.ts";
import { transientxList } from "./transientx.ts";

const HEAD_BYTES = 1 << 14;

export interface ListedFile {
  beams: Beam[];
  /** As in `SearchList`. */
  knowsStart?: boolean;
}

/** Says what a `.cand` or `.cands` file is, if it is no list of single pulses. Other programs use these endings too. */
export async function otherKindOfList(file: InputFile): Promise<string | undefined> {
  const lines = await readFirstLines(file, HEAD_BYTES);
  if (/_ACCEL_\d+(_JERK_\d+)?\.cand$/.test(file.label) || lines.some((line) => line.includes("\0"))) {
    return "not text, so not Heimdall's candidates but perhaps accelsearch's";
  }
  return lines.some((line) => /^#.*\sf0(_old|_new)?\s/i.test(line)) ? "PulsarX's folded candidates" : undefined;
}

/** Reads Heimdall's or TransientX's candidates, as one beam or, where the rows name several, as those. */
export async function readListed(core: Core, file: InputFile, stem: string): Promise<ListedFile> {
  const head = await readFirstLines(file, HEAD_BYTES);
  if (head.every((line) => /^\s*(#|$)/.test(line)) && head.join("\n").length < HEAD_BYTES / 2) {
    return { beams: [createBeam(stem, createEvents(0))] };
  }
  const table = await readTable(file, { core });
  const { length } = table.columns;
  if (![9, 11, 14].includes(length)) {
    const expected = "Heimdall's 9 or 14 columns, or TransientX's 11";
    throw invalid(
      `${file.label}:${table.lines[0] ?? 1}: expected ${expected}, found ${length}. Is the file still being written?`,
    );
  }
  const { listed, beams, observation, isOnePointing, knowsStart } =
    length === 11 ? transientxList(table, stem) : heimdallList(table);

  const rowsOf = new Map<string, number[]>();
  for (const row of table.lines.keys()) {
    const key = beams[row] ?? "";
    if (!rowsOf.has(key)) rowsOf.set(key, []);
    if (rowsOf.get(key)!.push(row) > LIMITS.listedInBeam) throw tooMany(file.label, LIMITS.listedInBeam, "candidates");
    if (rowsOf.size > LIMITS.beamsInPointing)
      throw invalid(`${file.label}: over the limit of ${LIMITS.beamsInPointing} beams in one list`);
  }
  const isSeveral = rowsOf.size > 1;
  return {
    knowsStart,
    beams: [...rowsOf].map(([key, rows]) =>
      createBeam(isSeveral ? keyedName(stem, [key]) : stem, createEvents(0), {
        listed: pickRows<ListedCandidates>(listed, rows),
        observation: { ...observation, pointing: isSeveral && isOnePointing ? stem : undefined },
      }),
    ),
  };
}
