import type { BeamFindings, Catalog, Source } from "../../services/domain/sources.ts";
import { createLinker } from "../../services/sources/link-sources.ts";
import { createMatcher } from "../../services/sources/match-catalog.ts";

export interface Sifted {
  /** `pointingKey` is equal for the beams of one pointing, which must come side by side. */
  found: { pointingKey?: string };
  response: BeamFindings;
}

/** The beams of each pointing. A beam in none is alone. */
async function* byPointing<Beam extends Sifted>(beams: AsyncIterable<Beam> | Beam[]): AsyncGenerator<Beam[]> {
  let held: Beam[] = [];
  for await (const beam of beams) {
    const key = beam.found.pointingKey;
    if (held.length > 0 && key !== held[0]!.found.pointingKey) {
      yield held;
      held = [];
    }
    if (key === undefined) yield [beam];
    else held.push(beam);
  }
  if (held.length > 0) yield held;
}

async function compared(beams: BeamFindings[]): Promise<BeamFindings[]> {
  return beams.length > 1 ? (await import("../../services/sources/compare-beams.ts")).compareBeams(beams) : beams;
}

/**
 * What no beam can do alone: compares the beams of each pointing, and gives a source the same name wherever it is
 * seen. A catalogue is matched here too, so that it need not travel with every beam.
 */
export async function* acrossBeams<Beam extends Sifted>(
  beams: AsyncIterable<Beam> | Beam[],
  catalog?: Catalog,
): AsyncGenerator<Beam> {
  const match = catalog && createMatcher(catalog);
  const link = createLinker();
  for await (const pointing of byPointing(beams)) {
    const names = new Map<string, string>();
    const named = (source: Source): Source => {
      const known = match?.(source) ?? source.known;
      const name = link({ ...source, known });
      if (name !== source.name) names.set(source.name, name);
      return { ...source, known, name };
    };
    const findings = await compared(pointing.map(({ response }) => response));
    const sources = findings.map((found) => found.sources.map(named));
    for (const [index, beam] of pointing.entries()) {
      const { candidates } = findings[index]!;
      const source = names.size > 0 ? candidates.source.map((name) => names.get(name) ?? name) : candidates.source;
      yield {
        ...beam,
        response: { ...beam.response, candidates: { ...candidates, source }, sources: sources[index]! },
      };
    }
  }
}
