import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFigure } from "../../../gateway/plots/write-figure.ts";
import { scratchFolders } from "../../support/scratch.ts";

const folder = scratchFolders();
const plot = (title, marks = [], x = {}) => ({ title, x: { label: "Time (s)", ...x }, y: { label: "S/N" }, marks });

async function save(name, ...plots) {
  const path = join(folder(), name);
  await writeFigure(path, { rows: [plots] });
  return readFileSync(path);
}

test("an SVG holds each kind of mark, and keeps markup as text", async () => {
  const svg = String(
    await save(
      "a.svg",
      plot("<script>alert(1)</script>", [
        { kind: "points", name: "events", x: [1, 2, Number.NaN], y: [5, 6, 7], colour: "#123456" },
        { kind: "line", x: [1, 2], y: [6, 5], colour: "#234567" },
      ]),
      plot("Boxes", [{ kind: "boxes", samples: [[1, 2, 3, 9], []], colour: "#345678" }], { categories: ["J48", "x"] }),
    ),
  );
  for (const part of ["#123456", "#234567", "#345678", ">events<", ">J48<", ">Time (s)<", "&lt;script&gt;"])
    expect(svg).toContain(part);
  expect(svg).not.toMatch(/<script|NaN/);
});

test("a PNG shows its text", async () => {
  const [one, other] = [await save("a.png", plot("One")), await save("a.PNG", plot("Two"))];
  expect(String(one.subarray(1, 4))).toBe("PNG");
  expect(one.equals(other)).toBe(false);
});

test("another ending is refused", async () => {
  await expect(save("a.pdf", plot("One"))).rejects.toThrow("must end in .png or .svg");
});
