import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";

const ROOT = resolve(import.meta.dirname, "..");

function mayImport(from, to) {
  const [fromTop, fromPart] = from.split("/");
  const [toTop, toPart] = to.split("/");
  if (fromTop === "wasm-core") return toTop === "wasm-core" && toPart === fromPart;
  if (toTop === "wasm-core") return toPart === "src";
  if (toTop === "proto" || to === "package.json") return true;
  if (fromTop === "gateway") return toTop === "gateway" || toTop === "services";
  if (toTop !== "services") return false;
  return toPart === fromPart || toPart === "domain" || (toPart === "runtime" && fromPart !== "domain");
}

const sources = ["gateway", "services", "wasm-core"].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => ({ file: join(top, file), text: readFileSync(join(ROOT, top, file), "utf8") })),
);

test("the rule forbids what the architecture forbids", () => {
  expect(mayImport("services/features/a.ts", "services/identification/b.ts")).toBe(false);
  expect(mayImport("services/features/a.ts", "gateway/formats/b.ts")).toBe(false);
  expect(mayImport("services/domain/a.ts", "services/runtime/b.ts")).toBe(false);
  expect(mayImport("wasm-core/src/a.ts", "services/domain/b.ts")).toBe(false);
});

test("imports point from gateway to services to wasm-core and proto", () => {
  const imports = sources.flatMap(({ file, text }) =>
    [...text.matchAll(/(?:from |import[ (])"(\.[^"]*)"/g)].map(([, path]) => [file, join(dirname(file), path)]),
  );
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(([from, to]) => !mayImport(from, to))).toEqual([]);
});

test("only the binding touches WASM memory", () => {
  // The runtime wraps `core.run` to time it, but names no module and so starts no job of its own.
  const touching = sources.filter(({ text }) => /\bcore\.run(<.*>)?\(\s*"|\bWebAssembly\./.test(text));
  expect(touching.length).toBeGreaterThan(10);
  expect(touching.map(({ file }) => file).filter((file) => !file.startsWith("wasm-core/"))).toEqual([]);
});
