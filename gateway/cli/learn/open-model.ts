import { readFile } from "node:fs/promises";
import { defaultModel } from "../../../services/classification/chosen-model.ts";
import type { Model } from "../../../services/classification/model.ts";
import { decodeModel } from "../../../services/classification/model-file.ts";
import { unreadable } from "../../formats/events/input-file.ts";

/** The model in a file or, with none, the one that ships. */
export async function openModel(path: string | undefined): Promise<Model> {
  if (path === undefined) return defaultModel();
  return decodeModel(await readFile(path).catch((cause) => Promise.reject(unreadable(path, cause))), path);
}
