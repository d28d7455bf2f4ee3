import type { Events } from "../../../services/domain/beam.ts";

const HEADER = "# DM      Sigma      Time (s)     Sample    Downfact\n";
const ROWS_AT_ONCE = 1 << 14;
const LONGEST_ROW = 80;
const [NEWLINE, SPACE, POINT, ZERO] = [10, 32, 46, 48];

/** Writes as C's `%{width}.{decimals}f` does, and a space. Returns the new end. `toFixed` is ten times slower. */
function putNumber(bytes: Uint8Array, at: number, value: number, width: number, decimals: number): number {
  let rest = Math.round(value * 10 ** decimals);
  let digits = decimals + 1;
  for (let past = 10 ** digits; past <= rest; past *= 10) digits++;
  const end = at + Math.max(width, digits + Math.sign(decimals));
  let place = end;
  for (let digit = 0; digit < digits; digit++) {
    if (digit === decimals && digit > 0) bytes[--place] = POINT;
    const higher = Math.floor(rest / 10);
    bytes[--place] = ZERO + (rest - 10 * higher);
    rest = higher;
  }
  return end + 1;
}

/** Events as the text of a PRESTO `.singlepulse` file, some rows at a time. */
export function* singlepulseText({ dm, snr, timeS, sample, downfact }: Events): Generator<Uint8Array> {
  yield Buffer.from(HEADER);
  for (let start = 0; start < dm.length; start += ROWS_AT_ONCE) {
    const end = Math.min(dm.length, start + ROWS_AT_ONCE);
    const bytes = Buffer.alloc(LONGEST_ROW * (end - start), SPACE);
    let at = 0;
    for (let row = start; row < end; row++) {
      at = putNumber(bytes, at, dm[row]!, 7, 2);
      at = putNumber(bytes, at, snr[row]!, 7, 2);
      at = putNumber(bytes, at, timeS[row]!, 13, 6);
      at = putNumber(bytes, at, sample[row]!, 10, 0);
      at = putNumber(bytes, at, downfact[row]!, 7, 0);
      bytes[at - 1] = NEWLINE;
    }
    yield bytes.subarray(0, at);
  }
}
