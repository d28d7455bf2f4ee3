import { type Beam, createBeam, createEvents } from "../../../services/domain/beam.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { Core } from "../../../wasm-core/src/core.ts";
import type { Spool } from "../spool.ts";
import { BeamEvents, tooMany } from "./beam-events.ts";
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
export function readSurveyBeam(name: string, partition: Partition): Beam {
  if (partition.rows > LIMITS.eventsInBeam + LIMITS.trialsInBeam) throw tooMany(name, LIMITS.eventsInBeam, "events");
  const beam = new BeamEvents(name, partition.rows);
  beam.addRows(readPartition(createEvents, partition));
  return createBeam(name, beam.events(), { trialDms: beam.trialDms() });
}
