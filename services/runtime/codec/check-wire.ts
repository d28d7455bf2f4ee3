import { type DescField, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { invalid } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import { fieldPath } from "./to-plain.ts";

const FIXED_BYTES: Partial<Record<WireType, number>> = { [WireType.Bit32]: 4, [WireType.Bit64]: 8 };

function wireTypeOf({ message, scalar }: DescField): WireType {
  if (message || scalar === ScalarType.STRING || scalar === ScalarType.BYTES) return WireType.LengthDelimited;
  return scalar === ScalarType.DOUBLE ? WireType.Bit64 : scalar === ScalarType.FLOAT ? WireType.Bit32 : WireType.Varint;
}

/**
 * Refuses what the decoder would take on trust: a field of the wrong type, which it would misread, and more items
 * than a thread's heap can hold, since two bytes on the wire can make an object.
 */
export function checkWire(schema: DescMessage, bytes: Uint8Array, refuseUnknown: boolean): void {
  let [messages, items] = [0, 0];

  function check(message: DescMessage, reader: BinaryReader, path: string): void {
    while (reader.pos < reader.len) {
      const [number, type] = reader.tag();
      const field = message.fields.find((known) => known.number === number);
      const where = () => fieldPath(path, field?.name ?? `#${number}`);
      if (!field && refuseUnknown) throw invalid(`${where()}: unknown field. Is the caller newer than this server?`);

      if (!field) {
        reader.skip(type, number);
      } else if (type !== wireTypeOf(field)) {
        const isPacked = field.fieldKind === "list" && type === WireType.LengthDelimited;
        if (!isPacked) throw invalid(`${where()}: has another type than the protos give it`);
        items += reader.bytes().length / (FIXED_BYTES[wireTypeOf(field)] ?? 1);
      } else if (field.message) {
        messages++;
        check(field.message, new BinaryReader(reader.bytes()), where());
      } else {
        items++;
        reader.skip(type, number);
      }
      if (messages > LIMITS.messagesInCall) throw invalid(`${where()}: over ${LIMITS.messagesInCall} nested messages`);
      if (items > LIMITS.listItemsInCall) throw invalid(`${where()}: over ${LIMITS.listItemsInCall} list items`);
    }
  }
  check(schema, new BinaryReader(bytes), "");
}
