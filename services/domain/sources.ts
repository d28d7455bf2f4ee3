import type * as pb from "../../proto/generated/pulsift/v1/sources_pb.ts";
import type { Plain } from "./plain.ts";

export type Source = Plain<pb.Source>;
export type SourceSettings = Plain<pb.SourceSettings>;
export type RejectRule = Plain<pb.RejectRule>;
export type Catalog = Plain<pb.Catalog>;
export type CatalogMatch = Plain<pb.CatalogMatch>;
export type Sighting = Plain<pb.Sighting>;
export type BeamFindings = Plain<pb.BeamFindings>;

/** A catalogue of these names, with every value missing. */
export function createCatalog(name: string[]): Catalog {
  const missing = () => new Float64Array(name.length).fill(Number.NaN);
  return {
    name,
    raDeg: missing(),
    decDeg: missing(),
    dm: missing(),
    periodS: missing(),
    positionErrorDeg: missing(),
    periodDerivative: missing(),
    periodMjd: missing(),
  };
}

/** Settings that say only what is in `known`. */
export function createSourceSettings(known: Partial<SourceSettings> = {}): SourceSettings {
  return { catalog: createCatalog([]), reject: [], ...known };
}
