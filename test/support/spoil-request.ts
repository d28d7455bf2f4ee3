const ODD_FLOATS = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -1, 0, 1e-30, 1, 1e9, 3e38];
const ODD_WHOLES = [0, 1, 2, 2 ** 31, 2 ** 32 - 1];
// By protobuf's numbers for the types.
const ODD_SCALARS = { 8: [true, false], 9: ["", "paper", "constructor", "__proto__"], 13: ODD_WHOLES };

/** A copy of a valid request with one field spoilt, and that field's path. */
export function spoilRequest(schema, valid, random) {
  const choose = (items) => items[Math.floor(random() * items.length)];
  function* ways(message, plain, parent) {
    for (const { localName, message: nested, scalar } of message.fields) {
      const [value, path] = [plain[localName], `${parent}.${localName}`];
      const replace = (make) => [path, () => Object.assign(plain, { [localName]: make() })];
      if (ArrayBuffer.isView(value) || Array.isArray(value)) yield replace(() => value.slice(0, choose([0, 1, -1])));
      if (ArrayBuffer.isView(value)) {
        const odd = () => choose(value instanceof Uint32Array ? ODD_WHOLES : ODD_FLOATS);
        yield replace(() => value.fill(odd(), choose([0, -1])));
      } else if (nested) {
        const [first] = [value].flat();
        if (first && !ArrayBuffer.isView(first)) yield* ways(nested, first, path);
      } else if (!Array.isArray(value)) {
        yield replace(() => choose(ODD_SCALARS[scalar] ?? ODD_FLOATS));
      }
    }
  }
  const request = structuredClone(valid);
  const [path, spoil] = choose([...ways(schema, request, "")]);
  spoil();
  return { request, path };
}
