import { setImmediate as tick } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { createAdmission } from "../../../services/runtime/admission.ts";

const MB = 2 ** 20;

function upload(admission, parts, partBytes = MB, limitBytes = 100 * MB) {
  const call = { ticket: admission.enter(), cancel: new AbortController(), sent: 0 };
  async function* send() {
    while (call.sent++ < parts) yield new Uint8Array(partBytes);
  }
  return Object.assign(call, { received: call.ticket.receive(send(), limitBytes, call.cancel) });
}

test("past the budget a later upload is held back, while the oldest and small ones go on", async () => {
  const admission = createAdmission(10, 4 * MB);
  const oldest = upload(admission, 8);
  expect(await oldest.received).toHaveLength(8);
  const [later, givenUp] = [upload(admission, 8), upload(admission, 8)];
  expect(await upload(admission, 3, 1000).received).toHaveLength(3);
  await tick();
  expect(later.sent).toBe(1);

  givenUp.cancel.abort();
  await expect(givenUp.received).rejects.toMatchObject({ code: "canceled" });
  oldest.ticket.leave();
  expect(await later.received).toHaveLength(8);
});

test("a request over its limit is refused without reading the rest", async () => {
  const call = upload(createAdmission(1), 50, MB, 2 * MB);
  await expect(call.received).rejects.toMatchObject({ code: "resource_exhausted" });
  expect(call.sent).toBe(3);
});

test("an upload that stalls is ended", async () => {
  vi.useFakeTimers();
  const silent = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
  const received = createAdmission(1).enter().receive(silent, MB, new AbortController());
  vi.advanceTimersByTime(60_000);
  vi.useRealTimers();
  await expect(received).rejects.toMatchObject({ code: "deadline_exceeded" });
});
