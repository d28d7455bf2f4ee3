// Up to here, a power of ten is exact as a double.
const EXACT = 22;
const POWERS = memory.data((EXACT + 1) * 8, 8);
for (let i = 0, power = 1.0; i <= EXACT; i++, power *= 10) store<f64>(POWERS + i * 8, power);

@inline function upperHalf(x: f64): f64 {
  const spread = x * 134217729.0;
  return spread - (spread - x);
}

// What rounding took from a * b (Dekker 1971).
@inline function productError(a: f64, b: f64): f64 {
  const aHigh = upperHalf(a), aLow = a - aHigh, bHigh = upperHalf(b), bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

// digits * 10^exponent, worked out in twice the precision. NaN where even that cannot tell how to round.
function scale(digits: u64, exponent: i32): f64 {
  if (abs(exponent) > EXACT) return NaN;
  const power = load<f64>(POWERS + abs(exponent) * 8);
  const high = f64(digits), low = f64(i64(digits - u64(high)));
  const rough = exponent < 0 ? high / power : high * power;
  if (low == 0) return rough;
  const rest = exponent < 0 ? (high - rough * power - productError(rough, power) + low) / power : productError(high, power) + low * power;
  const result = rough + rest * (1 + 1e-9);
  return result == rough + rest * (1 - 1e-9) ? result : NaN;
}

/** The number from `at` to `end`, exactly as Number() reads it, or NaN where the caller must look for itself. */
export function readNumber(at: usize, end: usize, point: u32): f64 {
  const negative = load<u8>(at) == 0x2d;
  at += usize(negative);
  let digits: u64 = 0, count = 0, pointAfter = -1;
  for (; at < end; at++) {
    const byte = u32(load<u8>(at));
    if (byte - 0x30 < 10) {
      if (digits >= 1000000000000000000) return NaN;
      digits = digits * 10 + u64(byte - 0x30);
      count++;
    } else if (byte == point && pointAfter < 0) pointAfter = count;
    else break;
  }
  if (count == 0) return NaN;
  let exponent = 0;
  if (at < end) {
    if ((load<u8>(at++) | 0x20) != 0x65) return NaN;
    const sign = load<u8>(at);
    if (sign == 0x2d || sign == 0x2b) at++;
    if (at >= end || end - at > 3) return NaN;
    for (; at < end; at++) {
      const digit = u32(load<u8>(at)) - 0x30;
      if (digit > 9) return NaN;
      exponent = exponent * 10 + digit;
    }
    if (sign == 0x2d) exponent = -exponent;
  }
  const value = scale(digits, exponent - (pointAfter < 0 ? 0 : count - pointAfter));
  return negative ? -value : value;
}
