import { createHash, randomUUID } from "node:crypto";
import { headers as createHeaders } from "@nats-io/transport-node";
import { type ErrorCode, PulsiftError } from "../../domain/error.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Broker } from "./broker.ts";
import type { Bucket } from "./layout.ts";

const CHUNK_BYTES = 512 << 10;

/** As NATS spells it: for URLs, yet padded. */
const base64 = (bytes: Buffer) => bytes.toString("base64").replaceAll("+", "-").replaceAll("/", "_");
const chunkSubject = (bucket: Bucket, nuid: string) => `$O.${bucket}.C.${nuid}`;

/** Stores what the client's own `put` would. That hashes in JavaScript, which takes as long as sifting the beam. */
export function putObject(broker: Broker, bucket: Bucket, name: string, data: Uint8Array): Promise<void> {
  const { client, connection, manager, buckets } = broker;
  const purge = (nuid: string) => manager.streams.purge(`OBJ_${bucket}`, { filter: chunkSubject(bucket, nuid) });
  const digest = `SHA-256=${base64(createHash("sha256").update(data).digest())}`;
  return broker.patiently(`store a payload in ${bucket}`, async () => {
    const [old, nuid] = [await buckets[bucket].info(name), randomUUID()];
    const chunkBytes = Math.min(CHUNK_BYTES, connection.info?.max_payload ?? CHUNK_BYTES);
    const chunks = Math.ceil(data.length / chunkBytes);
    const options = { max_chunk_size: chunkBytes };
    const info = { bucket, name, nuid, size: data.length, chunks, digest, options, mtime: new Date(), deleted: false };
    const headers = createHeaders();
    headers.set("Nats-Rollup", "sub");
    try {
      for (let start = 0; start < data.length; start += chunkBytes) {
        await client.publish(chunkSubject(bucket, nuid), data.subarray(start, start + chunkBytes));
      }
      await client.publish(`$O.${bucket}.M.${base64(Buffer.from(name))}`, JSON.stringify(info), { headers });
    } catch (error) {
      await purge(nuid).catch(() => {});
      throw error;
    }
    if (old) await purge(old.nuid).catch(() => {});
  });
}

/**
 * Asks for the chunks one by one. The client's own `get` makes a consumer for each object, which a cluster may place
 * on a dead node, waits for ever when a restart cuts it off, and hashes in JavaScript.
 */
export async function getObject(broker: Broker, bucket: Bucket, name: string): Promise<Uint8Array> {
  const fault = (code: ErrorCode, what: string) =>
    new PulsiftError(code, `the object "${name.slice(0, 80)}" in ${bucket} is ${what}`);
  const info = await broker.patiently(`read from ${bucket}`, () => broker.buckets[bucket].info(name));
  if (!info || info.deleted) throw fault("not_found", "missing");
  if (info.size > LIMITS.streamBytes)
    throw fault("resource_exhausted", `over the limit of ${LIMITS.streamBytes} bytes`);

  const { direct, streams } = broker.manager;
  const [stream, hash, chunks] = [`OBJ_${bucket}`, createHash("sha256"), [] as Uint8Array[]];
  for (let seq = 1; chunks.length < info.chunks; ) {
    const query = { seq, next_by_subj: chunkSubject(bucket, info.nuid) };
    // Any replica may answer directly. Only the leader knows that a chunk is not there.
    const chunk = await broker.patiently(
      `read from ${bucket}`,
      async () => (await direct.getMessage(stream, query)) ?? streams.getMessage(stream, query),
    );
    if (!chunk) throw fault("not_found", "missing in part");
    chunks.push(chunk.data);
    hash.update(chunk.data);
    seq = chunk.seq + 1;
  }
  if (!info.digest.startsWith(`SHA-256=${hash.digest("base64url")}`)) throw fault("internal", "corrupt");
  return Buffer.concat(chunks);
}

export async function removeObject(broker: Broker, bucket: Bucket, name: string): Promise<void> {
  await broker.patiently(`remove a payload from ${bucket}`, () => broker.buckets[bucket].delete(name));
}
