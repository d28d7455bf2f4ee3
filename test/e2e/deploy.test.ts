import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { command, resultFiles, startProgram } from "../support/nats.ts";
import { scratchFolders } from "../support/scratch.ts";

const DEPLOY = resolve(import.meta.dirname, "../../deploy");
const folder = scratchFolders();

test("one command starts the Compose file's services, which sift by broker and by gateway, and stops them", async () => {
  const ports = ["--nats-port", 0, "--grpc-port", 0, "--http-port", 0];
  const all = startProgram(process.execPath, [join(DEPLOY, "local.mjs"), "--store", folder(), ...ports], {
    PULSIFT_THREADS: "1",
  });
  onTestFinished(() => all.stop());
  const [, nats, server] = /--nats (\S+), --server (\S+),/.exec(await all.said(/^Ready/));
  const composed = [...readFileSync(join(DEPLOY, "compose.yaml"), "utf8").matchAll(/command: \[serve, (\w+)/g)];
  const started = all.lines.filter((line) => line.includes('"listening"')).map((line) => line.split(" ")[0]);
  expect(started.sort()).toEqual(composed.map(([, name]) => name).sort());

  const [survey, byBroker, byGateway] = [folder(), folder(), folder()];
  await command([
    "simulate",
    "--out",
    survey,
    "--count",
    1,
    "--duration-s",
    2,
    "--high-dm",
    200,
    "--pulse",
    "1,50,3,30",
  ]);
  expect((await command(["sift", survey, "--no-report", "--out", byBroker, "--nats", nats])).status).toBe(0);
  expect((await command(["sift", survey, "--no-report", "--out", byGateway, "--server", server])).status).toBe(0);
  expect(resultFiles(byBroker)).toEqual(resultFiles(byGateway));
  expect((await command(["status", "--nats", nats])).status).toBe(0);
  expect((await all.stop("SIGINT")).status).toBe(0);
  expect((await command(["status", "--nats", nats])).stderr).toMatch(/cannot connect/);
});
