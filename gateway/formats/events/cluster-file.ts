import { type Clusters, createClusters } from "../../../services/domain/beam.ts";
import { invalid } from "../../../services/domain/error.ts";
import type { Spool } from "../spool.ts";
import type { CsvTable } from "../write-csv.ts";
import { KEY_NAMES, type NumberColumn } from "./header.ts";
import type { InputFile } from "./input-file.ts";
import { createObservations, keyId, type ObservationKey, tidyKey } from "./observations.ts";
import { mustBeFinite } from "./parse-events.ts";
import { createPartitioner, type Partition } from "./partition.ts";
import { readLines } from "./read-lines.ts";
import { createRowFormat } from "./row-reader.ts";

const FIELDS = { start_dm: "startDm", stop_dm: "stopDm", start_time: "startTimeS", stop_time: "stopTimeS" } as const;

const COLUMNS = Object.keys(FIELDS).map((name): NumberColumn => {
  const spelling = name.replace("_", "");
  return { name, spellings: [spelling, `${spelling}s`], check: mustBeFinite };
});

/** What a cluster file calls a beam: a survey's observation by its key, and any other by its name. */
export function clusterKey({ name, key }: { name: string; key?: ObservationKey }): ObservationKey {
  return key ?? tidyKey(["", "", "", name]);
}

/** One beam's rows of a cluster file. */
export function clusterTable(key: ObservationKey, clusters: Clusters): CsvTable {
  const { length } = clusters.startDm;
  return {
    columns: [
      ...KEY_NAMES.map((name, i) => ({ name, texts: new Array<string>(length).fill(key[i]!) })),
      ...Object.entries(FIELDS).map(([name, field]) => ({ name, numbers: clusters[field] })),
    ],
  };
}

/** Sorts the rows of D-RAPID's cluster file by observation. Returns them by `keyId`. */
export async function partitionClusters(file: InputFile, spool: Spool): Promise<Map<string, Partition>> {
  // Taken at its word, it would leave every beam without candidates.
  if (file.size === 0) throw invalid(`${file.label}: the cluster file is empty. Is it still being written?`);
  const { keys, observationOf } = createObservations(file.label);
  const partitioner = createPartitioner(createClusters, spool, file.stamp);
  const [row, observation] = [createClusters(1), new Uint32Array(1)];
  await readLines([file], createRowFormat(COLUMNS, observationOf), (text, pieces) => {
    const { reader, end } = pieces.at(-1)!;
    for (const latin1 of text
      .toString("latin1", 0, end)
      .split(/\r\n?|\n/)
      .slice(0, -1)) {
      const line = Buffer.from(latin1, "latin1");
      reader.lines++;
      const numbers = reader.readLine(line);
      if (!numbers) continue;
      reader.rows++;
      [row.startDm[0], row.stopDm[0], row.startTimeS[0], row.stopTimeS[0]] = numbers as [
        number,
        number,
        number,
        number,
      ];
      if (numbers[0]! > numbers[1]! || numbers[2]! > numbers[3]!)
        throw reader.error("the cluster stops before it starts");
      observation[0] = reader.layout.keyCells.length > 0 ? reader.observationOf(line) : 0;
      partitioner.addRows(row, observation);
    }
  });
  return new Map([...partitioner.finish()].map(([number, partition]) => [keyId(keys[number]!), partition]));
}
