import type { Broker } from "./broker.ts";

/** The sole right to some work. It lapses when its holder dies. */
export interface Lease {
  isHeld(): boolean;
  release(): Promise<void>;
}

/** Takes a lease and keeps renewing it, unless another process has it. */
export async function takeLease({ leases }: Broker, key: string): Promise<Lease | undefined> {
  let revision = await leases.create(key, "").catch(() => undefined);
  if (revision === undefined) return undefined;
  const { ttl } = await leases.status();
  let renewal = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renewal.then(async () => {
      if (revision !== undefined) revision = await leases.update(key, "", revision).catch(() => undefined);
    });
  }, ttl / 4);
  return {
    isHeld: () => revision !== undefined,
    async release() {
      clearInterval(timer);
      await renewal;
      if (revision !== undefined) await leases.delete(key, { previousSeq: revision }).catch(() => {});
    },
  };
}
