import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, Serializer } from "node:v8";
import { VERSION } from "../../../services/domain/version.ts";
import { builtFile } from "../../../wasm-core/src/built-file.ts";
import type { FileRef } from "../../formats/events/input-file.ts";
import { unwritable } from "../../formats/write-whole.ts";
import type { SiftSettings } from "../stages.ts";
import type { BeamOrder, BeamResult } from "./sift-input.ts";

/** Where a run keeps its finished beams. */
export interface SavedResults {
  folder: string;
  /** Stands for the program, the model and the settings. */
  runKey: string;
}

function digest(value: unknown): string {
  const hash = createHash("sha256");
  const add = (item: unknown): void => {
    if (ArrayBuffer.isView(item)) hash.update(`${item.byteLength}:`).update(item as Uint8Array);
    else if (typeof item !== "object" || item === null) hash.update(`${typeof item}${JSON.stringify(String(item))}`);
    else {
      hash.update(JSON.stringify(Object.keys(item)));
      for (const part of Object.values(item)) add(part);
    }
  };
  add(value);
  return hash.digest("hex");
}

function stampOf(file: FileRef): string {
  if (typeof file !== "string") return `${file.label} ${file.stamp}`;
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${file} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

/** `sifter` names the server or broker, if any, since that has its own program and default model. */
export function createSavedResults(folder: string, settings: SiftSettings, sifter?: string): SavedResults {
  const program = ["program.js", "default-model.json"].map((name) => stampOf(builtFile(name)));
  return { folder, runKey: digest([VERSION, process.version, program, sifter, settings]) };
}

function write(path: string, result: BeamResult): void {
  // Node's `serialize` would call back into JavaScript for each column.
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(result);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.part`, serializer.releaseBuffer());
    renameSync(`${path}.part`, path);
  } catch (cause) {
    rmSync(`${path}.part`, { force: true });
    throw unwritable(dirname(path), cause);
  }
}

/** A beam's file is named after all that decides its result, so it is never taken for that of anything else. */
export function placeOf({ folder, runKey }: SavedResults, { input, settings, saved, ...rest }: BeamOrder) {
  const { files, inf, events, clusters, listed, ...facts } = input;
  const stamps = [
    files.map(stampOf).join(),
    inf && stampOf(inf),
    typeof clusters === "object" ? clusters.stamp : clusters,
  ];
  const path = join(folder, digest([runKey, facts, stamps, rest]));
  return {
    load(): BeamResult | undefined {
      if (!existsSync(path)) return undefined;
      try {
        return deserialize(readFileSync(path));
      } catch {
        // Cut short by a crash.
        return undefined;
      }
    },
    save: (result: BeamResult) => write(path, result),
  };
}
