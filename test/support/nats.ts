import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "./cli.ts";
import { cleanEnv } from "./server.ts";

const running = new Set();

/** Kills all that this file has started. */
export const stopAll = () => Promise.all([...running].map((started) => started.stop("SIGKILL")));
process.on("exit", stopAll);

const environment = (added) => ({
  ...Object.fromEntries(Object.entries(cleanEnv()).filter(([name]) => !name.startsWith("NATS_"))),
  PATH: `${process.env.PATH}:/usr/sbin`,
  PULSIFT_NATS_ACK_WAIT_S: "2",
  ...added,
});

/** Starts a program. `said(pattern)` waits for a line on standard error, and `ended` gives its status and output. */
export function startProgram(program, args, env) {
  const child = spawn(program, args.map(String), { env: environment(env), stdio: ["ignore", "pipe", "pipe"] });
  const [lines, output] = [[], []];
  createInterface({ input: child.stderr }).on("line", (line) => lines.push(line));
  child.stdout.on("data", (chunk) => output.push(chunk));
  const stdout = () => Buffer.concat(output).toString();
  const ended = once(child, "close").then(([status]) => {
    running.delete(started);
    return { status, stdout: stdout(), stderr: lines.join("\n") };
  });
  const started = {
    pid: child.pid,
    lines,
    stdout,
    ended,
    said: (pattern) =>
      until(() => {
        const line = lines.find((text) => pattern.test(text));
        if (!line && !running.has(started)) throw new Error(`${program} ended: ${lines.join("\n")}`);
        return line;
      }),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
  };
  running.add(started);
  return started;
}

/** Waits until `look` gives something. */
export async function until(look, patienceMs = 90_000) {
  for (const startMs = Date.now(); Date.now() - startMs < patienceMs; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Still waiting for ${look}`);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a real nats-server on loopback. `restart()` kills it, and starts it again on the same store and port. */
export async function startBroker(folder, config = "") {
  mkdirSync(folder, { recursive: true });
  const [file, port] = [join(folder, "nats.conf"), await freePort()];
  writeFileSync(file, `listen: "127.0.0.1:${port}"\njetstream { store_dir: ${JSON.stringify(folder)} }\n${config}\n`);
  const broker = {
    url: `nats://127.0.0.1:${port}`,
    port,
    async start() {
      broker.process = startProgram("nats-server", ["-c", file]);
      await broker.process.said(/Server is ready/);
    },
    async restart() {
      await broker.process.stop("SIGKILL");
      await broker.start();
    },
  };
  await broker.start();
  return broker;
}

/** Three brokers, named n0 to n2. */
export async function startCluster(folder) {
  const ports = [await freePort(), await freePort(), await freePort()];
  const routes = JSON.stringify(ports.map((port) => `nats://127.0.0.1:${port}`));
  const nodes = [];
  for (const [i, port] of ports.entries()) {
    const config = `server_name: n${i}\ncluster { name: test, listen: "127.0.0.1:${port}", routes: ${routes} }`;
    nodes.push(await startBroker(join(folder, `n${i}`), config));
  }
  await until(() => nodes.some((node) => node.process.lines.some((line) => /metadata leader/.test(line))));
  return { nodes, url: nodes.map(({ url }) => url).join(",") };
}

/** Runs the built command without blocking this process. */
export const startCommand = (args, env) => startProgram(process.execPath, [CLI, ...args], env);
export const command = (args, env) => startCommand(args, env).ended;

/** Starts `pulsift serve --nats` for these services, or for all. */
export async function startWorker(url, services = [], env = {}) {
  const worker = startCommand(["serve", ...services, "--nats", url, "--threads", 1], env);
  await worker.said(/"listening"/);
  return worker;
}

/** The files of a result folder that do not depend on where the work was done. */
export const resultFiles = (out, names = ["candidates.csv", "sources.csv", "summary.json"]) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name), "utf8")]));

export async function collect(messages) {
  const all = [];
  for await (const message of await messages) all.push(message);
  return all;
}
