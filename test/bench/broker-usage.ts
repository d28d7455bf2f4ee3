import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { CLI } from "../support/cli.ts";
import { startBroker, startWorker, stopAll } from "../support/nats.ts";
import { REPORT_USAGE, timeNode } from "./measure.ts";

const TICKS_PER_S = 100;

/** CPU time so far and peak memory of a running process, as Linux counts them. */
function usageOf({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  const peakKb = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  return { cpuS: (Number(user) + Number(system)) / TICKS_PER_S, peakMb: peakKb / 1024 };
}

const siftArgs = (survey, out) => [CLI, "sift", survey, "--out", out, "--no-report", "--threads", 1];

export function siftLocally(survey, out) {
  const { stdout, ...usage } = timeNode(siftArgs(survey, out));
  return usage;
}

/** As `timeNode`, but this process goes on reading the workers' logs, which would otherwise stall them. */
async function timeAside(args) {
  const [startMs, stdio] = [performance.now(), ["ignore", "ignore", "pipe", "pipe"]];
  const child = spawn(process.execPath, ["--require", REPORT_USAGE, ...args.map(String)], { stdio });
  const [errors, usage, [status]] = await Promise.all([text(child.stderr), text(child.stdio[3]), once(child, "close")]);
  if (status !== 0) throw new Error(`pulsift failed: ${errors}`);
  return { wallS: (performance.now() - startMs) / 1000, ...JSON.parse(usage) };
}

/** Sifts through a new broker, with a one-thread worker for each list of services. Their start-up is not counted. */
export async function siftThroughBroker(survey, folder, hosted, config) {
  try {
    const broker = await startBroker(join(folder, "broker"), config);
    const env = { PULSIFT_NATS_ACK_WAIT_S: "10" };
    const workers = await Promise.all(hosted.map((services) => startWorker(broker.url, services, env)));
    const processes = [broker.process, ...workers];
    const before = processes.map(usageOf);
    const out = join(folder, "out");
    const { wallS, ...submitter } = await timeAside([...siftArgs(survey, out), "--nats", broker.url]);
    const [server, ...used] = processes
      .map(usageOf)
      .map(({ cpuS, peakMb }, i) => ({ cpuS: cpuS - before[i].cpuS, peakMb }));
    const all = [submitter, server, ...used];
    const cpuS = all.reduce((sum, one) => sum + one.cpuS, 0);
    return { out, wallS, cpuS, peakMb: Math.max(...all.map(({ peakMb }) => peakMb)), submitter, server, workers: used };
  } finally {
    await stopAll();
  }
}
