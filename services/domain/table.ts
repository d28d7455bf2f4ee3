import type * as pb from "../../proto/generated/pulsift/v1/columns_pb.ts";
import type { Plain } from "./plain.ts";

export type Column = Plain<pb.Column>;
export type Table = Plain<pb.Table>;

export function numberColumn(name: string, numbers: Float64Array): Column {
  return { name, numbers, texts: [] };
}

export function textColumn(name: string, texts: string[]): Column {
  return { name, numbers: new Float64Array(0), texts };
}

export function rowCount({ columns: [first] }: Table): number {
  return first ? Math.max(first.numbers.length, first.texts.length) : 0;
}
