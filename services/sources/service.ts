import type { SourcesService } from "../../proto/generated/pulsift/v1/sources_pb.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Service } from "../runtime/service.ts";
import { checkCandidates, checkCatalog, checkCount, checkFindSources, checkNumbers } from "./check-requests.ts";
import { compareBeams } from "./compare-beams.ts";
import { findSources } from "./find-sources.ts";
import { createLinker } from "./link-sources.ts";
import { createMatcher } from "./match-catalog.ts";

export const sources: Service<typeof SourcesService> = {
  findSources(request, context) {
    checkFindSources(request);
    return findSources(request, context);
  },

  compareBeams({ beams }, { checkpoint }) {
    checkCount("beams", beams.length, LIMITS.beamsInPointing);
    for (const [index, { candidates }] of beams.entries()) checkCandidates(`beams[${index}].candidates`, candidates);
    return { beams: compareBeams(beams, checkpoint) };
  },

  linkSources(request, { checkpoint }) {
    const link = createLinker();
    const names = request.sources.map((source, index) => {
      checkpoint();
      checkNumbers(`sources[${index}]`, source);
      return link(source);
    });
    return { names };
  },

  matchCatalog({ sightings, catalog }, { checkpoint }) {
    checkCatalog("catalog", catalog);
    const match = createMatcher(catalog);
    const matches = sightings.map((sighting, index) => {
      checkpoint();
      checkNumbers(`sightings[${index}]`, sighting);
      return match(sighting);
    });
    return { matches };
  },
};
