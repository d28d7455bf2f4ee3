import { readFileSync } from "node:fs";
import type * as pb from "../../proto/generated/pulsift/v1/classification_pb.ts";
import { builtFile } from "../../wasm-core/src/built-file.ts";
import { PulsiftError } from "../domain/error.ts";
import type { Plain } from "../domain/plain.ts";
import type { Model } from "./model.ts";
import { decodeModel, decodeOwnModel } from "./model-file.ts";

let shipped: Model | undefined;
// A survey passes the same file with each beam.
let latest: { file: Buffer; model: Model } | undefined;

/** The model that ships with pulsift. */
export function defaultModel(): Model {
  shipped ??= decodeOwnModel(readFileSync(builtFile("default-model.json")));
  return shipped;
}

/** The model that a request passes in or, failing that, the default one. A server turns names into files before. */
export async function chosenModel({ name, file }: Plain<pb.ModelChoice>): Promise<Model> {
  if (file.length === 0) {
    if (name !== "") throw new PulsiftError("not_found", `model.name: there is no model "${name}"`);
    return defaultModel();
  }
  if (!latest?.file.equals(file)) latest = { model: await decodeModel(file), file: Buffer.from(file) };
  return latest.model;
}

/** Refuses features that only share their names with those that the model has learnt. An empty kind is unknown. */
export function checkFeatureKind(model: Model, kind: string, version: number): void {
  if (model.kind === "" || kind === "") return;
  const refuse = (cause: string) => new PulsiftError("failed_precondition", `model: ${cause}. Train one on these.`);
  if (model.kind !== kind) throw refuse(`it has learnt "${model.kind}" features, and these are "${kind}" features`);
  if (model.featuresVersion !== version)
    throw refuse(`it has learnt version ${model.featuresVersion} of the features, and these have version ${version}`);
}
