import { invalid } from "./error.ts";

/** A field as the protos spell it. */
export const protoName = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Returns the length that the columns of the message at `field` share, or names one that differs. */
export function commonLength(field: string, columns: Record<string, { length: number }>): number {
  const [[firstName, first], ...others] = Object.entries(columns) as [
    [string, { length: number }],
    ...[string, { length: number }][],
  ];
  for (const [name, { length }] of others) {
    if (length === first.length) continue;
    throw invalid(`${field}.${protoName(name)}: has ${length} values, but ${protoName(firstName)} has ${first.length}`);
  }
  return first.length;
}
