import type { Beam } from "../../services/domain/beam.ts";
import { createCore } from "../../wasm-core/src/core.ts";

const core = createCore();

/**
 * Reads the content of one file of events, plain or gzipped. `fileName` names the beam, and the place of an error.
 * Only a survey's CSV gives more than one beam.
 */
export async function parseBeams(content: Uint8Array, fileName: string): Promise<Beam[]> {
  return (await import("../formats/events/read-beam.ts")).beamsFromBytes(core, fileName, content);
}
