import type { Broker } from "../../../services/runtime/nats/broker.ts";
import { callRoll } from "../../../services/runtime/nats/heartbeat.ts";
import type { Queue } from "../../../services/runtime/nats/layout.ts";
import { openPipelineBroker } from "../../streams/queues.ts";
import { printable } from "../messages.ts";
import { createProgress } from "../progress.ts";

/** Connects a command. It says so when no worker serves one of the queues that it `needs`, and then waits. */
export async function openCommandBroker(url: string, needs: readonly Queue[] = []): Promise<Broker> {
  const { say } = createProgress("");
  const broker = await openPipelineBroker({ url, onNotice: (message) => say(`pulsift: ${printable(message)}`) });
  async function warnOfUnserved() {
    const served = (await callRoll(broker)).flatMap(({ stages }) => stages);
    const unserved = needs.map(({ stage }) => stage).filter((stage) => !served.includes(stage));
    if (unserved.length === 0 || broker.connection.isClosed()) return;
    broker.notice(`waiting for a worker for ${unserved.join(", ")}. Start one with \`pulsift serve --nats URL\`.`);
  }
  if (needs.length > 0) warnOfUnserved().catch(() => {});
  return broker;
}

export async function withBroker(url: string, work: (broker: Broker) => Promise<void>): Promise<void> {
  const broker = await openCommandBroker(url);
  await work(broker).finally(() => broker.connection.close());
}
