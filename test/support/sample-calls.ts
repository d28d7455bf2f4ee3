import { clusterCandidates } from "../../gateway/pipeline/cluster.ts";
import { describeFoldedFiles } from "../../gateway/pipeline/folded-features.ts";
import { runStages } from "../../gateway/pipeline/stages.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import { makePhcx } from "./folded-files.ts";
import { madeUpTable } from "./folded-tables.ts";
import { toyBeam } from "./toy-beam.ts";

/** A valid request for each unary method, as `{ service, method, request }` under "service.method". It is small at scale 1. */
export async function sampleCalls(client, scale = 1, seed = 1) {
  const samples = new Map();
  const add = (service, name, given) => {
    const method = describeService(service).method[name];
    const request = toPlain(method.input, given);
    samples.set(`${service}.${name}`, { service, method, request });
    return request;
  };
  const call = (service, name, given) => client[service][name](add(service, name, given));

  const catalog = { name: ["J0000+00"], raDeg: [10], decDeg: [0], dm: [150], periodS: [1] };
  const observation = { raDeg: 10, decDeg: 0, radiusDeg: 0.1, mjd: 60000 };
  const sift = {
    beam: { ...toyBeam(3000 * scale, seed), observation },
    settings: { plots: true, sources: { catalog } },
  };
  const { candidates, sources } = await runStages(add("pipeline", "sift", sift), call);
  add("sources", "compareBeams", { beams: [{ candidates, sources }, { candidates: { ...candidates, beam: "b" } }] });
  add("sources", "linkSources", { sources });
  add("sources", "matchCatalog", { catalog, sightings: Array(scale).fill({ ...observation, dm: 150, periodS: 1 }) });
  add("simulation", "simulateBeam", {
    recipe: { seed, durationS: scale, highDm: 50, pulses: [{ timeS: 0.5, dm: 20, widthMs: 2, snr: 15 }] },
  });

  const files = Array.from({ length: scale }, (_, i) => ({ name: `${i}.phcx`, content: Buffer.from(makePhcx()) }));
  await describeFoldedFiles(add("pipeline", "describeFoldedFiles", { files }), call);
  const isPulsar = (row) => row % 5 === 0;
  const [known, pool] = [madeUpTable(seed, 30, () => true), madeUpTable(seed + 1, 120 * scale, isPulsar)];
  await clusterCandidates(add("pipeline", "cluster", { known, pool, detailBlock: 0 }), call);

  const label = { name: "label", numbers: Array.from({ length: 120 * scale }, (_, row) => Number(isPulsar(row))) };
  const [table, settings] = [{ columns: [...pool.columns, label] }, { learner: "boost" }];
  const model = { file: (await call("classification", "train", { table, settings })).model };
  add("pipeline", "runProtocol", { table, known: 20, draws: 2 });
  add("classification", "classify", { table, model });
  add("classification", "refine", { table, model });
  add("classification", "describeModel", { model });
  add("classification", "evaluate", { table, settings, folds: 2 });
  add("classification", "rankFeatures", { table, settings: { select: "infogain" } });
  add("classification", "experiment", {
    table,
    grid: { alm: ["2"], select: ["none"], learner: ["j48"], smote: [false] },
  });
  return samples;
}
