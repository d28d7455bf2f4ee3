import { create, fromBinary, fromJson, toBinary } from "@bufbuild/protobuf";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TableSchema, Uint32ColumnSchema } from "../../../proto/generated/pulsift/v1/columns_pb.ts";
import { SiftRequestSchema } from "../../../proto/generated/pulsift/v1/pipeline_pb.ts";
import { columnType } from "../../../services/runtime/codec/columns.ts";
import { decodeJson, toJsonValue } from "../../../services/runtime/codec/json.ts";
import { toPlain } from "../../../services/runtime/codec/to-plain.ts";
import { decode, encode } from "../../../services/runtime/codec/wire.ts";
import { apiDescriptors } from "../../../services/runtime/descriptors.ts";
import { anyMessage, SCALARS } from "../../support/any-message.ts";

const messages = [...apiDescriptors()].filter((type) => type.kind === "message" && !columnType(type));

test("the protos keep to what the codec handles", () => {
  const fields = messages.flatMap((message) => message.fields);
  const odd = fields.filter((field) => field.oneof || field.mapKey || !(field.message || SCALARS[field.scalar]));
  expect(odd.map(String)).toEqual([]);
});

test("every message survives the binary and JSON forms, as protobuf's own readers see them", () => {
  for (const schema of messages) {
    const survives = (given) => {
      const plain = toPlain(schema, given);
      const canonical = (again) => expect(encode(schema, again).equals(encode(schema, plain))).toBe(true);
      expect(toJsonValue(schema, decode(schema, encode(schema, plain)))).toEqual(toJsonValue(schema, plain));
      canonical(decode(schema, toBinary(schema, fromBinary(schema, encode(schema, plain)))));
      const json = JSON.stringify(toJsonValue(schema, plain));
      canonical(decodeJson(schema, Buffer.from(json)));
      // The largest float32, written short, is a little over it as a double, which that reader refuses.
      if (!json.includes("3.4028235e+38")) canonical(toPlain(schema, fromJson(schema, JSON.parse(json))));
    };
    fc.assert(fc.property(anyMessage(schema), survives), { seed: 1, numRuns: 5 });
  }
});

test("columns come from unaligned data or from values, and absent messages are empty", () => {
  const data = new Uint8Array(Float64Array.of(1.5, 2.5).buffer);
  const events = { timeS: { data }, dm: { values: [3, 4] } };
  const wire = toBinary(SiftRequestSchema, create(SiftRequestSchema, { beam: { name: "a", events } }));
  const { beam, settings } = decode(SiftRequestSchema, wire);
  expect(beam.events).toMatchObject({ timeS: Float64Array.of(1.5, 2.5), dm: Float32Array.of(3, 4) });
  expect(beam.events.sample).toEqual(new Uint32Array(0));
  expect(settings.identify).toEqual({ method: "" });
});

test("a message in several parts is merged, and a list may be packed or not", () => {
  const part = (beam) => toBinary(SiftRequestSchema, create(SiftRequestSchema, { beam }));
  const parts = [part({ name: "a", events: { dm: { values: [1] } } }), part({ events: { dm: { values: [2] } } })];
  const { beam } = decode(SiftRequestSchema, Buffer.concat(parts));
  expect([beam.name, ...beam.events.dm]).toEqual(["a", 1, 2]);
  expect(decode(Uint32ColumnSchema, Uint8Array.of(0x10, 7, 0x12, 2, 8, 9))).toEqual(Uint32Array.of(7, 8, 9));
});

test("a column of the right type is not copied, and JSON shows it as it was typed", () => {
  const dm = Float32Array.of(218.2, Number.NaN);
  const plain = toPlain(SiftRequestSchema, { beam: { events: { dm } } });
  expect(plain.beam.events.dm).toBe(dm);
  expect(toJsonValue(SiftRequestSchema, plain).beam.events.dm).toEqual({ values: [218.2, "NaN"] });
});

describe("errors name the field", () => {
  test.each([
    [{ beam: { events: { time: [1] } } }, /^beam\.events\.time: unknown field.*time_s/],
    [{ beam: { events: { sample: [1, -1] } } }, /^beam\.events\.sample\[1\]: expected a whole number/],
    [{ beam: { events: { dm: ["x"] } } }, /^beam\.events\.dm\[0\]: expected a number, found "x"/],
    [{ beam: { events: { dm: { data: "AAA=" } } } }, /^beam\.events\.dm\.data: 2 bytes/],
    [{ beam: { events: { dm: { data: "AAAAAA==", values: [1] } } } }, /^beam\.events\.dm: give data or values/],
    [{ beam: { name: 3 } }, /^beam\.name: expected a text/],
    [{ settings: [] }, /^settings: expected an object, found a list/],
    [{ constructor: 1 }, /^constructor: unknown field/],
  ])("%j", (given, message) => expect(() => toPlain(SiftRequestSchema, given)).toThrow(message));

  test("on the wire", () => {
    const unknown = Uint8Array.of(0x0a, 3, 0xf8, 0x07, 1);
    expect(() => decode(SiftRequestSchema, unknown, { refuseUnknown: true })).toThrow(/^beam\.#127: unknown field/);
    expect(decode(SiftRequestSchema, unknown).beam.name).toBe("");
    expect(() => decode(SiftRequestSchema, Uint8Array.of(0x08, 1))).toThrow(/^beam: has another type/);
    expect(() => decode(TableSchema, Buffer.alloc(2_000_002, "\n\0"))).toThrow(/^columns: over 1000000 nested/);
  });
});

test("any bytes decode or are refused as invalid", () => {
  const valid = encode(SiftRequestSchema, toPlain(SiftRequestSchema, { beam: { name: "b", events: { dm: [1, 2] } } }));
  const damaged = fc
    .tuple(fc.nat(valid.length - 1), fc.nat(255))
    .map(([at, byte]) => Uint8Array.from(valid).with(at, byte));
  const isHandled = (bytes) => {
    try {
      return decode(SiftRequestSchema, bytes).beam.events.dm instanceof Float32Array;
    } catch (error) {
      return error.code === "invalid_argument";
    }
  };
  fc.assert(fc.property(fc.oneof(fc.uint8Array(), damaged), isHandled), { seed: 1, numRuns: 2000 });
});
