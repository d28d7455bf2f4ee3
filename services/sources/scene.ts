import type { Core } from "../../wasm-core/src/core.ts";
import type { Candidates } from "../domain/candidates.ts";
import type { FaintGroups } from "../domain/pulses.ts";
import type { Ephemeris } from "./ephemeris.ts";
import type { DmGroup } from "./group-by-dm.ts";

/** One beam, as the steps of the search for sources see it. */
export interface Scene {
  core: Core;
  checkpoint(): void;
  candidates: Candidates;
  faint: FaintGroups;
  sweepSPerDm: number;
  /** True where the reject list covers this time and DM. */
  isBarred(timeS: number, dm: number): boolean;
}

/** A source while it is being put together. */
export interface Draft extends DmGroup {
  /** Given where the periodicity is beyond doubt, even if the period may yet be a multiple of the true one. */
  ephemeris?: Ephemeris | undefined;
  /** The source that the user said to expect. */
  expected?: boolean | undefined;
  /** Some of its pulses turned out to be interference, so the rest vouch for nothing. */
  tainted?: boolean;
}
