import { roughBytes } from "../../services/runtime/codec/columns.ts";
import { createExecutor, type Order } from "../../services/runtime/task.ts";
import { TASKS } from "./tasks.ts";

const HANDED_BACK_BYTES = 1 << 20;
const HUGE_BYTES = 64 << 20;

const execute = createExecutor(TASKS);
let beamInHand: Promise<unknown> = Promise.resolve();

export default async function work(order: Order): Promise<unknown> {
  // A survey's next beam waits here, and must not take its memory before its turn.
  if (order.task === "siftInput") {
    beamInHand = beamInHand.then(() => execute(order));
    return beamInHand;
  }
  const isHuge = roughBytes(order.input) > HUGE_BYTES;
  const outcome = await execute(order);
  if (isHuge) setTimeout(collectGarbage);
  const response = order.task === "answer" && "output" in outcome ? (outcome.output as Uint8Array) : undefined;
  if (!response || response.length < HANDED_BACK_BYTES) return outcome;
  // Copying a large response would hold up the server's event loop.
  const { Tinypool } = await import("tinypool");
  return Tinypool.move({ [Tinypool.transferableSymbol]: [response.buffer], [Tinypool.valueSymbol]: outcome } as never);
}

/** An idle thread would keep a huge beam's gigabytes, since they lie outside the heap that V8 watches. */
async function collectGarbage(): Promise<void> {
  const [v8, vm] = await Promise.all([import("node:v8"), import("node:vm")]);
  v8.setFlagsFromString("--expose-gc");
  vm.runInNewContext("gc()");
}
