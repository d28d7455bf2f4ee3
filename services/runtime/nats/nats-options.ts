/** How to reach a broker. Each field defaults to the variable that the `nats` command reads. */
export interface NatsOptions {
  /** nats://HOST:PORT or tls://HOST:PORT, with USER:PASSWORD@ or TOKEN@ if need be; commas part several. NATS_URL. */
  url?: string;
  /** NATS_USER and NATS_PASSWORD. */
  user?: string;
  password?: string;
  /** NATS_TOKEN. */
  token?: string;
  /** The path of a .creds file, or of an NKey's seed: NATS_CREDS, NATS_NKEY. */
  creds?: string;
  nkey?: string;
  /** Paths of PEM files: the authority to trust, and a client's certificate and key. NATS_CA, NATS_CERT, NATS_KEY. */
  ca?: string;
  cert?: string;
  key?: string;
}

export interface FollowOptions {
  /** "start" gives all that the broker still holds first. Default: "now". */
  from?: "now" | "start";
  /** False ends after what is stored now. Default: true. */
  follow?: boolean;
  /** Ends the iteration. */
  signal?: AbortSignal;
}
