import { type DescMessage, type MessageShape, ScalarType } from "@bufbuild/protobuf";
import { invalid, PulsiftError } from "../../domain/error.ts";
import type { NumberColumn } from "../../domain/pick.ts";
import type { Plain } from "../../domain/plain.ts";
import { shortFloat32 } from "../../domain/short-float.ts";
import { columnType } from "./columns.ts";
import { toPlain } from "./to-plain.ts";

/** Reads a message from protobuf's JSON form, in which a column may also be a bare list. */
export function decodeJson<Schema extends DescMessage>(schema: Schema, bytes: Uint8Array): Plain<MessageShape<Schema>> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw invalid(`the body is not JSON: ${PulsiftError.from(cause).message}`);
  }
  return toPlain(schema, parsed);
}

/** Protobuf's JSON form of a message, with the protos' own field names and each column as `values`. */
export function toJsonValue(schema: DescMessage, plain: unknown): unknown {
  const type = columnType(schema);
  if (type) {
    const scalar = type === Float32Array ? ScalarType.FLOAT : ScalarType.DOUBLE;
    return { values: Array.from(plain as NumberColumn, (value) => scalarJson(scalar, value)) };
  }
  const json: Record<string, unknown> = {};
  for (const { name, localName, message, scalar, fieldKind } of schema.fields) {
    const value = (plain as Record<string, unknown>)[localName];
    const write = (item: unknown) => (message ? toJsonValue(message, item) : scalarJson(scalar!, item));
    if (value !== undefined) json[name] = fieldKind === "list" ? (value as unknown[]).map(write) : write(value);
  }
  return json;
}

function scalarJson(type: ScalarType, value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (typeof value !== "number") return value;
  if (!Number.isFinite(value)) return String(value);
  return type === ScalarType.FLOAT ? shortFloat32(value) : value;
}
