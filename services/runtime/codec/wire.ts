import { create, type DescMessage, fromBinary, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { invalid, PulsiftError } from "../../domain/error.ts";
import type { Plain } from "../../domain/plain.ts";
import { checkWire } from "./check-wire.ts";
import { columnBytes, columnType, type NumberColumn } from "./columns.ts";
import { toPlain } from "./to-plain.ts";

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

/** The same bytes in segments, of which the columns are views: `toBinary` would move them at each level of nesting. */
export function encodeSegments(schema: DescMessage, plain: unknown): Uint8Array[] {
  if (columnType(schema)) {
    const data = columnBytes(plain as NumberColumn);
    return data.length > 0 ? delimited(schema.field.data!.number, [data]) : [];
  }
  const scalars = create(schema) as Record<string, unknown> & MessageShape<DescMessage>;
  const nested: Uint8Array[][] = [];
  for (const { localName, message, number, fieldKind } of schema.fields) {
    const value = (plain as Record<string, unknown>)[localName];
    if (value === undefined) continue;
    if (!message) scalars[localName] = value;
    else if (fieldKind === "list") {
      for (const item of value as unknown[]) nested.push(delimited(number, encodeSegments(message, item)));
    } else {
      const segments = encodeSegments(message, value);
      if (segments.length > 0) nested.push(delimited(number, segments));
    }
  }
  const head = toBinary(schema, scalars);
  return (head.length > 0 ? [[head], ...nested] : nested).flat();
}

export function totalBytes(segments: readonly Uint8Array[]): number {
  return segments.reduce((sum, { length }) => sum + length, 0);
}

const headers = new BinaryWriter();

function delimited(fieldNumber: number, segments: Uint8Array[]): Uint8Array[] {
  return [headers.tag(fieldNumber, WireType.LengthDelimited).uint32(totalBytes(segments)).finish(), ...segments];
}
