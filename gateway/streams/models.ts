import { readFileSync } from "node:fs";
import { invalid } from "../../services/domain/error.ts";
import type { Broker } from "../../services/runtime/nats/broker.ts";
import { getObject, putObject } from "../../services/runtime/nats/objects.ts";
import { digestOf } from "../../services/runtime/nats/subjects.ts";
import { builtFile } from "../../wasm-core/src/built-file.ts";
import type { SiftSettings } from "../pipeline/stages.ts";

export const MODEL_HEADER = "pulsift-model";

export interface ShelvedModel {
  digest: string;
  file: Uint8Array;
}

/** The broker's models. One that is named by its digest cannot change, so the last of those is kept here. */
export interface Models {
  /** By its name in the broker or, without one, the model that ships. */
  load(name?: string): Promise<ShelvedModel>;
  /** Sees to it that the broker has the chosen model, and returns its digest. */
  shelve(choice: SiftSettings["model"]): Promise<string>;
}

const shelved = (file: Uint8Array): ShelvedModel => ({ file, digest: digestOf(file) });

export function createModels(broker: Broker): Models {
  const shipped = shelved(readFileSync(builtFile("default-model.json")));
  let latest = shipped;
  const stored = new Map<string, Promise<void>>();

  async function load(name?: string): Promise<ShelvedModel> {
    if (!name || name === shipped.digest) return shipped;
    if (name === latest.digest) return latest;
    latest = shelved(await getObject(broker, "PULSIFT_SHELF", name));
    return latest;
  }

  async function store({ digest, file }: ShelvedModel): Promise<void> {
    const info = await broker.patiently("look up a model", () => broker.buckets.PULSIFT_SHELF.info(digest));
    if (!info || info.deleted) await putObject(broker, "PULSIFT_SHELF", digest, file);
  }

  return {
    load,
    async shelve({ name, file }) {
      if (name !== "" && file.length > 0) throw invalid("settings.model: give name or file, not both");
      const model = file.length > 0 ? shelved(file) : await load(name);
      if (!stored.has(model.digest)) stored.set(model.digest, store(model));
      await stored.get(model.digest);
      return model.digest;
    },
  };
}
