import pLimit from "p-limit";

/** Does `work` on each item, `size` at a time. After a failure no more is started. */
export async function forEachAtOnce<Item>(
  items: readonly Item[],
  size: number,
  work: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  const limit = pLimit(size);
  const attempt = (item: Item, index: number) =>
    work(item, index).catch((cause: unknown) => {
      limit.clearQueue();
      throw cause;
    });
  await Promise.all(items.map((item, index) => limit(attempt, item, index)));
}
