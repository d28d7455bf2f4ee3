import type { DescMessage, MessageShape } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { invalid, PulsiftError } from "../../domain/error.ts";
import type { NumberColumn } from "../../domain/pick.ts";
import type { Plain } from "../../domain/plain.ts";
import { columnBytes, columnType } from "./columns.ts";
import { readWire } from "./read-wire.ts";
import { writeWire } from "./write-wire.ts";

const COPIED_BYTES = 2 << 10;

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
    return readWire(schema, bytes, refuseUnknown) as Plain<MessageShape<Schema>>;
  } catch (cause) {
    if (cause instanceof PulsiftError) throw cause;
    throw invalid(`not a ${schema.typeName} in protobuf's binary form: ${PulsiftError.from(cause).message}`);
  }
}

/** Writes a message in protobuf's binary form. */
export function encode<Schema extends DescMessage>(schema: Schema, plain: Plain<MessageShape<Schema>>): Buffer {
  return Buffer.concat(encodeSegments(schema, plain));
}

/** The same bytes in segments, of which large columns are views: a writer would move them at each level of nesting. */
export function encodeSegments(schema: DescMessage, plain: unknown): Uint8Array[] {
  if (columnType(schema)) return delimited(schema.field.data!.number, [columnBytes(plain as NumberColumn)]);
  const small = { ...(plain as Record<string, unknown>) };
  const large = schema.fields.flatMap(({ localName, message, number }) => {
    const value = small[localName];
    if (!message || !holdsLargeColumn(value)) return [];
    small[localName] = undefined;
    return [value].flat().flatMap((item) => delimited(number, encodeSegments(message, item)));
  });
  return [writeWire(schema, small), ...large];
}

function holdsLargeColumn(value: unknown): boolean {
  if (ArrayBuffer.isView(value)) return value.byteLength >= COPIED_BYTES;
  if (typeof value !== "object" || value === null || (Array.isArray(value) && typeof value[0] !== "object"))
    return false;
  return Object.values(value).some(holdsLargeColumn);
}

export function totalBytes(segments: readonly Uint8Array[]): number {
  return segments.reduce((sum, { length }) => sum + length, 0);
}

const headers = new BinaryWriter();

function delimited(fieldNumber: number, segments: Uint8Array[]): Uint8Array[] {
  return [headers.tag(fieldNumber, WireType.LengthDelimited).uint32(totalBytes(segments)).finish(), ...segments];
}
