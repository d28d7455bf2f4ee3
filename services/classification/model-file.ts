import { crc32 } from "node:zlib";
import { invalid, PulsiftError } from "../domain/error.ts";
import { LIMITS } from "../domain/limits.ts";
import { ARRAY_TYPES, type Parameters } from "./learner.ts";
import { loadLearner } from "./learners.ts";
import type { Model } from "./model.ts";

const FORMAT = "pulsift-model";
const VERSION = 1;

type Json = Record<string, unknown>;

/** A model as JSON. Its arrays are base64 of little-endian numbers, which loads many times faster than digits. */
export function encodeModel({ parameters, ...header }: Model): Uint8Array {
  const stored = Object.entries(parameters).map(([name, array]) => {
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    const [type] = Object.entries(ARRAY_TYPES).find(([, type]) => array instanceof type)!;
    return [name, { type, crc32: crc32(bytes), base64: bytes.toString("base64") }];
  });
  const file = { format: FORMAT, version: VERSION, ...header, parameters: Object.fromEntries(stored) };
  const lines = Object.entries(file).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  const bytes = Buffer.from(`{\n${lines.join(",\n")}\n}\n`);
  checkSize(bytes);
  return bytes;
}

function checkSize({ length }: Uint8Array): void {
  if (length > LIMITS.modelBytes) throw invalid(`a model may have ${LIMITS.modelBytes} bytes, and this has ${length}`);
}

const isObject = (value: unknown): value is Json => typeof value === "object" && value !== null;
const isText = (value: unknown): value is string => typeof value === "string";
const isNumber = (value: unknown): value is number => typeof value === "number" && Number.isFinite(Math.fround(value));
const isNumbers = (value: unknown): value is number[] => Array.isArray(value) && value.every(isNumber);
const isNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every(isText) && new Set(value).size === value.length;
const isSettings = (value: unknown): value is Model["settings"] =>
  isObject(value) && !Object.values(value).some(isObject);

function field<T>(file: Json, name: string, isValid: (value: unknown) => value is T): T {
  const value = file[name];
  if (isValid(value)) return value;
  throw invalid(`${name}: ${value === undefined ? "missing" : "damaged"}`);
}

function decodeArray(name: string, stored: unknown): Parameters[string] {
  const { type, base64, crc32: checksum } = isObject(stored) ? stored : ({} as Json);
  if (!isText(type) || !Object.hasOwn(ARRAY_TYPES, type) || !isText(base64))
    throw invalid(`parameters.${name}: damaged`);
  const Type = ARRAY_TYPES[type as keyof typeof ARRAY_TYPES];
  const buffer = new ArrayBuffer(Buffer.byteLength(base64, "base64"));
  const bytes = Buffer.from(buffer);
  bytes.write(base64, "base64");
  if (crc32(bytes) !== checksum || bytes.length % Type.BYTES_PER_ELEMENT !== 0)
    throw invalid(`parameters.${name}: damaged, as it does not match its checksum`);
  return new Type(buffer);
}

function readModel(file: Json): Model {
  if (file.format !== FORMAT) throw invalid("not a pulsift model. `pulsift train` makes one");
  const version = field(file, "version", isNumber);
  if (version !== VERSION)
    throw invalid(`the model file has version ${version}, and this pulsift reads version ${VERSION}. Upgrade pulsift`);
  const arrays = Object.entries(field(file, "parameters", isObject));
  return {
    learner: field(file, "learner", isText),
    kind: field(file, "kind", isText),
    featuresVersion: field(file, "featuresVersion", isNumber),
    features: field(file, "features", isNames),
    fill: field(file, "fill", isNumbers),
    classes: field(file, "classes", isNames),
    positive: field(file, "positive", isNames),
    settings: field(file, "settings", isSettings),
    seed: field(file, "seed", isNumber),
    parameters: Object.fromEntries(arrays.map(([name, stored]) => [name, decodeArray(name, stored)])),
  };
}

async function validateModel(model: Model): Promise<Model> {
  const { features, fill, classes, positive } = model;
  if (fill.length !== features.length) throw invalid("fill: expected a number for each feature");
  if (classes.length > LIMITS.classes) throw invalid(`classes: more than ${LIMITS.classes}`);
  if (positive.length >= classes.length || !positive.every((name) => classes.includes(name)))
    throw invalid("positive: expected some of the classes, and not all");
  const shape = { features: features.length, classes: classes.length };
  return { ...model, parameters: (await loadLearner(model.learner)).validate(model.parameters, shape) };
}

function parseJson(bytes: Uint8Array): Json {
  try {
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw invalid("not a model, or one that is cut short or damaged: it is not valid JSON");
  }
}

/** Reads a file of our own making. The checksums show that it is whole, and walking its trees would slow each start. */
export function decodeOwnModel(bytes: Uint8Array): Model {
  return readModel(parseJson(bytes));
}

/** Reads and checks a model file: ours, or one that ml-random-forest saved. Errors start with `place`. */
export async function decodeModel(bytes: Uint8Array, place = "model"): Promise<Model> {
  try {
    checkSize(bytes);
    const file = parseJson(bytes);
    const isForeign = file.format === undefined && file.baseModel !== undefined;
    return await validateModel(
      isForeign ? (await import("./ml-random-forest/import-forest.ts")).importForest(file) : readModel(file),
    );
  } catch (error) {
    throw error instanceof PulsiftError ? invalid(`${place}: ${error.message}`) : error;
  }
}
