import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createLocalPool } from "../../../gateway/pipeline/local-pool.ts";
import { openCursor } from "../../../gateway/streams/folded/cursor.ts";
import { loadKnown } from "../../../gateway/streams/folded/known-pulsars.ts";
import { openPipelineBroker } from "../../../gateway/streams/queues.ts";
import * as pb from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import { decode } from "../../../services/runtime/codec/wire.ts";
import { isDone } from "../../../services/runtime/nats/jobs.ts";
import { startBroker, stopAll } from "../../support/nats.ts";
import { scratchFolders } from "../../support/scratch.ts";

const sample = (name) => readFileSync(resolve(import.meta.dirname, "../../stored/streams-1", name));
const [folder, pool] = [scratchFolders(), createLocalPool(0)];
afterAll(stopAll);

test("messages of version 1 still go through the stages", async () => {
  for (const [from, name] of ["events.binpb", "features.binpb"].entries()) {
    const { payload } = await pool.run("advanceBeam", { from, to: 4, payload: sample(name), survey: "s", job: "j" });
    expect(decode(pb.CandidatesMessageSchema, payload)).toMatchObject({
      ...{ state: "running", slice: { run: "night", stopS: 2 } },
      result: { candidates: { id: ["b7_DM50_S1000"] } },
    });
  }
  const end = await pool.run("endLiveBeam", { parts: [sample("slice.binpb")], survey: "s", job: "j" });
  expect(decode(pb.CandidatesMessageSchema, end)).toMatchObject({ state: "done", result: { counts: { read: 3 } } });
});

test("results and folded candidates of version 1 still read", () => {
  const { beam, result } = decode(pb.CandidatesMessageSchema, sample("candidates.binpb"));
  expect([beam, result.candidates.id, [...result.candidates.snr]]).toEqual(["b7", ["b7_DM50_S1000"], [9]]);
  expect(decode(pb.FoldedMessageSchema, sample("folded.binpb")).id).toEqual(["x", "y", "z"]);
  expect([...decode(pb.RankedMessageSchema, sample("ranked.binpb")).score]).toEqual([0.75]);
});

test("records of version 1 still read, and later ones are refused by name", async () => {
  const broker = await openPipelineBroker({ url: (await startBroker(folder())).url });
  onTestFinished(() => broker.connection.close());
  await broker.jobs.put("j", sample("job.json"));
  await broker.cursors.put("s", sample("cursor.json"));
  await broker.buckets.PULSIFT_SHELF.putBlob({ name: "known.s" }, sample("known.binpb"));
  expect(await isDone(broker, "j")).toBe(true);
  const { recall } = await openCursor(broker, "s");
  expect([recall(3, 1), recall(3, 2)]).toMatchObject([{ isRanked: true }, { isRanked: false, scoreSum: 0.5 }]);
  expect(await loadKnown(broker, "s")).toMatchObject({ flushS: 30, features: [{ name: "a" }, { name: "b" }] });

  for (const bucket of [broker.jobs, broker.cursors]) await bucket.put("later", '{"version":2}');
  await expect(isDone(broker, "later")).rejects.toThrow(/has version 2/);
  await expect(openCursor(broker, "later")).rejects.toThrow(/has version 2/);
});
