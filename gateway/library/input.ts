import type { NumberColumn } from "../../services/domain/pick.ts";

/** A request as you may write it: every field can be left out, and any list of numbers serves as a column. */
export type Input<T> = T extends NumberColumn
  ? ArrayLike<number>
  : T extends Uint8Array
    ? Uint8Array
    : T extends readonly (infer Item)[]
      ? readonly Input<Item>[]
      : T extends object
        ? { [K in keyof T]?: Input<T[K]> }
        : T;
