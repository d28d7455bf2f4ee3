export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface ArrayType<A extends NumberArray> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): A;
}

/** What every module exports, from assembly/arena.ts. */
export interface Arena {
  memory: { buffer: ArrayBuffer };
  take(count: number, size: number): number;
  mark(): number;
  release(position: number): void;
}

/** A job's share of WASM memory. Addresses last until the job ends. */
export interface Heap {
  /** Takes room for `count` items, not cleared. */
  take(type: ArrayType<NumberArray>, count: number): number;
  /** Copies an array in. */
  put(array: NumberArray): number;
  /** Copies an array out. */
  get<A extends NumberArray>(type: ArrayType<A>, address: number, count: number): A;
  /** How far memory is taken. */
  mark(): number;
  /** Takes all up to a mark of the job before, which is still as that job left it. */
  retake(mark: number): void;
  /** A window on memory, which the next `take`, `put` or kernel call may empty. */
  view<A extends NumberArray>(type: ArrayType<A>, address: number, count: number): A;
}

export function createHeap(arena: Arena): Heap {
  // Kernels return addresses above 2 GiB as negative numbers.
  const view: Heap["view"] = (type, address, count) => new type(arena.memory.buffer, address >>> 0, count);
  return {
    view,
    mark: arena.mark,
    retake: arena.release,
    take: (type, count) => arena.take(count, type.BYTES_PER_ELEMENT) >>> 0,
    get: (type, address, count) => view(type, address, count).slice() as InstanceType<typeof type>,
    put(array) {
      const address = arena.take(array.length, array.BYTES_PER_ELEMENT) >>> 0;
      view(Uint8Array, address, array.byteLength).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
      return address;
    },
  };
}
