import { Column } from "../column";
import { formatNumber } from "./format-number";

const COMMA: u8 = 0x2c;
const QUOTE: u8 = 0x22;
const NEWLINE: u8 = 0x0a;

function formatRow(cursors: Column<usize>, sizes: Column<u8>, columns: i32, out: usize): usize {
  for (let column = 0; column < columns; column++) {
    let from = cursors[column];
    const size = sizes[column];
    if (size == 8) out = formatNumber<f64>(out, load<f64>(from));
    else if (size == 4) out = formatNumber<f32>(out, load<f32>(from));
    else {
      for (let quoted = false; quoted || load<u8>(from) != NEWLINE; from++) {
        const byte = load<u8>(from);
        quoted = quoted != (byte == QUOTE);
        store<u8>(out++, byte);
      }
    }
    cursors[column] = from + size;
    store<u8>(out++, COMMA);
  }
  store<u8>(out - 1, NEWLINE);
  return out;
}

/**
 * Writes `rows` lines at `out` and returns their length. A column of `sizes` 8 or 4 holds floats; one of size 1
 * holds finished CSV cells, each ended by a newline.
 */
export function formatRows(cursors: Column<usize>, sizes: Column<u8>, columns: i32, rows: i32, out: usize): usize {
  let end = out;
  for (let row = 0; row < rows; row++) end = formatRow(cursors, sizes, columns, end);
  return end - out;
}
