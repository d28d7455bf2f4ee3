import type { DescMessage } from "@bufbuild/protobuf";
import type { NumberColumn } from "../../domain/pick.ts";

export type ColumnType = typeof Float64Array | typeof Float32Array | typeof Uint32Array;

const COLUMN_TYPES: Record<string, ColumnType> = {
  "pulsift.v1.Float64Column": Float64Array,
  "pulsift.v1.Float32Column": Float32Array,
  "pulsift.v1.Uint32Column": Uint32Array,
};

/** The typed array that stands for a message in code, if the message is a column. */
export function columnType(message: DescMessage): ColumnType | undefined {
  return COLUMN_TYPES[message.typeName];
}

/** A column's memory, which is also its form on the wire. */
export function columnBytes(column: NumberColumn): Uint8Array {
  return new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
}

/** About how much a plain message holds. */
export function roughBytes(value: unknown): number {
  if (typeof value !== "object" || value === null) return 8;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (Array.isArray(value) && typeof value[0] !== "object") return 8 * value.length;
  return Object.values(value).reduce((sum: number, item) => sum + roughBytes(item), 0);
}
