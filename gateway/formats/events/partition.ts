import { readSpool, type Spool } from "../spool.ts";
import { appendByObservation, type Columns, type GrowingColumns } from "./growing-columns.ts";

const HELD_ROWS = 1 << 21;
const HELD_OBSERVATIONS = 20_000;
const LINK_BYTES = 16;

/**
 * One observation's rows in a spool: a chain of blocks, each of which starts with the place and the row count of the
 * one before. What stays in memory thus does not grow with the file.
 */
export interface Partition {
  spool: string;
  lastStart: number;
  lastRows: number;
  rows: number;
  /** That of the file which the rows came from. */
  stamp: string;
}

export interface Partitioner<C extends Columns> {
  addRows(rows: C, observation: Uint32Array): void;
  /** The partition of each observation that has rows. */
  finish(): Map<number, Partition>;
}

/** Sorts rows by observation into `spool`, in bounded memory whatever their order. */
export function createPartitioner<C extends Columns>(
  create: (count: number) => C,
  spool: Spool,
  stamp: string,
): Partitioner<C> {
  const partitions = new Map<number, Partition>();
  const held = new Map<number, GrowingColumns<C>>();
  let heldRows = 0;

  function spill(): void {
    for (const [number, block] of held) {
      const { lastStart = 0, lastRows = 0, rows = 0 } = partitions.get(number) ?? {};
      const { count } = block;
      partitions.set(number, { spool: spool.path, lastStart: spool.size, lastRows: count, rows: rows + count, stamp });
      for (const column of [Float64Array.of(lastStart, lastRows), ...Object.values(block.rows())]) {
        spool.append(new Uint8Array(column.buffer, 0, column.byteLength));
      }
    }
    spool.flush();
    held.clear();
    heldRows = 0;
  }

  return {
    addRows(rows, observation) {
      appendByObservation(held, create, rows, observation);
      heldRows += observation.length;
      if (heldRows >= HELD_ROWS || held.size >= HELD_OBSERVATIONS) spill();
    },
    finish() {
      spill();
      return partitions;
    },
  };
}

/** A partition's rows, in the order in which they were added. */
export function readPartition<C extends Columns>(create: (count: number) => C, partition: Partition): C {
  const columns = create(partition.rows);
  const rowBytes = Object.values(columns).reduce((sum, column) => sum + column.BYTES_PER_ELEMENT, 0);
  let { lastStart: start, lastRows: count, rows: end } = partition;
  while (count > 0) {
    const block = readSpool(partition.spool, start, LINK_BYTES + count * rowBytes);
    let at = LINK_BYTES;
    for (const { buffer, BYTES_PER_ELEMENT: size } of Object.values(columns)) {
      at += block.copy(new Uint8Array(buffer), (end - count) * size, at, at + count * size);
    }
    end -= count;
    [start = 0, count = 0] = new Float64Array(block.buffer, 0, 2);
  }
  return columns;
}
