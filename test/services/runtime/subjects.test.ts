import fc from "fast-check";
import { expect, test } from "vitest";
import { fromToken, toToken } from "../../../services/runtime/nats/subjects.ts";

test("any name is one token without wildcards, and comes back as it was", () => {
  const property = (name) => {
    expect(toToken(name)).toMatch(/^[\w%-]+$/);
    expect(fromToken(toToken(name))).toBe(name);
  };
  fc.assert(fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), property), { seed: 1 });
});

test("very long names are cut short, and stay apart", () => {
  const [a, b] = ["a", "b"].map((end) => toToken(".".repeat(5000) + end));
  expect([a.length, a === b]).toEqual([600, false]);
});
