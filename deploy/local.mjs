#!/usr/bin/env node
// Starts the processes of compose.yaml, but for the trace viewer, on loopback. Ctrl-C stops them all.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const SERVICES = ["identification", "features", "classification", "sources", "clustering"];
const DEFAULTS = { store: ".cache/nats", "nats-port": "4222", "grpc-port": "50051", "http-port": "8080" };

const options = Object.entries(DEFAULTS).map(([name, value]) => [name, { type: "string", default: value }]);
const flags = parseArgs({ options: Object.fromEntries(options) }).values;
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const running = [];
let stopping;

/** The broker goes last, so that the workers can finish what they hold. */
function stop() {
  const end = ({ child, ended }) => {
    child.kill();
    return ended;
  };
  stopping ??= Promise.all(running.slice(1).map(end)).then(() => end(running[0]));
}

/** Passes a program's log on, and resolves with what `ready` captures of it. */
function start(name, program, args, ready) {
  if (stopping) return new Promise(() => {});
  // Debian puts nats-server in /usr/sbin.
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  // In a group of its own, it does not get the terminal's Ctrl-C as well as our signal.
  const child = spawn(program, args, { env, stdio: ["ignore", "inherit", "pipe"], detached: true });
  const ended = once(child, "close").catch(({ message }) => console.error(message));
  running.push({ child, ended });
  ended.then(() => {
    if (stopping) return;
    console.error(`${name} has ended, so all is stopped`);
    process.exitCode = 1;
    stop();
  });
  return new Promise((resolve) => {
    createInterface({ input: child.stderr }).on("line", (line) => {
      console.error(`${name} | ${line}`);
      const found = ready.exec(line);
      if (found) resolve(found[1]);
    });
  });
}

async function serve(name, ...args) {
  const command = [beside("../dist/cli.cjs"), "serve", name, ...args];
  return JSON.parse(await start(name, process.execPath, command, /^(\{.*"msg":"listening"\})$/));
}

async function startAll() {
  const listen = ["--addr", "127.0.0.1", "--port", Number(flags["nats-port"]) === 0 ? "-1" : flags["nats-port"]];
  const broker = ["--config", beside("nats.conf"), "--store_dir", flags.store, ...listen];
  const nats = `nats://${await start("nats", "nats-server", broker, /client connections on (\S+)/)}`;
  const services = await Promise.all(SERVICES.map((name) => serve(name, "--nats", nats, "--grpc", "127.0.0.1:0")));
  const { grpc, http } = await serve(
    ...["gateway", "simulation"],
    ...["--grpc", `127.0.0.1:${flags["grpc-port"]}`, "--http", `127.0.0.1:${flags["http-port"]}`],
    ...SERVICES.flatMap((name, i) => ["--service", `${name}=${services[i].grpc}`]),
  );
  console.error(`Ready: --nats ${nats}, --server ${grpc}, http://${http}`);
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
startAll();
