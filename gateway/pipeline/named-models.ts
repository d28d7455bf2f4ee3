import { readdir, readFile } from "node:fs/promises";
import { join, parse } from "node:path";
import type { DescMessage } from "@bufbuild/protobuf";
import type { ModelChoice } from "../../proto/generated/pulsift/v1/classification_pb.ts";
import { invalid, PulsiftError } from "../../services/domain/error.ts";
import type { Plain } from "../../services/domain/plain.ts";
import { fieldPath } from "../../services/runtime/codec/to-plain.ts";

/**
 * Replaces each model's name in a request by the content of its file in `folder`, where it goes by the file's name,
 * with or without the extension. The name is looked up in the folder's listing, so it is never a path.
 */
export async function loadNamedModels(schema: DescMessage, request: unknown, folder?: string): Promise<void> {
  for (const [path, choice] of namedChoices(schema, request, "")) {
    if (choice.file.length > 0) throw invalid(`${path}: give name or file, not both`);
    const entries = folder === undefined ? [] : await readdir(folder, { withFileTypes: true });
    const files = entries
      .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
      .map(({ name }) => name);
    const file = files.find((name) => name === choice.name) ?? files.find((name) => parse(name).name === choice.name);
    if (file === undefined) {
      const known = files.length > 0 ? `There are: ${files.join(", ")}` : "None is provided; see --models";
      throw new PulsiftError("not_found", `${path}.name: no model "${choice.name.slice(0, 80)}". ${known}.`);
    }
    Object.assign(choice, { name: "", file: await readFile(join(folder!, file)) });
  }
}

function* namedChoices(schema: DescMessage, plain: unknown, path: string): Generator<[string, Plain<ModelChoice>]> {
  if (schema.typeName === "pulsift.v1.ModelChoice") {
    const choice = plain as Plain<ModelChoice>;
    if (choice.name !== "") yield [path, choice];
    return;
  }
  for (const { message, localName, name } of schema.fields) {
    if (!message) continue;
    const items = [(plain as Record<string, unknown>)[localName]].flat();
    for (const item of items) yield* namedChoices(message, item, fieldPath(path, name));
  }
}
