// Writes straight from plain messages. Going through protobuf's own would cost more than sifting a small beam does.
import type { DescField, DescMessage } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import type { NumberColumn } from "../../domain/pick.ts";
import { columnBytes, columnType } from "./columns.ts";
import { scalarOf } from "./scalars.ts";

const KEPT_BYTES = 4 << 20;
let spare: BinaryWriter | undefined;

/** What a reader takes a field to be when it is left out. */
function isImplied(field: DescField, value: unknown): boolean {
  const isEmpty = Object.is(value, 0) || value === false || (value as { length?: number }).length === 0;
  return isEmpty && !field.proto.proto3Optional;
}

function writeItem(writer: BinaryWriter, field: DescField, value: unknown): void {
  const scalar = scalarOf(field);
  writer.tag(field.number, scalar?.wireType ?? WireType.LengthDelimited);
  if (scalar) {
    scalar.write(writer, value as never);
  } else {
    writeMessage(writer.fork(), field.message!, value);
    writer.join();
  }
}

function writeMessage(writer: BinaryWriter, schema: DescMessage, plain: unknown): void {
  const values = columnType(schema) ? { data: columnBytes(plain as NumberColumn) } : plain;
  for (const field of schema.fields) {
    const value = (values as Record<string, unknown>)[field.localName];
    if (value === undefined || isImplied(field, value)) continue;
    if (field.fieldKind !== "list") writeItem(writer, field, value);
    else if (!field.packed) for (const item of value as unknown[]) writeItem(writer, field, item);
    else {
      writer.tag(field.number, WireType.LengthDelimited).fork();
      for (const item of value as never[]) scalarOf(field)!.write(writer, item);
      writer.join();
    }
  }
}

export function writeWire(schema: DescMessage, plain: unknown): Uint8Array {
  const writer = spare ?? new BinaryWriter();
  // One that fails halfway is not used again.
  spare = undefined;
  writeMessage(writer, schema, plain);
  const bytes = writer.finish();
  if (bytes.length <= KEPT_BYTES) spare = writer;
  return bytes;
}
