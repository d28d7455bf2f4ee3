import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { pulsift } from "../../support/cli.ts";
import { readRows } from "../../support/csv.ts";
import { startReview } from "../../support/review.ts";
import { scratchFolders } from "../../support/scratch.ts";

const folder = scratchFolders();
const STORED = join(import.meta.dirname, "../../stored");

function results(labels) {
  const out = folder();
  copyFileSync(join(STORED, "plots-v1/plots.cbor"), join(out, "plots.cbor"));
  if (labels) writeFileSync(join(out, "labels.csv"), labels);
  return out;
}

// fetch would tidy the path, and not let us set Host.
async function ask({ port }, path, headers = {}, body = undefined) {
  const call = request({ host: "127.0.0.1", port, path, headers, method: body ? "POST" : "GET" });
  const [response] = await once(call.end(body && JSON.stringify(body)), "response");
  return { status: response.statusCode, text: await text(response) };
}

const change = (id, label, beam = "b") => ({ id, beam, timeS: 1.5, dm: Math.fround(217.1), label });
const give = (server, ...args) => ask(server, "/labels", {}, change(...args));

test("it answers only its own page, and serves no file", async () => {
  const out = results();
  writeFileSync(join(out, "private.txt"), "private");
  const server = await startReview(out);
  const status = async (...args) => (await ask(server, ...args)).status;
  expect(await status("/", { host: `localhost:${server.port}` })).toBe(200);
  expect(await status("/", { host: "other.test" })).toBe(403);
  for (const origin of ["http://other.test", "http://127.0.0.1:1", "null"])
    expect(await status("/labels", { origin }, change("a", "noise"))).toBe(403);
  for (const path of ["/private.txt", "/plots.cbor", "/../private.txt", "/parts/..%2Fprivate.txt", "/parts/-1"])
    expect(await status(path)).toBe(404);
  expect(await status("/parts/0?stamp=of-an-earlier-run")).toBe(409);
  for (const body of [change("a", "toString"), change("", "noise"), { id: "a" }, "text"])
    expect(await status("/labels", {}, body)).toBe(400);
  expect(await status("/labels", {}, change("a".repeat(70_000), "noise"))).toBe(413);
  expect((await ask(server, "/labels")).text).toBe("[]");
});

test("two servers on one folder lose no label, even after a crash that left a lock", async () => {
  const out = results();
  mkdirSync(join(out, "labels.csv.lock"));
  utimesSync(join(out, "labels.csv.lock"), 1, 1);
  const servers = await Promise.all([startReview(out), startReview(out)]);
  await give(servers[0], "first", "noise");
  const ids = Array.from({ length: 20 }, (_, i) => `id${i}`);
  await Promise.all(ids.map((id, i) => give(servers[i % 2], id, "noise")));
  expect(new Set(readRows(join(out, "labels.csv")).map(({ id }) => id))).toEqual(new Set(["first", ...ids]));
});

test("odd names stay text in labels.csv, and come back as they were", async () => {
  const out = results();
  const server = await startReview(out);
  const ids = ['=cmd|"x",1', "a;b;c;d;e;f;g;h", "#7", "007", " padded ", "NA", "é<b>"];
  for (const id of ids) {
    await give(server, id, "burst", id);
    expect(JSON.parse((await ask(server, "/labels")).text)).toEqual([[id.trim(), "burst"]]);
    if (id === ids[0])
      expect(readFileSync(join(out, "labels.csv"), "utf8")).toContain(`"'=cmd|""x"",1",1.5,217.1,burst,1`);
    await give(server, id, "");
  }
  expect(readFileSync(join(out, "labels.csv"), "utf8")).toBe("id,beam,time_s,dm,label,version\n");
  await give(server, "two\nlines", "burst", "two\nlines");
  expect((await give(server, "plain", "noise")).text).toContain('["plain","noise"]');
});

test("a file that was edited in a spreadsheet keeps its labels and notes", async () => {
  const out = results("\ufeffID;Label;DM;Note\r\na;Pulsar;12,5;look again\r\nb;noise;3,25;\r\n");
  const server = await startReview(out);
  await give(server, "c", "rrat");
  await give(server, "a", "");
  expect(readRows(join(out, "labels.csv")).map(({ id, label, dm, Note }) => [id, label, dm, Note])).toEqual([
    ["b", "noise", "3.25", ""],
    ["c", "rrat", "217.1", ""],
    ["a", "", "217.1", "look again"],
  ]);
});

test("labels that cannot be read are named, and never overwritten", async () => {
  const out = results();
  const server = await startReview(out);
  for (const [labels, cause] of [
    ["id,label,version\na,pulsar,2\n", "labels.csv:2: labels of version 2"],
    ["id,label\na,pulsar\na,noise\n", "labels.csv:3: a is labelled both"],
  ]) {
    writeFileSync(join(out, "labels.csv"), labels);
    expect((await give(server, "b", "noise")).text).toContain(cause);
    expect(pulsift(["review", out, "--port", 0])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
    expect(readFileSync(join(out, "labels.csv"), "utf8")).toBe(labels);
  }
});
