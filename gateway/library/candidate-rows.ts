import type { Candidates } from "../../services/domain/candidates.ts";
import { shortFloat32 } from "../../services/domain/short-float.ts";

type Cell<Column> = Column extends string ? Column : Column extends ArrayLike<infer Item> ? Item : Column;
type Cells = { [K in keyof Omit<Candidates, "features" | "featuresVersion" | "pulse">]: Cell<Candidates[K]> };
type Always =
  "id" | "beam" | "timeS" | "dm" | "dmError" | "snr" | "widthMs" | "events" | "score" | "accepted" | "reason";

/** One candidate. What is not known, such as `mjd` without an epoch, is left out. */
export type CandidateRow = Pick<Cells, Always> & Partial<Cells> & { features: Record<string, number> };

/** Turns the columns of `sift`'s candidates into one object for each. */
export function candidateRows({ features, featuresVersion, pulse, id, ...columns }: Candidates): CandidateRow[] {
  const known = Object.entries({ id, ...columns }).filter(([, column]) => cellOf(column, 0) !== undefined);
  return id.map((_, row) => ({
    ...Object.fromEntries(known.map(([name, column]) => [name, cellOf(column, row)])),
    features: Object.fromEntries(features.columns.map(({ name, numbers }) => [name, numbers[row]])),
  })) as CandidateRow[];
}

function cellOf(column: unknown, row: number): unknown {
  if (typeof column !== "object") return column;
  const cell = (column as ArrayLike<unknown>)[row];
  return column instanceof Float32Array && cell !== undefined ? shortFloat32(cell as number) : cell;
}
