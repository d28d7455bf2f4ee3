import { type JetStreamClient, type JetStreamManager, jetstreamManager } from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import { type ObjectStore, Objm } from "@nats-io/obj";
import type { NatsConnection } from "@nats-io/transport-node";
import { invalid, PulsiftError } from "../../domain/error.ts";
import { connectNats } from "./connect.ts";
import { BUCKETS, type Bucket, CURSORS, createLayout, JOBS, LEASES, type Queue } from "./layout.ts";
import type { NatsOptions } from "./nats-options.ts";
import { createPatience, type Patiently } from "./patience.ts";
import { type CheckRoom, createRoomCheck } from "./room.ts";

export interface BrokerOptions extends NatsOptions {
  /** Is told when the broker has been full or out of reach for a while. */
  onNotice?(message: string): void;
}

/** A connection, with all that pulsift keeps in JetStream. */
export interface Broker {
  connection: NatsConnection;
  client: JetStreamClient;
  manager: JetStreamManager;
  queues: readonly Queue[];
  buckets: Record<Bucket, ObjectStore>;
  jobs: KV;
  leases: KV;
  cursors: KV;
  /** The most that waits in one stream. */
  queueBytes: number;
  checkRoom: CheckRoom;
  patiently: Patiently;
  notice(message: string): void;
}

function setting(name: string, usual: number, least: number): number {
  const value = Number(process.env[name] || usual);
  if (Number.isInteger(value) && value >= least) return value;
  throw invalid(`${name}: give a whole number of at least ${least}`);
}

/** Connects, and creates the streams and buckets that are missing. */
export async function openBroker(options: BrokerOptions, queues: readonly Queue[]): Promise<Broker> {
  const connection = await connectNats(options);
  try {
    if (!connection.info?.jetstream) {
      throw new PulsiftError("failed_precondition", "the broker runs without JetStream. Start it with -js.");
    }
    const notice = options.onNotice ?? (() => {});
    const patiently = createPatience(connection, notice);
    const manager = await jetstreamManager(connection, { checkAPI: false });
    const client = manager.jetstream();
    const replicas = setting("PULSIFT_NATS_REPLICAS", connection.info.cluster ? 3 : 1, 1);
    const ackWaitMs = 1000 * setting("PULSIFT_NATS_ACK_WAIT_S", 10, 1);
    const queueBytes = 2 ** 20 * setting("PULSIFT_NATS_QUEUE_MIB", 128, 1);
    const room = { queueBytes, checkRoom: createRoomCheck(manager, queues, queueBytes) };
    const setUp = () => patiently("set up the streams", () => createLayout(manager, queues, { replicas, ackWaitMs }));
    await setUp();
    // A broker may come back with an empty store: its default is under /tmp.
    void (async () => {
      for await (const { type } of connection.status()) if (type === "reconnect") await setUp().catch(() => {});
    })();
    return await patiently("open the buckets", async () => {
      const stores = await Promise.all(BUCKETS.map(async (name) => [name, await new Objm(client).open(name, false)]));
      // Reads go to the leader, since a replica may be behind.
      const open = (name: string) => new Kvm(client).open(name, { allow_direct: false });
      const [jobs, leases, cursors] = await Promise.all([open(JOBS), open(LEASES), open(CURSORS)]);
      const buckets = Object.fromEntries(stores);
      return { connection, client, manager, queues, buckets, jobs, leases, cursors, ...room, patiently, notice };
    });
  } catch (error) {
    await connection.close();
    throw error;
  }
}
