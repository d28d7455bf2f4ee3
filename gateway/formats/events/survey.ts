import { type Beam, createEvents } from "../../../services/domain/beam.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import type { Spool } from "../spool.ts";
import { beamOfRows, checkRowCount } from "./beam-events.ts";
import type { InputFile } from "./input-file.ts";
import { createObservations, type ObservationKey } from "./observations.ts";
import { parseEvents } from "./parse-events.ts";
import { createPartitioner, type Partition, readPartition } from "./partition.ts";

/** Sorts the events of D-RAPID's survey CSV by observation. */
export async function partitionSurvey(
  core: Core,
  file: InputFile,
  spool: Spool,
): Promise<[ObservationKey, Partition][]> {
  const { keys, observationOf, checkAgainst } = createObservations(file.label);
  const partitioner = createPartitioner(createEvents, spool, file.stamp);
  const [count] = await parseEvents(core, [file], {
    observationOf,
    addRows: (rows) => partitioner.addRows(rows, rows.observation),
  });
  checkAgainst(count!);
  return [...partitioner.finish()].map(([number, partition]) => [keys[number]!, partition]);
}

/** Reads one observation of a partitioned survey. */
export function readSurveyBeam(core: Core, name: string, partition: Partition): Beam {
  checkRowCount(name, partition.rows);
  return beamOfRows(core, name, readPartition(createEvents, partition));
}
