import type { DescService, MessageShape } from "@bufbuild/protobuf";
import type { Core } from "../../wasm-core/src/core.ts";
import type { Plain } from "../domain/plain.ts";

/** What a call may use beside its request. */
export interface CallContext {
  core: Core;
  /** Throws once the call is cancelled. Kernels do this themselves; long loops in TypeScript must call it. */
  checkpoint(): void;
  /** Times a step for `--timings` and traces. The step may write counts into `counts`. */
  timed<Result>(name: string, step: (counts: Record<string, number>) => Result): Result;
}

export type Method<S extends DescService> = keyof S["method"] & string;
export type RequestOf<S extends DescService, M extends Method<S>> = Plain<MessageShape<S["method"][M]["input"]>>;
export type ResponseOf<S extends DescService, M extends Method<S>> = Plain<MessageShape<S["method"][M]["output"]>>;

/** A proto service as plain functions. They compute, so a server runs them on its pool. */
export type Service<S extends DescService> = {
  [M in Method<S>]: (request: RequestOf<S, M>, context: CallContext) => ResponseOf<S, M> | Promise<ResponseOf<S, M>>;
};
