import { type DescField, ScalarType } from "@bufbuild/protobuf";
import { type BinaryReader, type BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

interface Scalar {
  wireType: WireType;
  read(reader: BinaryReader): unknown;
  write(writer: BinaryWriter, value: never): void;
}

const { Bit32, Bit64, LengthDelimited, Varint } = WireType;

const SCALARS: Partial<Record<ScalarType, Scalar>> = {
  [ScalarType.STRING]: { wireType: LengthDelimited, read: (r) => r.string(true), write: (w, text) => w.string(text) },
  [ScalarType.BYTES]: { wireType: LengthDelimited, read: (r) => r.bytes(), write: (w, bytes) => w.bytes(bytes) },
  [ScalarType.DOUBLE]: { wireType: Bit64, read: (r) => r.double(), write: (w, number) => w.double(number) },
  [ScalarType.FLOAT]: { wireType: Bit32, read: (r) => r.float(), write: (w, number) => w.float(number) },
  [ScalarType.UINT32]: { wireType: Varint, read: (r) => r.uint32(), write: (w, number) => w.uint32(number) },
  [ScalarType.BOOL]: { wireType: Varint, read: (r) => r.bool(), write: (w, flag) => w.bool(flag) },
};

/** How a field's values stand on the wire, unless they are messages. */
export function scalarOf(field: DescField): Scalar | undefined {
  return field.scalar === undefined ? undefined : SCALARS[field.scalar];
}
