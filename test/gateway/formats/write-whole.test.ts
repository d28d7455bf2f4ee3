import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { writeWhole } from "../../../gateway/formats/write-whole.ts";
import { scratchFolders } from "../../support/scratch.ts";

const scratch = scratchFolders();

function oldFile() {
  const folder = scratch();
  writeFileSync(join(folder, "a.csv"), "old");
  return { folder, path: join(folder, "a.csv") };
}

test("a write that fails leaves the old file, and no draft", async () => {
  const { folder, path } = oldFile();
  function* content() {
    yield "new";
    throw new Error("midway");
  }
  await expect(writeWhole(path, content())).rejects.toThrow("midway");
  expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["a.csv"], "old"]);
});

test.each(["SIGINT", "SIGTERM"])("%s leaves the old file, and no draft", async (signal) => {
  const { folder, path } = oldFile();
  const contents = `
    import { setTimeout } from "node:timers/promises";
    import { writeWhole } from "../../../gateway/formats/write-whole.ts";
    async function* content() {
      yield "new";
      console.log("midway");
      await setTimeout(10_000);
    }
    writeWhole(process.argv[1], content());`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const [program] = buildSync({ stdin, bundle: true, platform: "node", write: false }).outputFiles;
  const child = spawn(process.execPath, ["-e", program.text, path]);
  await once(child.stdout, "data");
  expect(readdirSync(folder)).toHaveLength(2);
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
  expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["a.csv"], "old"]);
});

test("a link stays a link, and its file gets the content", async () => {
  const { folder, path } = oldFile();
  const link = join(folder, "link.csv");
  symlinkSync("a.csv", link);
  await writeWhole(link, "new");
  expect([lstatSync(link).isSymbolicLink(), readFileSync(path, "utf8")]).toEqual([true, "new"]);
});

test("a pipe stays a pipe, and its reader gets the content", async () => {
  const path = join(scratch(), "pipe");
  execFileSync("mkfifo", [path]);
  const [read] = await Promise.all([readFile(path, "utf8"), writeWhole(path, ["a", "b"])]);
  expect([lstatSync(path).isFIFO(), read]).toEqual([true, "ab"]);
});
