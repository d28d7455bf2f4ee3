import { Column } from "../column";
import { IS_BOUNDARY, readDecimal } from "../events/read-decimal";
import { readNumber } from "./read-number";

const TAB: u32 = 9, LF: u32 = 10, CR: u32 = 13, BLANK: u32 = 32;
const QUOTE: u32 = 0x22, PERCENT: u32 = 0x25, APOSTROPHE: u32 = 0x27, MINUS: u32 = 0x2d, BACKSLASH: u32 = 0x5c;

let separator: u32 = 0, point: u32 = 0;
let isArff = false;
let textStart: usize = 0, textEnd: usize = 0;
let values = changetype<Column<f64>>(0);
let spans = changetype<Column<u32>>(0);
let cells = 0;
let endedRow = false;
// Line ends passed, those within quotes included.
let lines = 0;

export function setDialect(separatorByte: u32, pointByte: u32, arff: bool): void {
  separator = separatorByte; point = pointByte; isArff = arff;
  memory.fill(IS_BOUNDARY, 0, 256);
  store<u8>(IS_BOUNDARY + separator, 1); store<u8>(IS_BOUNDARY + LF, 1); store<u8>(IS_BOUNDARY + CR, 1);
  store<u8>(IS_BOUNDARY + MINUS, 1);
}

@inline function byteAt(at: usize): u32 { return load<u8>(at); }
@inline function endsLine(byte: u32): bool { return byte == LF || byte == CR; }
@inline function isPadding(byte: u32): bool { return byte == BLANK || (byte == TAB && separator != TAB); }

@inline function endsCell(byte: u32): bool {
  return byte == separator || endsLine(byte) || (separator == BLANK && byte == TAB) || (isArff && byte == PERCENT);
}

@inline function addCell(start: usize, end: usize, value: f64): void {
  values[cells] = value;
  spans[2 * cells] = u32(start - textStart);
  spans[2 * cells + 1] = u32(end - textStart);
  cells++;
}

// Returns the place after the closing quote, which is past the text's end if there is none.
function skipQuoted(at: usize): usize {
  const quote = byteAt(at++);
  for (; at < textEnd; at++) {
    const byte = byteAt(at);
    if (byte == LF || (byte == CR && byteAt(at + 1) != LF)) lines++;
    else if (isArff && byte == BACKSLASH) at++;
    else if (byte == quote && byteAt(++at) != quote) return at;
  }
  return textEnd + 1;
}

// Any cell: padded, quoted, text. Returns the place of the byte that ends it.
function scanCell(at: usize): usize {
  while (at < textEnd && isPadding(byteAt(at))) at++;
  const start = at, first = byteAt(at);
  const quoted = first == QUOTE || (isArff && first == APOSTROPHE);
  if (quoted) at = skipQuoted(at);
  while (at < textEnd && !endsCell(byteAt(at))) at++;
  if (at >= textEnd) return textEnd;
  let end = at;
  while (end > start && isPadding(byteAt(end - 1))) end--;
  if (end > start) addCell(start, end, readNumber(start + usize(quoted), end - usize(quoted), point));
  else if (separator != BLANK) addCell(start, end, NaN);
  if (byteAt(at) == PERCENT) while (at < textEnd && !endsLine(byteAt(at))) at++;
  return at;
}

// Takes plain decimals for as long as they come, with no call to unseat its registers. Returns the place of the line
// end that follows the last one, or the start of a cell of another kind.
function scanDecimals(at: usize): usize {
  const separators = i8x16.splat(i8(separator)), points = i8x16.splat(i8(point)), minuses = i8x16.splat(i8(MINUS));
  const feeds = i8x16.splat(i8(LF)), returns = i8x16.splat(i8(CR));
  const start = textStart, end = textEnd, cellValues = values, cellSpans = spans;
  let cell = cells;
  while (true) {
    const text = v128.load(at);
    const lineEnds = i8x16.bitmask(v128.or(i8x16.eq(text, feeds), i8x16.eq(text, returns)));
    const length = ctz(i8x16.bitmask(i8x16.eq(text, separators)) | lineEnds), signs = i8x16.bitmask(i8x16.eq(text, minuses));
    // The digits fill the cell if no boundary lies among them, and a minus is one.
    if (length > 15 || at + length >= end || ctz(signs & ~1) < length) break;
    const size = readDecimal(at + length, points);
    if (size < 0) break;
    store<u64>(cellValues.address(cell), reinterpret<u64>(size) | (u64(signs) << 63));
    cellSpans[2 * cell] = u32(at - start);
    at += length;
    cellSpans[2 * cell++ + 1] = u32(at - start);
    if ((lineEnds >> length) & 1) {
      endedRow = true;
      break;
    }
    at++;
  }
  cells = cell;
  return at;
}

// Returns the place of the row's line end, or the text's end where the row is not whole.
function scanRow(at: usize): usize {
  for (endedRow = false; at < textEnd; at++) {
    at = scanDecimals(at);
    if (!endedRow) at = scanCell(at);
    if (at >= textEnd || endsLine(byteAt(at))) return at;
  }
  return textEnd;
}

/**
 * Cuts text into cells, each with its span and its number or NaN. For each whole row, and once more for the rest,
 * `rows` gets its first cell, the line ends before it and its first byte. Returns the number of whole rows.
 */
export function scanCells(text: usize, length: u32, cellValues: Column<f64>, cellSpans: Column<u32>, rows: Column<u32>): i32 {
  textStart = text; textEnd = text + length;
  values = cellValues; spans = cellSpans;
  cells = 0; lines = 0;
  store<u8>(text - 1, LF); store<u8>(textEnd, 0);
  let count = 0;
  for (let at = text; ; count++, lines++) {
    rows[3 * count] = cells; rows[3 * count + 1] = lines; rows[3 * count + 2] = u32(at - text);
    at = scanRow(at);
    // A CR at the very end may yet be followed by its LF.
    if (at >= textEnd || (at + 1 == textEnd && byteAt(at) == CR)) break;
    at += byteAt(at) == CR && byteAt(at + 1) == LF ? 2 : 1;
  }
  return count;
}
