import { PulsiftError } from "../../../services/domain/error.ts";
import { callRoll, readBacklog } from "../../../services/runtime/nats/heartbeat.ts";
import { counted } from "../messages.ts";
import { textTable } from "../text-table.ts";
import { withBroker } from "./open-broker.ts";

/** The `status` command. */
export function runStatus(url: string): Promise<void> {
  return withBroker(url, async (broker) => {
    const [workers, { queues, deadLetters }] = await Promise.all([callRoll(broker), readBacklog(broker)]);
    const copies = (stage: string) => workers.filter(({ stages }) => stages.includes(stage)).length;
    const rows = queues.map(({ stage, messages, lagS }) => [stage, `${copies(stage)}`, `${messages}`, lagS.toFixed(1)]);
    process.stdout.write(textTable([["stage", "workers", "backlog", "lag_s"], ...rows]));
    process.stdout.write(`${counted(deadLetters, "dead letter")}\n`);
    const unserved = queues.map(({ stage }) => stage).filter((stage) => copies(stage) === 0);
    if (unserved.length > 0) throw new PulsiftError("unavailable", `no worker answers for ${unserved.join(", ")}`);
  });
}
