import { dtoa_buffered } from "util/number";

// 1e-6 to 1e13.
const POWERS = memory.data<f64>([
  1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13,
]);
const WIDE_TEXT = memory.data(128);
const ZEROS: u64 = 0x3030303030303030;

@inline function powerOfTen(exponent: i32): f64 {
  return load<f64>(POWERS + (usize(exponent + 6) << 3));
}

/** The eight digits of `value`, one a byte, the first in the lowest. */
@inline function eightDigits(value: u32): u64 {
  const fours = u64(value / 10000) | (u64(value % 10000) << 32);
  const hundreds = ((fours * 10486) >> 20) & 0x7f0000007f;
  const twos = hundreds | ((fours - hundreds * 100) << 16);
  const tens = ((twos * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((twos - tens * 10) << 8);
}

/** Writes eight digits, less the zeros that end a fraction. The first stands for 10^`exponent`. */
@inline function writeDigits(out: usize, value: u32, exponent: i32): usize {
  const digits = eightDigits(value);
  const count = 8 - (i32(clz(digits)) >> 3);
  if (exponent < 0) {
    store<u64>(out, 0x3030303030302e30);
    store<u64>(out + 1 - exponent, digits | ZEROS);
    return out + 1 - exponent + count;
  }
  const whole = exponent + 1;
  store<u64>(out, digits | ZEROS);
  store<u8>(out + whole, 0x2e);
  store<u64>(out + whole + 1, (digits | ZEROS) >> (whole << 3));
  return out + select(count + 1, whole, count > whole);
}

function writeLong<T extends number>(out: usize, value: T): usize {
  const end = out + dtoa_buffered<T>(WIDE_TEXT, value);
  for (let from = WIDE_TEXT; out < end; from += 2) store<u8>(out++, load<u16>(from));
  return load<u16>(end - 2) == 0x302e ? end - 2 : end;
}

/** Writes a short text that reads back as `value`, or nothing for NaN. Returns its end. */
@inline export function formatNumber<T extends number>(out: usize, value: T): usize {
  const size = abs(f64(value));
  if (size >= 1e-6 && size < 1e6) {
    let exponent = ((i32(reinterpret<u64>(size) >> 52) - 1023) * 1233) >> 12;
    exponent += i32(size >= powerOfTen(exponent + 1));
    // Few enough digits that only one such text can stand for the value.
    const scale = powerOfTen((sizeof<T>() == 4 ? 5 : 7) - exponent);
    const digits = nearest(size * scale);
    const padded = u32(digits) * (sizeof<T>() == 4 ? 100 : 1);
    if (<T>(digits / scale) == <T>size && padded - 10000000 < 90000000) {
      store<u8>(out, 0x2d);
      return writeDigits(out + usize(value < 0), padded, exponent);
    }
  } else if (size == 0) {
    store<u8>(out, 0x30);
    return out + 1;
  }
  return isNaN(value) ? out : writeLong<T>(out, value);
}
