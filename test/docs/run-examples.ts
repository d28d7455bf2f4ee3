// Runs the `sh` and `ts` blocks of the pages named, or of README.md and docs/, against the last build.
// A page's examples run in order, in a folder of its own that starts with the files of inputs.ts.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@nats-io/transport-node";
import { command, freePort, startProgram, stopAll, until } from "../support/nats.ts";
import { labelRun, makeInputs, ROOT } from "./inputs.ts";

// These build, test, install or deploy the checkout, which the other steps of .ci/run check.
const ELSEWHERE = { block: /\b(docker|kubectl)\b|deploy\//, line: /^(git|cd|npm|scripts|\.ci)\b/ };
const SERVER = /^(nats-server|pulsift (serve|review))\b/;
const GATEWAY = /^pulsift serve(?=$| gateway| --(?!nats))/;
const SUBSCRIBER = /^pulsift subscribe(?!.*--no-follow)/;
const READY = /Server is ready|"listening"|^Open http/;
const PORT = /\b(4222|8080|5005\d)\b/g;
const PATIENCE_MS = 300_000;
const FOREIGN_HOST = /:\/\/(?!(127\.0\.0\.1|localhost):)/;

/** A page's shell commands and TypeScript programs, in order. */
function examplesOf(page) {
  const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```(sh|ts)\n(.*?)^```/gms)];
  return blocks.flatMap(([, language, text]) => {
    if (language === "ts") return { language, text };
    const lines = ELSEWHERE.block.test(text) ? [] : text.replaceAll("\\\n", "").split(/\n| && /);
    return lines
      .map((line) => line.replace(/(^|\s)#.*/, "").replace(/^npx (?=pulsift)|\s*&?\s*$/g, ""))
      .filter((line) => line !== "" && !ELSEWHERE.line.test(line))
      .map((line) => ({ language, text: line }));
  });
}

/** The same example on loopback and free ports, and smaller. */
function localised(text, ports) {
  const local = text
    .replace(/^nats-server/, "$& --addr 127.0.0.1 --port 4222 --store_dir nats")
    .replace(GATEWAY, "env PULSIFT_GRPC=50051 PULSIFT_HTTP=8080 $&")
    .replace(/^pulsift review.*/, "$& --port 0")
    .replace(PORT, (port) => ports.get(port))
    .replaceAll("0.0.0.0", "127.0.0.1")
    .replace(/\b\w+\.example\.org\b/g, "localhost")
    .replace(/^curl/, "curl --fail-with-body")
    .replace(/--count \d\d+/, "--count 2")
    .replace(/flushS: \d+/, "flushS: 1");
  if (FOREIGN_HOST.test(local)) throw new Error(`An example must stay on this machine: ${text}`);
  return local;
}

async function succeed(program) {
  const timer = setTimeout(() => program.stop("SIGKILL"), PATIENCE_MS);
  const { status, stdout, stderr } = await program.ended.finally(() => clearTimeout(timer));
  if (status !== 0) throw new Error(`It ended with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** Fails if the program ends before `look` gives something. */
function whileRunning(program, look) {
  const early = program.ended.then(({ stderr }) => Promise.reject(new Error(`It ended:\n${stderr}`)));
  return Promise.race([until(look), early]);
}

async function makeDeadLetters(url, count) {
  const connection = await connect({ servers: url });
  for (let i = 0; i < count; i++) await connection.request(`pulsift.events.tonight.bad${i}`, "no beam");
  await connection.close();
  await until(async () => (await command(["dead-letters", "--nats", url])).stdout.split("\n").length > count);
}

async function runPage(page, folder) {
  const ports = new Map();
  for (const port of [4222, 8080, 50051, 50052, 50053, 50054, 50055, 50056]) ports.set(`${port}`, await freePort());
  const broker = `nats://127.0.0.1:${ports.get("4222")}`;
  const env = { PATH: `${folder}/node_modules/.bin:${process.env.PATH}:/usr/sbin` };
  const shell = (line, more) => startProgram("bash", ["-ec", `cd "$0"; ${line}`, folder], { ...env, ...more });
  // Each takes the ports of the one before.
  let gateway = null;

  for (const { language, text } of examplesOf(page)) {
    console.log(`${page}: ${text.split("\n")[0]}`);
    const local = localised(text, ports);
    if (language === "ts") {
      writeFileSync(join(folder, "example.mts"), `import "./test/docs/given.ts";\n${local}`);
      const line = `exec node --import ${import.meta.resolve("tsx")} example.mts`;
      const follows = /of await streams\./.test(text);
      const program = shell(line, follows ? { GIVEN_STREAMS: "1", NATS_URL: broker } : {});
      await (follows ? whileRunning(program, program.stdout).then(() => program.stop()) : succeed(program));
    } else if (text.startsWith("export ")) {
      const [, name] = /^export (\w+)/.exec(text);
      env[name] = await succeed(shell(`${local}; printf %s "$${name}"`));
    } else if (SERVER.test(text)) {
      const isGateway = GATEWAY.test(text);
      if (isGateway) await gateway?.stop();
      const server = shell(`exec ${local}`);
      await server.said(READY);
      if (isGateway) gateway = server;
      const [, reviewed] = /^pulsift review (\S+)/.exec(text) ?? [];
      if (reviewed) labelRun(join(folder, reviewed));
    } else if (SUBSCRIBER.test(text)) {
      const subscriber = shell(`exec ${local}`);
      // A new threshold makes a new job, whose candidates reach a subscriber that began late.
      const sift = `pulsift sift survey --out found --nats ${broker} --survey tonight --threshold 0.5$RANDOM`;
      await whileRunning(subscriber, async () => (await succeed(shell(sift))) && subscriber.stdout());
      await subscriber.stop();
    } else {
      if (text === "pulsift dead-letters") await makeDeadLetters(broker, 7);
      await succeed(shell(local));
    }
  }
}

const named = process.argv.slice(2);
const docs = readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`);
const pages = named.length > 0 ? named : [...readdirSync(ROOT), ...docs].filter((name) => name.endsWith(".md"));
const scratch = mkdtempSync(join(tmpdir(), "pulsift-docs-"));
try {
  await makeInputs(join(scratch, "inputs"));
  for (const page of pages) {
    cpSync(join(scratch, "inputs"), join(scratch, page), { recursive: true });
    await runPage(page, join(scratch, page)).catch((error) => {
      console.error(`FAILED. ${error.message}`);
      process.exitCode = 1;
    });
    await stopAll();
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
