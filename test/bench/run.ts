// Runs every suite in suites/, or those named: `npm run bench -- sift forest`.
import { randomInt } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";

const all = readdirSync(join(import.meta.dirname, "suites")).map((file) => basename(file, ".ts"));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !all.includes(name));
if (unknown.length > 0) throw new Error(`No suite ${unknown.join(", ")}. There are: ${all.join(", ")}.`);

const seed = Number(process.env.PULSIFT_BENCH_SEED ?? randomInt(2 ** 31));
const show = (value) => (typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value);
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, seed ${seed}`);

for (const name of asked.length > 0 ? asked : all) {
  console.log(`\n## ${name}`);
  const scratch = mkdtempSync(join(tmpdir(), "pulsift-bench-"));
  /** Prints a measured line. With `met`, it also says whether the target holds. */
  const report = (label, figures, met) => {
    const cells = Object.entries(figures).map(([key, value]) => `${key}=${show(value)}`);
    console.log(`${met === undefined ? "      " : met ? "met   " : "MISSED"} ${label}: ${cells.join(" ")}`);
    if (met === false) process.exitCode = 1;
  };
  try {
    await (await import(`./suites/${name}.ts`)).default({ report, scratch, seed });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
