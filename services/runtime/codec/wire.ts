import { create, type DescMessage, fromBinary, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { invalid, PulsiftError } from "../../domain/error.ts";
import type { NumberColumn } from "../../domain/pick.ts";
import type { Plain } from "../../domain/plain.ts";
import { checkWire } from "./check-wire.ts";
import { columnBytes, columnType, roughBytes } from "./columns.ts";
import { toPlain } from "./to-plain.ts";

const COPIED_BYTES = 64 << 10;

export interface DecodeOptions {
  /** For requests: a setting that is not understood must not be ignored. */
  refuseUnknown?: boolean;
}

/** Reads a message from protobuf's binary form. */
export function decode<Schema extends DescMessage>(
  schema: Schema,
  bytes: Uint8Array,
  { refuseUnknown = false }: DecodeOptions = {},
): Plain<MessageShape<Schema>> {
  try {
    checkWire(schema, bytes, refuseUnknown);
    return toPlain(schema, fromBinary(schema, bytes, { readUnknownFields: false }));
  } catch (cause) {
    if (cause instanceof PulsiftError) throw cause;
    throw invalid(`not a ${schema.typeName} in protobuf's binary form: ${PulsiftError.from(cause).message}`);
  }
}

/** Writes a message in protobuf's binary form. */
export function encode<Schema extends DescMessage>(schema: Schema, plain: Plain<MessageShape<Schema>>): Buffer {
  return Buffer.concat(encodeSegments(schema, plain));
}

/** The same bytes in segments, of which large columns are views: `toBinary` would move them at each level of nesting. */
export function encodeSegments(schema: DescMessage, plain: unknown): Uint8Array[] {
  if (columnType(schema)) return delimited(schema.field.data!.number, [columnBytes(plain as NumberColumn)]);
  const small = { ...(plain as Record<string, unknown>) };
  const large = schema.fields.flatMap(({ localName, message, number }) => {
    const value = small[localName];
    if (!message || roughBytes(value) < COPIED_BYTES) return [];
    small[localName] = undefined;
    return [value].flat().flatMap((item) => delimited(number, encodeSegments(message, item)));
  });
  return [toBinary(schema, toMessage(schema, small)), ...large];
}

function toMessage(schema: DescMessage, plain: unknown): MessageShape<DescMessage> {
  const built = create(schema) as MessageShape<DescMessage> & Record<string, unknown>;
  if (columnType(schema)) return Object.assign(built, { data: columnBytes(plain as NumberColumn) });
  for (const { localName, message, fieldKind } of schema.fields) {
    const value = (plain as Record<string, unknown>)[localName];
    if (value === undefined) continue;
    if (!message) built[localName] = value;
    else if (fieldKind === "list") built[localName] = (value as unknown[]).map((item) => toMessage(message, item));
    else built[localName] = toMessage(message, value);
  }
  return built;
}

export function totalBytes(segments: readonly Uint8Array[]): number {
  return segments.reduce((sum, { length }) => sum + length, 0);
}

const headers = new BinaryWriter();

function delimited(fieldNumber: number, segments: Uint8Array[]): Uint8Array[] {
  return [headers.tag(fieldNumber, WireType.LengthDelimited).uint32(totalBytes(segments)).finish(), ...segments];
}
