import { expect, test } from "vitest";
import { parseDec, parseRa } from "../../../gateway/formats/sky-position.ts";

test.each(["18:30:36", " 18 30 36.0", "18h30m36s", "18:30.6", "277.65", "277d39m"])("reads the RA %s", (text) => {
  expect(parseRa(text)).toBeCloseTo(277.65, 9);
});

test.each(["-00:12:36", "−00:12:36", "-0°12'36\"", "-0d12m36s", "-0.21"])("keeps the sign of %s", (text) => {
  expect(parseDec(text)).toBeCloseTo(-0.21, 9);
});

test.each(["", "Unknown", "25:00:00", "12:61:00", "-01:00:00", "361", "0x10"])("gives no RA for '%s'", (text) => {
  expect(parseRa(text)).toBeUndefined();
});

test("gives no declination beyond a pole", () => {
  expect(parseDec("+90:00:01")).toBeUndefined();
});
