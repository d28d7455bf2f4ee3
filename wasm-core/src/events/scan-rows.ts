import type { Core } from "../core.ts";
import type { Heap } from "../heap.ts";

const LF = 0x0a;
const CR = 0x0d;
const ROOM_BEFORE = 64;
const SHORTEST_ROW = "0 0 0 0 0\n".length;
// The words of the kernel's Scan that change.
const [AT, LINES, ROWS, COMMENT, COMMENT_BYTES] = [0, 1, 2, 3, 4];

interface Kernels {
  setLayout(separator: number, point: number, fewest: number, most: number, places: number, count: number): void;
  scanRows(scan: number, end: number): void;
}

/** How the lines of a file are laid out. */
export interface RowLayout {
  /** A blank stands for any run of blanks and tabs. */
  separator: string;
  point: string;
  fewestCells: number;
  mostCells: number;
  /** The cells that hold DM, S/N, time, sample and downfact. */
  numberCells: readonly number[];
  /** Up to four cells that together name the row's observation. */
  keyCells: readonly number[];
}

/** One file's part in a scan. It is asked about each line that is not a plain row. */
export interface RowReader {
  readonly layout: RowLayout;
  /** Lines and rows passed so far. The scan counts both. */
  lines: number;
  rows: number;
  /** Returns the line's five numbers, or nothing where it is no row. May change `layout`. */
  readLine(line: Buffer): readonly number[] | undefined;
  /** The observation of a row, for a layout with keys. */
  observationOf(line: Buffer, lineNumber?: () => number): number;
  /** What `observationOf` has said under this layout, by the hash of the key. */
  readonly observations: Map<number, number>;
}

/** Whole lines of one file, from the end of the piece before. */
export interface Piece {
  end: number;
  reader: RowReader;
}

/** Windows on the kernel's memory: copy what is to be kept. */
export interface ScannedRows {
  dm: Float32Array;
  snr: Float32Array;
  timeS: Float64Array;
  sample: Uint32Array;
  downfact: Uint32Array;
  /** 0 for rows whose layout has no keys. */
  observation: Uint32Array;
}

/** Parses the events in `text`, and shows them to `use`, in the order of their lines. */
export function scanRows(core: Core, text: Buffer, pieces: readonly Piece[], use: (rows: ScannedRows) => void): void {
  const job = (kernels: Kernels, heap: Heap) => {
    const size = pieces.at(-1)?.end ?? 0;
    const room = Math.ceil(size / SHORTEST_ROW) + 1;
    const base = heap.take(Uint8Array, ROOM_BEFORE + size) + ROOM_BEFORE;
    const types = [Float32Array, Float32Array, Float64Array, Uint32Array, Uint32Array, Float64Array, Uint32Array];
    const addresses = types.map((type) => heap.take(type, room));
    const [placesAt, observationAt] = [heap.take(Uint32Array, 9), heap.take(Uint32Array, room)];
    const scanAt = heap.put(Uint32Array.of(base, 0, 0, 0, 0, ...addresses));

    // Nothing more is taken, so these views last.
    const scan = heap.view(Uint32Array, scanAt, 5);
    const places = heap.view(Uint32Array, placesAt, 9);
    const columns = types.map((type, i) =>
      heap.view<Float32Array | Float64Array | Uint32Array>(type, addresses[i]!, room),
    );
    const observation = heap.view(Uint32Array, observationAt, room);
    const [keyHash, lineStart] = [columns[5]!, columns[6]!];
    heap.view(Uint8Array, base - ROOM_BEFORE, ROOM_BEFORE).fill(LF);
    heap.view(Uint8Array, base, size).set(text.subarray(0, size));

    const lineAt = (start: number) => {
      let end = start;
      while (text[end] !== LF && text[end] !== CR) end++;
      return text.subarray(start, end);
    };
    let layout: RowLayout | undefined;

    function scanPlainRows(reader: RowReader, end: number): void {
      if (reader.layout !== layout) {
        layout = reader.layout;
        const { separator, point, fewestCells, mostCells, numberCells, keyCells } = layout;
        const cells = [...numberCells, ...keyCells];
        if (numberCells.length !== 5 || Math.max(...cells) >= fewestCells) throw new RangeError("not a row's layout");
        places.set(cells);
        kernels.setLayout(separator.charCodeAt(0), point.charCodeAt(0), fewestCells, mostCells, placesAt, cells.length);
      }
      const first = scan[ROWS]!;
      scan[LINES] = 0;
      kernels.scanRows(scanAt, base + end);
      reader.lines += scan[LINES];
      reader.rows += scan[ROWS]! - first;
      if (layout.keyCells.length > 0) setObservations(reader, first, scan[ROWS]!);
      else observation.fill(0, first, scan[ROWS]);
    }

    function setObservations(reader: RowReader, first: number, last: number): void {
      for (let row = first, known: number | undefined; row < last; row++) {
        const hash = keyHash[row]!;
        if (row === first || hash !== keyHash[row - 1]) known = reader.observations.get(hash);
        if (known === undefined) {
          const start = lineStart[row]! - base;
          const linesSince = () => text.toString("latin1", start, scan[AT]! - base).match(/\r\n?|\n/g)!.length;
          known = reader.observationOf(lineAt(start), () => reader.lines + 1 - linesSince());
          reader.observations.set(hash, known);
        }
        observation[row] = known;
      }
    }

    function readOtherLine(reader: RowReader, end: number): void {
      const start = scan[AT]! - base;
      const line = lineAt(start);
      const next = start + line.length + 1;
      scan[AT] = base + next + Number(next < end && text[next - 1] === CR && text[next] === LF);
      reader.lines++;
      const numbers = reader.readLine(line);
      if (!numbers) {
        scan[COMMENT] = base + start;
        // A bare CR would also match the first half of a CRLF.
        scan[COMMENT_BYTES] = text[scan[AT] - base - 1] === LF ? scan[AT] - scan[COMMENT] : 0;
        return;
      }
      reader.rows++;
      const row = scan[ROWS]!++;
      for (let i = 0; i < 5; i++) columns[i]![row] = numbers[i]!;
      observation[row] = reader.layout.keyCells.length > 0 ? reader.observationOf(line) : 0;
    }

    for (const { reader, end } of pieces) {
      if (text[end - 1] !== LF && text[end - 1] !== CR) throw new RangeError("a piece must close with a line end");
      scan[COMMENT_BYTES] = 0;
      for (scanPlainRows(reader, end); scan[AT]! < base + end; scanPlainRows(reader, end)) readOtherLine(reader, end);
    }
    const [dm, snr, timeS, sample, downfact] = columns.map((column) => column.subarray(0, scan[ROWS]));
    use({ dm, snr, timeS, sample, downfact, observation: observation.subarray(0, scan[ROWS]) } as ScannedRows);
  };
  // An error within the job would cost the instance, and thousands of bad files the address space. Each scan sets
  // all of the kernel's state anew, so the instance can stay.
  const failure = core.run("events", "parse events", (kernels: Kernels, heap) => {
    try {
      return void job(kernels, heap);
    } catch (error) {
      return { error };
    }
  });
  if (failure) throw failure.error;
}
