import type { NumberColumn } from "../../../services/domain/pick.ts";

export type Columns = Record<string, NumberColumn>;

/** Columns that rows are added to, such as a beam's events. */
export class GrowingColumns<C extends Columns> {
  count = 0;
  #columns: C;
  #capacity: number;
  readonly #names: string[];

  constructor(
    readonly create: (count: number) => C,
    capacity = 16,
  ) {
    this.#columns = create(capacity);
    this.#capacity = capacity;
    this.#names = Object.keys(this.#columns);
  }

  /** Adds the rows of `from` from `start` up to `end`. */
  append(from: C, start: number, end: number): void {
    const count = this.count + end - start;
    if (count > this.#capacity) {
      const old = this.#columns;
      this.#capacity = Math.max(count, 2 * this.#capacity);
      this.#columns = this.create(this.#capacity);
      for (const name of this.#names) this.#columns[name]!.set(old[name]!.subarray(0, this.count));
    }
    for (const name of this.#names) {
      const [to, source] = [this.#columns[name]!, from[name]!];
      if (end - start > 16) to.set(source.subarray(start, end), this.count);
      else for (let row = start; row < end; row++) to[this.count + row - start] = source[row]!;
    }
    this.count = count;
  }

  /** The rows so far. */
  rows(): C {
    return Object.fromEntries(this.#names.map((name) => [name, this.#columns[name]!.subarray(0, this.count)])) as C;
  }
}

/** Adds each row to the block of its observation. */
export function appendByObservation<C extends Columns>(
  blocks: Map<number, GrowingColumns<C>>,
  create: (count: number) => C,
  rows: C,
  observation: Uint32Array,
): void {
  for (let start = 0, end = 1; start < observation.length; start = end++) {
    const number = observation[start]!;
    while (end < observation.length && observation[end] === number) end++;
    const block = blocks.get(number) ?? new GrowingColumns(create);
    if (block.count === 0) blocks.set(number, block);
    block.append(rows, start, end);
  }
}
