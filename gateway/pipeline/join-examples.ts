import type { Examples } from "../../services/classification/examples.ts";
import { numberColumn } from "../../services/domain/table.ts";

/** The rows of all parts, of which there is at least one, and which share their columns and classes. */
export function joinExamples(parts: Examples[]): Examples {
  const rows = parts.reduce((sum, { labels }) => sum + labels.length, 0);
  function join<A extends Float64Array | Float32Array | Uint32Array>(
    all: A,
    of: (part: Examples) => ArrayLike<number>,
  ) {
    let at = 0;
    for (const part of parts) {
      all.set(of(part), at);
      at += part.labels.length;
    }
    return all;
  }
  const columns = parts[0]!.features.columns.map(({ name }, place) =>
    numberColumn(
      name,
      join(new Float64Array(rows), (part) => part.features.columns[place]!.numbers),
    ),
  );
  return {
    ...parts[0]!,
    features: { columns },
    labels: join(new Uint32Array(rows), (part) => part.labels),
    weights: join(new Float32Array(rows).fill(1), (part) => part.weights ?? []),
  };
}
