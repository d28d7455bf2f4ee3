import { type Beam, createClusters } from "../../../services/domain/beam.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import type { ShelvedList } from "../listed/shelve-listed.ts";
import { type BeamFacts, readInf } from "./inf.ts";
import { type FileRef, inspect, labelOf } from "./input-file.ts";
import type { ObservationKey } from "./observations.ts";
import { type Partition, readPartition } from "./partition.ts";
import { readBeam } from "./read-beam.ts";
import { readSurveyBeam } from "./survey.ts";

/** Where one beam's data is. It is plain data, so that the thread which sifts the beam can also read it. */
export interface BeamInput {
  name: string;
  /** Its event files, or the survey CSV that holds it. */
  files: FileRef[];
  inf?: FileRef;
  /** In a survey CSV: its key, and its rows. */
  key?: ObservationKey;
  events?: Partition;
  /** Where its file lists candidates and not events. */
  listed?: ShelvedList;
  /** Set where a cluster file applies: "none" if that lists nothing for this beam. */
  clusters?: Partition | "none";
}

/** An input that could not be used. The reason names it, with the line where there is one. */
export interface Refusal {
  input: string;
  reason: string;
}

/** Blames the file whose line the error names, such as one trial's among thousands, and else `input`. */
export function refusal(input: string, cause: unknown): Refusal {
  const reason = PulsiftError.from(cause).message;
  return { input: /^(.*?)(?::\d+: |: cannot read it)/s.exec(reason)?.[1] ?? input, reason };
}

/** Reads a beam. One whose `.inf` is bad can still be searched, so that file alone is then refused. */
export async function readInput(core: Core, input: BeamInput): Promise<{ beam: Beam; refused: Refusal[] }> {
  const { name, files, inf, events, clusters, listed } = input;
  if (listed) return { beam: (await import("../listed/shelve-listed.ts")).unshelveListed(name, listed), refused: [] };
  const beam = events ? readSurveyBeam(core, name, events) : await readBeam(core, name, files);
  beam.hasClusters = clusters !== undefined;
  if (typeof clusters === "object") beam.clusters = readPartition(createClusters, clusters);
  let facts: BeamFacts | undefined;
  try {
    facts = inf === undefined ? undefined : await readInf(inspect(inf));
  } catch (cause) {
    const { input, reason } = refusal(labelOf(inf!), cause);
    return { beam, refused: [{ input, reason: `${reason}. Its beam is read without it.` }] };
  }
  return { beam: { ...beam, ...facts }, refused: [] };
}
