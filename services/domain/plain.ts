import type { Message } from "@bufbuild/protobuf";
import type { Float32Column, Float64Column, Uint32Column } from "../../proto/generated/pulsift/v1/columns_pb.ts";

type PlainValue<T> = T extends Float64Column
  ? Float64Array
  : T extends Float32Column
    ? Float32Array
    : T extends Uint32Column
      ? Uint32Array
      : T extends Message
        ? Plain<T>
        : T extends readonly (infer Item)[]
          ? PlainValue<Item>[]
          : T;

type Field<M> = Exclude<keyof M, "$typeName" | "$unknown">;
type MessageField<M> = { [K in Field<M>]: NonNullable<M[K]> extends Message ? K : never }[Field<M>];

/**
 * A proto message as code sees it: a plain object whose columns are typed arrays. A nested message is always
 * there, empty if it was not given. The protos are thus the one definition of what the services exchange.
 */
export type Plain<M> = { [K in MessageField<M>]-?: PlainValue<NonNullable<M[K]>> } & {
  [K in keyof M as Exclude<K & Field<M>, MessageField<M>>]: PlainValue<M[K]>;
};
