import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createPool } from "../../../services/runtime/pool.ts";
import { scratchFolders } from "../../support/scratch.ts";

const workerFile = join(scratchFolders()(), "worker.mjs");
writeFileSync(
  workerFile,
  `export default ({ task, input }) => task === "echo"
    ? { output: input.length, timings: [] }
    : new Promise(() => setTimeout(() => { throw new Error("the thread died"); }));`,
);

test("a thread that dies fails its task and is replaced, and memory is handed over uncopied", async () => {
  const pool = createPool({ tasks: {}, workerFile, workers: 1 });
  await expect(pool.run("die")).rejects.toThrow("the thread died");
  const bytes = new Uint8Array(1000);
  expect(await pool.run("echo", bytes, { handOver: [bytes.buffer] })).toBe(1000);
  expect(bytes).toHaveLength(0);
  await pool.close();
});
