import type { QueueState } from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import type { Plain } from "../../domain/plain.ts";
import { isObserved } from "../telemetry/observe.ts";

const COUNTERS = {
  redeliveries: "Messages that reached this worker for a second time or more",
  dead_letters: "Messages that this worker gave up on",
};

const meter = async () => (await import("../telemetry/record.ts")).meter;

export async function countMessage(name: keyof typeof COUNTERS, stage: string, count = 1): Promise<void> {
  if (!isObserved()) return;
  (await meter()).createCounter(`pulsift.stream.${name}`, { description: COUNTERS[name] }).add(count, { stage });
}

export async function recordQueues(queues: Plain<QueueState>[], deadLetters: number): Promise<void> {
  if (!isObserved()) return;
  const instruments = await meter();
  const gauge = (name: string, description: string, unit?: string) =>
    instruments.createGauge(`pulsift.stream.${name}`, { description, unit });
  for (const { stage, messages, lagS } of queues) {
    gauge("backlog", "Messages that a stage has not finished").record(messages, { stage });
    gauge("lag", "The age of the oldest of those", "s").record(lagS, { stage });
  }
  gauge("dead_letters_held", "Dead letters in the broker").record(deadLetters);
  gauge("heartbeat", "When JetStream last answered this worker, since the Unix epoch", "s").record(Date.now() / 1000);
}
