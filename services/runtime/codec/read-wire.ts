// Reads straight into plain messages. Going through protobuf's own would cost more than sifting a small beam does.
import type { DescMessage } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { invalid } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import { columnType } from "./columns.ts";
import { scalarOf } from "./scalars.ts";
import { fieldPath, readColumn, readField } from "./to-plain.ts";

/** Refuses a field of the wrong type, and more items than a thread's heap can hold: two bytes can make an object. */
export function readWire(root: DescMessage, whole: Uint8Array, refuseUnknown: boolean): unknown {
  let [messages, items] = [0, 0];

  /** All that the wire gives for each field, in order. A message is still its bytes. */
  function gather({ fields }: DescMessage, reader: BinaryReader, path: string): unknown[][] {
    const given: unknown[][] = [];
    while (reader.pos < reader.len) {
      const [number, type] = reader.tag();
      const index = fields.findIndex((known) => known.number === number);
      const field = fields[index];
      const refuse = (cause: string) => invalid(`${fieldPath(path, field?.name ?? `#${number}`)}: ${cause}`);
      if (!field) {
        if (refuseUnknown) throw refuse("unknown field. Is the caller newer than this server?");
        reader.skip(type, number);
        continue;
      }
      const scalar = scalarOf(field);
      const isPacked = type !== (scalar?.wireType ?? WireType.LengthDelimited);
      if (isPacked && !(field.fieldKind === "list" && type === WireType.LengthDelimited)) {
        throw refuse("has another type than the protos give it");
      }
      given[index] ??= [];
      const from = isPacked ? new BinaryReader(reader.bytes()) : reader;
      for (let more = !isPacked || from.len > 0; more; more = isPacked && from.pos < from.len) {
        given[index].push(scalar ? scalar.read(from) : from.bytes());
        if (!scalar && ++messages > LIMITS.messagesInCall)
          throw refuse(`over ${LIMITS.messagesInCall} nested messages`);
        if (scalar && ++items > LIMITS.listItemsInCall) throw refuse(`over ${LIMITS.listItemsInCall} list items`);
      }
    }
    return given;
  }

  function read(schema: DescMessage, bytes: Uint8Array, path: string): unknown {
    const given = gather(schema, new BinaryReader(bytes), path);
    const plain: Record<string, unknown> = {};
    for (const [index, field] of schema.fields.entries()) {
      const [values, { message }, where] = [given[index], field, fieldPath(path, field.name)];
      const parts = values as Uint8Array[];
      let value: unknown;
      if (!values) value = readField(field, undefined, where);
      else if (!message) value = field.fieldKind === "list" ? values : values.at(-1);
      else if (field.fieldKind === "list") value = parts.map((part, i) => read(message, part, `${where}[${i}]`));
      // A message that comes in several parts is all of them together.
      else value = read(message, parts.length === 1 ? parts[0]! : Buffer.concat(parts), where);
      if (value !== undefined) plain[field.localName] = value;
    }
    const type = columnType(schema);
    return type ? readColumn(type, plain, path) : plain;
  }
  return read(root, whole, "");
}
