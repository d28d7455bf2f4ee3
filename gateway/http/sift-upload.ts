import { invalid } from "../../services/domain/error.ts";
import { toJsonValue } from "../../services/runtime/codec/json.ts";
import { toPlain } from "../../services/runtime/codec/to-plain.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import type { CallContext } from "../../services/runtime/service.ts";
import { beamsFromBytes } from "../formats/events/read-beam.ts";
import { candidateRows } from "../library/candidate-rows.ts";
import { acrossBeams, type Sifted } from "../pipeline/across-beams.ts";
import type { Pipeline } from "../pipeline/orchestrations.ts";
import type { SiftRequest, SiftResponse } from "../pipeline/stages.ts";

const PARAMETERS = ["name", "centre_mhz", "bandwidth_mhz", "method", "model", "threshold", "dm", "period_s"];

const { input, output } = (describeService("pipeline") as Pipeline).method.sift;
const candidateFields = output.field.candidates.message!.field;

/** POST /v1/sift: from a file of events, as `sift` reads them, to JSON with a row for each candidate. */
export async function siftUpload(
  file: Uint8Array,
  query: Record<string, string>,
  sift: (request: SiftRequest) => Promise<SiftResponse>,
  context: CallContext,
): Promise<Uint8Array> {
  const unknown = Object.keys(query).find((name) => !PARAMETERS.includes(name));
  if (unknown !== undefined) throw invalid(`${unknown}: unknown parameter. There are: ${PARAMETERS.join(", ")}`);
  const { name = "beam.singlepulse", centre_mhz, bandwidth_mhz, method, model, threshold, dm, period_s } = query;
  const { beam: asked, settings } = toPlain(input, {
    beam: { centre_mhz, bandwidth_mhz },
    settings: { identify: { method }, model: { name: model }, threshold, sources: { dm, period_s } },
  });
  if (file.length === 0) throw invalid("the body is empty. Send a file of events: curl --data-binary @FILE");

  const sifted: (Sifted & { response: SiftResponse })[] = [];
  for (const beam of await context.timed("read", () => beamsFromBytes(context.core, name, file))) {
    const { centreMhz = beam.centreMhz, bandwidthMhz = beam.bandwidthMhz } = asked;
    const response = await sift({ beam: { ...beam, centreMhz, bandwidthMhz }, settings });
    sifted.push({ found: { pointingKey: beam.observation.pointing }, response });
  }
  const results: SiftResponse[] = [];
  for await (const { response } of acrossBeams(sifted)) results.push(response);

  const withProtoNames = (row: object) =>
    Object.fromEntries(Object.entries(row).map(([key, cell]) => [candidateFields[key]!.name, cell]));
  const json = {
    candidates: results.flatMap(({ candidates }) => candidateRows(candidates).map(withProtoNames)),
    sources: results.flatMap(({ sources }) => sources.map((one) => toJsonValue(output.field.sources.message!, one))),
    beams: results.map(({ candidates, counts }) => ({
      beam: candidates.beam,
      counts: toJsonValue(output.field.counts.message!, counts),
    })),
  };
  return Buffer.from(`${JSON.stringify(json)}\n`);
}
