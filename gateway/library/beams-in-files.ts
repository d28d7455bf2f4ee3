import type { Beam } from "../../services/domain/beam.ts";
import type { ReadOptions } from "../formats/events/read-paths.ts";

export type { ReadOptions };

/** Reads the beams in files, folders and archives as `pulsift sift` does, one at a time and in order of name. */
export async function* readBeams(paths: string | readonly string[], options: ReadOptions = {}): AsyncGenerator<Beam> {
  yield* (await import("../formats/events/read-paths.ts")).readPaths([paths].flat(), options);
}
