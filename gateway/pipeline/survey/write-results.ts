import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createClusters } from "../../../services/domain/beam.ts";
import { createCandidates } from "../../../services/domain/candidates.ts";
import { PulsiftError } from "../../../services/domain/error.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import { clusterKey, clusterTable } from "../../formats/events/cluster-file.ts";
import { NO_KEY } from "../../formats/events/observations.ts";
import { candidatesTable } from "../../formats/results/candidates-table.ts";
import { createCsvFile } from "../../formats/results/csv-file.ts";
import type { ResultFolder } from "../../formats/results/result-folder.ts";
import { sourcesTable } from "../../formats/results/sources-table.ts";
import { writeWhole } from "../../formats/write-whole.ts";
import type { SiftedBeam } from "./sift-in-order.ts";

/** Writes one of a run's results into the folder's drafts. It gets each beam once, in a fixed order. */
export interface ResultWriter {
  add(beam: SiftedBeam): void | Promise<void>;
  finish(): void | Promise<void>;
}

/** The first beam settles the feature columns. A later one may lack them, as listed candidates do. */
export function candidatesWriter({ drafts }: ResultFolder, core: Core): ResultWriter {
  const file = createCsvFile(join(drafts, "candidates.csv"), core);
  let featureNames: string[] | undefined;
  return {
    add({ response: { candidates } }) {
      const names = candidates.features.columns.map(({ name }) => name);
      featureNames ??= names;
      if (names.length > 0 && names.join() !== featureNames.join()) {
        throw new PulsiftError("internal", `${candidates.beam}: its features are not those of the beams before it`);
      }
      file.add(candidatesTable(candidates, featureNames));
    },
    finish() {
      file.add(candidatesTable(createCandidates("")));
      file.end();
    },
  };
}

export function sourcesWriter({ drafts }: ResultFolder, core: Core): ResultWriter {
  const file = createCsvFile(join(drafts, "sources.csv"), core);
  file.add(sourcesTable([]));
  return { add: ({ response }) => file.add(sourcesTable(response.sources)), finish: file.end };
}

/** Writes D-RAPID's cluster file at `path`, which may lie outside the folder. */
export function clustersWriter({ scratch }: ResultFolder, core: Core, path: string): ResultWriter {
  const draft = join(scratch, "clusters.csv");
  const file = createCsvFile(draft, core);
  file.add(clusterTable(NO_KEY, createClusters(0)));
  return {
    add: ({ found, response }) => file.add(clusterTable(clusterKey(found), response.clusters)),
    finish() {
      file.end();
      return writeWhole(path, createReadStream(draft));
    },
  };
}
