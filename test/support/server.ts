import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CLI } from "./cli.ts";

/** The environment without the settings that would change what a server does. */
export const cleanEnv = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(OTEL|PULSIFT)_/.test(name)));

/** Starts `pulsift serve` on free ports. Gives its `grpc` address, its `url`, its `logs`, and `stop()` for its exit code. */
export async function startPulsift(args = [], env = {}, nodeFlags = []) {
  const ports = ["--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const child = spawn(process.execPath, [...nodeFlags, CLI, "serve", ...ports, ...args.map(String)], {
    env: { ...cleanEnv(), ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const logs = [];
  const exited = once(child, "close");
  const { grpc, http } = await new Promise((resolve, reject) => {
    createInterface({ input: child.stderr }).on("line", (line) => {
      logs.push(line.startsWith("{") ? JSON.parse(line) : { text: line });
      if (logs.at(-1).msg === "listening") resolve(logs.at(-1));
    });
    exited.then(() => reject(new Error(`The server ended: ${JSON.stringify(logs)}`)));
  });
  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    return (await exited)[0];
  }
  return { grpc, url: `http://${http}`, logs, pid: child.pid, stop };
}

/** Starts a process for each of `services`, and a gateway that calls them. */
export async function startSplit(services, env = {}) {
  const started = await Promise.all(services.map((name) => startPulsift([name, "--threads", 1], env)));
  const addresses = services.flatMap((name, i) => ["--service", `${name}=${started[i].grpc}`]);
  const gateway = await startPulsift(["gateway", "--threads", 1, ...addresses], env);
  const stop = () => Promise.all([gateway, ...started].map((server) => server.stop()));
  return { gateway, services: Object.fromEntries(services.map((name, i) => [name, started[i]])), stop };
}

/** A simulation that keeps a kernel busy for minutes. */
export const ENDLESS_RECIPE = { band: "palfa", durationS: 1500 };
