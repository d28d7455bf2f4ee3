import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { CLI, pulsift } from "./cli.ts";

/** Runs a command that must succeed. */
export function succeed(...args) {
  const { status, stderr } = pulsift(args);
  if (status !== 0) throw new Error(`pulsift ${args[0]} ended with ${status}: ${stderr}`);
}

/** Simulates a short beam with three pulses at DM 120, the second the brightest, and some interference. */
export function simulateBeam(folder) {
  const pulses = ["1.5,120,4,18", "3,120,4,40", "4.5,120,4,25"].flatMap((pulse) => ["--pulse", pulse]);
  succeed(
    "simulate",
    "--out",
    folder,
    "--count",
    1,
    "--duration-s",
    8,
    "--high-dm",
    300,
    "--interferers",
    5,
    ...pulses,
  );
}

/** Starts `pulsift review` for the length of a test. `kill()` gives it no chance to tidy up. */
export async function startReview(folder, ...flags) {
  const child = spawn(process.execPath, [CLI, "review", folder, "--port", "0", ...flags.map(String)]);
  const ended = once(child, "close");
  const kill = () => {
    child.kill("SIGKILL");
    return ended;
  };
  onTestFinished(kill);
  const message = String(await once(child.stderr, "data"));
  const url = message.match(/http:\S+/)?.[0];
  if (!url) throw new Error(message);
  return { url, port: new URL(url).port, kill };
}
