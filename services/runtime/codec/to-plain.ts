import { type DescField, type DescMessage, type MessageShape, ScalarType } from "@bufbuild/protobuf";
import { invalid, type PulsiftError } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { NumberColumn } from "../../domain/pick.ts";
import type { Plain } from "../../domain/plain.ts";
import { type ColumnType, columnBytes, columnType } from "./columns.ts";

// Protobuf's JSON form writes these numbers as texts, and allows any other to be.
const NUMBER_TEXT = /^(NaN|-?Infinity|-?\d+(\.\d+)?([eE][+-]?\d+)?)$/;
const BASE64 = /^[\w+/-]*={0,2}$/;

/**
 * Checks and completes a message that is given loosely: parsed from JSON or written by hand.
 * Fields go by either spelling, and absent ones become empty. A column of the right type is kept, not copied.
 */
export function toPlain<Schema extends DescMessage>(schema: Schema, given: unknown): Plain<MessageShape<Schema>> {
  return readMessage(schema, given, "") as Plain<MessageShape<Schema>>;
}

/** The path of a field within a message, for errors. */
export function fieldPath(parent: string, name: string): string {
  return parent === "" ? name : `${parent}.${name}`;
}

function expected(path: string, kind: string, found: unknown): PulsiftError {
  const shown = typeof found === "string" ? JSON.stringify(found.slice(0, 40)) : isList(found) ? "a list" : found;
  const described = typeof shown === "object" && shown !== null ? "an object" : String(shown);
  return invalid(`${path || "the request"}: expected ${kind}, found ${described}`);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function readMessage(schema: DescMessage, given: unknown, path: string): unknown {
  const type = columnType(schema);
  if (type && isList(given)) return readNumbers(type, given, path);
  const source = (given ?? {}) as Record<string, unknown>;
  if (typeof source !== "object" || isList(source)) throw expected(path, type ? "a list" : "an object", given);

  for (const key of Object.keys(source)) {
    if (key === "$typeName" || key === "$unknown" || Object.hasOwn(schema.field, key)) continue;
    if (schema.fields.some(({ name }) => name === key)) continue;
    const known = schema.fields.map(({ name }) => name).join(", ");
    throw invalid(`${fieldPath(path, key.slice(0, 80))}: unknown field. ${schema.name} has: ${known}`);
  }
  if (type) return readColumn(type, source, path);

  const plain: Record<string, unknown> = {};
  for (const field of schema.fields) {
    const value = readField(field, source[field.localName] ?? source[field.name], fieldPath(path, field.name));
    if (value !== undefined) plain[field.localName] = value;
  }
  return plain;
}

/** A field that is not given is empty, or else undefined if it is optional. */
export function readField(field: DescField, given: unknown, path: string): unknown {
  if (field.fieldKind === "message") return readMessage(field.message, given, path);
  if (field.fieldKind === "scalar") {
    if (given != null) return readScalar(field.scalar, given, path);
    return field.proto.proto3Optional ? undefined : emptyScalar(field.scalar);
  }
  const items = given ?? [];
  if (!isList(items)) throw expected(path, "a list", given);
  const most = field.message ? LIMITS.messagesInCall : LIMITS.listItemsInCall;
  if (items.length > most) throw invalid(`${path}: ${items.length} items, and the limit is ${most}`);
  return Array.from(items, (item, i) =>
    field.message ? readMessage(field.message, item, `${path}[${i}]`) : readScalar(field.scalar!, item, path, i),
  );
}

function emptyScalar(type: ScalarType): unknown {
  if (type === ScalarType.BYTES) return new Uint8Array(0);
  return type === ScalarType.STRING ? "" : type === ScalarType.BOOL ? false : 0;
}

function readScalar(type: ScalarType, given: unknown, path: string, index?: number): unknown {
  const refuse = (kind: string) => {
    throw expected(index === undefined ? path : `${path}[${index}]`, kind, given);
  };
  if (type === ScalarType.STRING) return typeof given === "string" ? given : refuse("a text");
  if (type === ScalarType.BOOL) return typeof given === "boolean" ? given : refuse("true or false");
  if (type === ScalarType.BYTES) {
    if (given instanceof Uint8Array) return given;
    return typeof given === "string" && BASE64.test(given) ? Buffer.from(given, "base64") : refuse("bytes, as base64");
  }
  const isSpelt = typeof given === "bigint" || (typeof given === "string" && NUMBER_TEXT.test(given));
  const number = isSpelt ? Number(given) : given === null ? Number.NaN : given;
  if (typeof number !== "number") return refuse("a number");
  if (type === ScalarType.DOUBLE) return number;
  if (type === ScalarType.FLOAT) return Math.fround(number);
  if (type === ScalarType.UINT32) return number >>> 0 === number ? number : refuse("a whole number from 0 to 2^32-1");
  return (number | 0) === number ? number : refuse("a whole number of 32 bits");
}

function readNumbers(type: ColumnType, given: ArrayLike<unknown>, path: string): NumberColumn {
  if (given instanceof type) return given;
  const column = new type(given.length);
  const isWhole = type === Uint32Array;
  for (let i = 0; i < given.length; i++) {
    const value = given[i];
    column[i] =
      typeof value === "number" && (!isWhole || value >>> 0 === value)
        ? value
        : (readScalar(isWhole ? ScalarType.UINT32 : ScalarType.DOUBLE, value, path, i) as number);
  }
  return column;
}

/** A column from its `data` or its `values`. */
export function readColumn(type: ColumnType, source: Record<string, unknown>, path: string): NumberColumn {
  const data = readScalar(ScalarType.BYTES, source.data ?? "", `${path}.data`) as Uint8Array;
  const values = source.values ?? [];
  if (!isList(values)) throw expected(`${path}.values`, "a list", values);
  if (data.length === 0) return readNumbers(type, values, path);
  if (values.length > 0) throw invalid(`${path}: give data or values, not both`);
  const size = type.BYTES_PER_ELEMENT;
  if (data.length % size !== 0) throw invalid(`${path}.data: ${data.length} bytes are not whole ${size}-byte numbers`);
  // Decoded bytes are unaligned, and a view would keep the whole message alive.
  const column = new type(data.length / size);
  columnBytes(column).set(data);
  return column;
}
