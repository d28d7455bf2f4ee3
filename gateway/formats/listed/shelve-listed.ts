import { deserialize, serialize } from "node:v8";
import type { Beam } from "../../../services/domain/beam.ts";
import { readSpool, type Spool } from "../spool.ts";

/** A listed beam in a spool. Its file is read when the beams are sought, since only its rows tell how many it holds. */
export interface ShelvedList {
  spool: string;
  start: number;
  size: number;
  /** The name of its file's beam or beams. */
  stem: string;
  pointing?: string;
  /** Set where the file gives MJDs: whether its times count from the start of the observation. */
  knowsStart?: boolean;
}

export function shelveListed(beam: Beam, spool: Spool, about: Pick<ShelvedList, "stem" | "knowsStart">): ShelvedList {
  const start = spool.size;
  spool.append(serialize(beam));
  spool.flush();
  return { ...about, spool: spool.path, start, size: spool.size - start, pointing: beam.observation.pointing };
}

export function unshelveListed(name: string, { spool, start, size }: ShelvedList): Beam {
  return { ...deserialize(readSpool(spool, start, size)), name };
}
