import type { Core } from "../core.ts";

// The longest number, with its comma, and what the kernel may write past a short one.
const NUMBER_BYTES = 32;

interface Kernels {
  formatRows(cursors: number, sizes: number, columns: number, rows: number, out: number): number;
}

/** Numbers, or cells that are already quoted as CSV needs. */
export type Cells = Float64Array | Float32Array | string[];

/** Joins columns of equal length into CSV lines. NaN becomes an empty cell. */
export function formatRows(core: Core, columns: Cells[]): Uint8Array {
  const rows = columns[0]?.length ?? 0;
  if (columns.some(({ length }) => length !== rows)) throw new RangeError("the columns differ in length");
  return core.run("csv", "format CSV", (kernels: Kernels, heap) => {
    const arrays = columns.map((cells) => (Array.isArray(cells) ? Buffer.from(`${cells.join("\n")}\n`) : cells));
    const sizes = new Uint8Array(arrays.map((array) => array.BYTES_PER_ELEMENT));
    const cursors = new Uint32Array(arrays.map((array) => heap.put(array)));
    const room = arrays.reduce((sum, { length }, i) => sum + length * (sizes[i] === 1 ? 1 : NUMBER_BYTES), 0);
    const out = heap.take(Uint8Array, room);
    const length = kernels.formatRows(heap.put(cursors), heap.put(sizes), columns.length, rows, out);
    return heap.get(Uint8Array, out, length);
  });
}
