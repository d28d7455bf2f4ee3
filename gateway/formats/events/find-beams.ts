import { setImmediate } from "node:timers/promises";
import { readSpool } from "../spool.ts";
import type { BeamInput } from "./beam-input.ts";
import { clusterKey, partitionClusters } from "./cluster-file.ts";
import { groupFiles, type Search } from "./group-files.ts";
import { inspect, labelOf } from "./input-file.ts";
import { nameBeams } from "./name-beams.ts";
import { keyId, NO_KEY, type ObservationKey } from "./observations.ts";
import type { Partition } from "./partition.ts";
import { walk } from "./walk.ts";

// Beyond this many files, the lists of each beam's files wait on disk.
const HELD_FILES = 100_000;

export interface FoundBeam {
  name: string;
  key?: ObservationKey;
  listed?: BeamInput["listed"];
  /** Its file, or the first of them. */
  label: string;
  input(): BeamInput;
}

export interface FindOptions {
  /** A folder not to read where it is met as a subfolder. */
  ignore?: string;
  /** D-RAPID's cluster file. */
  clusters?: string;
}

/** Finds the beams in files, folders and archives, in order of name. Only surveys and archives are read for it. */
export async function findBeams(
  paths: readonly string[],
  search: Search,
  options: FindOptions = {},
): Promise<FoundBeam[]> {
  const { spool } = search;
  const clusters =
    options.clusters === undefined ? undefined : await partitionClusters(inspect(options.clusters), spool);
  const found: (FoundBeam & { folder: string })[] = [];
  let files = 0;

  function shelve(input: BeamInput): () => BeamInput {
    const start = spool.size;
    spool.append(JSON.stringify(input));
    const size = spool.size - start;
    return () => JSON.parse(readSpool(spool.path, start, size).toString());
  }
  const hold = (input: BeamInput) => () => input;

  for (const listing of walk(paths, options.ignore, search)) {
    // A turn for Ctrl-C.
    await setImmediate();
    for (const { folder, ...input } of await groupFiles(listing, search)) {
      files += input.files.length;
      const { name, key, listed } = input;
      found.push({
        name,
        key,
        listed,
        folder,
        label: labelOf(input.files[0]!),
        input: (files > HELD_FILES ? shelve : hold)(input),
      });
    }
  }
  if (files > HELD_FILES) spool.flush();

  const names = nameBeams(found);
  const beams = found
    .map(
      ({ key, listed, label, input }, i): FoundBeam => ({
        name: names[i]!,
        key,
        listed,
        label,
        input: () => ({ ...input(), name: names[i]! }),
      }),
    )
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return clusters ? joinClusters(beams, clusters, options.clusters!, search) : beams;
}

/** Gives each beam its rows of the cluster file, and reports rows that belong to no beam. */
function joinClusters(
  beams: FoundBeam[],
  clusters: Map<string, Partition>,
  label: string,
  search: Search,
): FoundBeam[] {
  const unused = new Set(clusters.keys());
  const joined = beams.map((beam) => {
    // A file that names no observation can only mean the one beam that there is.
    const id = keyId(beams.length === 1 && clusters.has(keyId(NO_KEY)) ? NO_KEY : clusterKey(beam));
    unused.delete(id);
    return { ...beam, input: (): BeamInput => ({ ...beam.input(), clusters: clusters.get(id) ?? "none" }) };
  });
  const describe = (id: string) =>
    `the clusters of "${id.split("\n").join(",")}" (survey,mjd,pointing,beam) match no beam`;
  const [first] = unused;
  if (first !== undefined && unused.size === clusters.size) {
    search.refuse({
      input: label,
      reason: `${label}: ${describe(first)}, nor do any others. Is it this survey's file?`,
    });
  } else {
    for (const id of unused) search.skip(label, describe(id));
  }
  return joined;
}
