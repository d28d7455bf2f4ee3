import { type Column, numberColumn, textColumn } from "../../../services/domain/table.ts";
import { parseNumber } from "../events/cells.ts";
import { isMissing } from "./layout.ts";

/** Some rows of a table, cut into cells. */
export interface Batch {
  /** Each row's first cell. */
  firstCells: number[];
  values: Float64Array;
  spans: Uint32Array;
  textOf(cell: number): string;
  point: string;
}

/** Gathers one column. It holds numbers until it meets a text. */
export class ColumnBuilder {
  /** Set where a text came after numbers, whose own spelling is lost: the column must be read again, as text. */
  isMixed = false;
  #numbers = new Float64Array(0);
  #texts: string[] | undefined;
  #count = 0;
  #hasWords = false;

  constructor(
    readonly place: number,
    asText: boolean,
  ) {
    if (asText) this.#texts = [];
  }

  /** `expectedRows` is a guess at the final length. */
  add(batch: Batch, expectedRows: number): void {
    if (this.isMixed) return;
    if (this.#texts || !this.#addNumbers(batch, expectedRows)) this.#addTexts(batch);
    this.#count += batch.firstCells.length;
  }

  #addNumbers({ firstCells, values, spans, textOf, point }: Batch, expectedRows: number): boolean {
    const [start, place] = [this.#count, this.place];
    if (start + firstCells.length > this.#numbers.length) {
      const longer = new Float64Array(Math.max(start + firstCells.length, expectedRows, Math.ceil(1.5 * start)));
      longer.set(this.#numbers);
      this.#numbers = longer;
    }
    const numbers = this.#numbers;
    for (let i = 0; i < firstCells.length; i++) {
      const cell = firstCells[i]! + place;
      let value = values[cell]!;
      if (Number.isNaN(value) && spans[2 * cell] !== spans[2 * cell + 1]) {
        const text = textOf(cell);
        const parsed = isMissing(text) ? Number.NaN : parseNumber(text, point);
        if (parsed === undefined) return false;
        value = parsed;
        this.#hasWords = true;
      }
      numbers[start + i] = value;
    }
    return true;
  }

  #addTexts({ firstCells, textOf }: Batch): void {
    if (!this.#texts) {
      const before = this.#numbers.subarray(0, this.#count);
      this.isMixed = before.length > 0 && (this.#hasWords || !before.every(Number.isNaN));
      this.#texts = Array.from(before, () => "");
      this.#numbers = new Float64Array(0);
    }
    // Runs of one text, such as a beam's name, share a string.
    let last = "";
    for (const first of firstCells) {
      const text = textOf(first + this.place);
      if (text !== last) last = text;
      this.#texts.push(last);
    }
  }

  finish(name: string): Column {
    return this.#texts ? textColumn(name, this.#texts) : numberColumn(name, this.#numbers.subarray(0, this.#count));
  }
}
