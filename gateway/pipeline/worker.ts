import { createExecutor, type Order } from "../../services/runtime/task.ts";
import { TASKS } from "./tasks.ts";

const HANDED_BACK_BYTES = 1 << 20;

const execute = createExecutor(TASKS);

export default async function work(order: Order): Promise<unknown> {
  const outcome = await execute(order);
  const response = order.task === "answer" && "output" in outcome ? (outcome.output as Uint8Array) : undefined;
  if (!response || response.length < HANDED_BACK_BYTES) return outcome;
  // Copying a large response would hold up the server's event loop.
  const { Tinypool } = await import("tinypool");
  return Tinypool.move({ [Tinypool.transferableSymbol]: [response.buffer], [Tinypool.valueSymbol]: outcome } as never);
}
