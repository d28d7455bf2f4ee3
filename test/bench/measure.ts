import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

const PEER_PACKAGES = ["python=3.12", "pandas", "scikit-learn<1.8", "scikit-learn-intelex", "py-xgboost-cpu"];
const PEER_PREFIX = resolve(import.meta.dirname, "../../.cache/peers");
export const REPORT_USAGE = resolve(import.meta.dirname, "report-usage.cjs");

/** Runs a program that must succeed. */
export function mustRun(program, args, options = {}) {
  const result = spawnSync(program, args.map(String), { encoding: "utf8", maxBuffer: 2 ** 28, ...options });
  if (result.status !== 0) throw new Error(`${program} failed: ${result.error?.message ?? result.stderr}`);
  return result;
}

/** Runs a script of peers/ and returns what it printed. Installs the peers from conda-forge on first use. */
export function runPeer(script, args) {
  const python = process.env.PULSIFT_PEER_PYTHON ?? resolve(PEER_PREFIX, "bin/python");
  if (!existsSync(python))
    mustRun("micromamba", ["create", "-y", "-p", PEER_PREFIX, "-c", "conda-forge", ...PEER_PACKAGES]);
  // These pin OpenBLAS to an old kernel, which would slow the peers.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  return mustRun(python, [resolve(import.meta.dirname, "peers", script), ...args], { env }).stdout;
}

/** Times a whole Node process, start-up and all threads included. */
export function timeNode(args, options = {}) {
  const start = performance.now();
  const stdio = ["ignore", "pipe", "pipe", "pipe"];
  const { stdout, output } = mustRun(process.execPath, ["--require", REPORT_USAGE, ...args], { stdio, ...options });
  return { wallS: (performance.now() - start) / 1000, ...JSON.parse(output[3]), stdout };
}

/** Times work in this process. */
export async function timeHere(work) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(usage);
  return { wallS: (performance.now() - start) / 1000, cpuS: (user + system) / 1e6, result };
}

/** The run with the median `key`, of `count` runs. */
export async function medianRun(count, key, run) {
  const runs = [];
  for (let i = 0; i < count; i++) runs.push(await run());
  return runs.sort((a, b) => a[key] - b[key])[count >> 1];
}
