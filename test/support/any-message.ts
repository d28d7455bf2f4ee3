import fc from "fast-check";
import { columnType } from "../../services/runtime/codec/columns.ts";

const whole = fc.integer({ min: 0, max: 2 ** 32 - 1 });
/** By protobuf's numbers for the types. */
export const SCALARS = {
  1: fc.double().map((value) => value + 0),
  2: fc.float().map((value) => value + 0),
  8: fc.boolean(),
  9: fc.string(),
  12: fc.uint8Array(),
  13: whole,
};

/** Any message of a schema, given loosely. */
export function anyMessage(schema) {
  if (columnType(schema)) return fc.array(SCALARS[schema.field.values.scalar], { maxLength: 4 });
  const fields = schema.fields.map(({ localName, message, scalar, fieldKind }) => {
    const item = message ? anyMessage(message) : SCALARS[scalar];
    return [localName, fieldKind === "list" ? fc.array(item, { maxLength: 2 }) : item];
  });
  return fc.record(Object.fromEntries(fields), { requiredKeys: [] });
}
