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

/** The column of this name or, failing that, of this name in another letter case. */
export function findColumn({ columns }: Table, name: string): Column | undefined {
  const lower = name.toLowerCase();
  return (
    columns.find((column) => column.name === name) ?? columns.find((column) => column.name.toLowerCase() === lower)
  );
}

/** A column's cells as text. A missing number is empty. */
export function textsOf({ numbers, texts }: Column): string[] {
  return numbers.length === 0 ? texts : Array.from(numbers, (value) => (Number.isNaN(value) ? "" : String(value)));
}
