import type * as pb from "../../proto/generated/pulsift/v1/clustering_pb.ts";
import type { Core } from "../../wasm-core/src/core.ts";
import { invalid } from "../domain/error.ts";
import type { Plain } from "../domain/plain.ts";
import { checkAlike } from "./check-alike.ts";
import { type Feature, pairFeatures } from "./pair-features.ts";
import { principalAxes } from "./principal-axes.ts";
import { rankedSpace } from "./ranked-space.ts";
import { completeSettings } from "./settings.ts";

export type ProjectRequest = Plain<pb.ProjectRequest>;
export type Projection = Plain<pb.ProjectResponse>;

// One at a time, so that a huge table need not be held once more.
function* stack(features: Feature[]): Generator<Float64Array> {
  for (const { known, pool } of features) {
    const rows = new Float64Array(known.length + pool.length);
    rows.set(known);
    rows.set(pool, known.length);
    yield rows;
  }
}

/** Places the known pulsars, then the pool, in the space where they are clustered. */
export function project(core: Core, request: ProjectRequest): Projection {
  const settings = completeSettings(request.settings);
  const { features, notes } = pairFeatures(
    { ...request.known, label: "known" },
    { ...request.pool, label: "pool" },
    request.columns,
  );
  if (!settings.trustColumns) notes.push(...checkAlike(features));
  const columns = stack(features);
  const axes =
    settings.method === "paper"
      ? principalAxes(core, [...columns])
      : rankedSpace(core, columns, features[0]!.known.length);
  if (axes.length === 0) throw invalid("no feature varies, so there is nothing to rank by");
  return { axes, columns: features.map(({ name }) => name), notes };
}
