import type * as pb from "../../proto/generated/pulsift/v1/streams_pb.ts";
import type { Events } from "../../services/domain/beam.ts";
import type { Plain } from "../../services/domain/plain.ts";
import type { FollowOptions, NatsOptions } from "../../services/runtime/nats/nats-options.ts";
import type { SiftRequest, SiftResponse } from "../pipeline/stages.ts";
import type { Input } from "./input.ts";

export type BeamMessage = Plain<pb.CandidatesMessage>;
export type RankedMessage = Plain<pb.RankedMessage>;
export type KnownPulsars = Omit<Plain<pb.KnownPulsars>, "version">;

export interface StreamsOptions extends NatsOptions {
  /** The survey that is published to and read. Default: "default". */
  survey?: string;
  /** Is told when the broker has been full or out of reach for a while. */
  onNotice?(message: string): void;
}

export interface LiveOptions {
  /** The stretch that a slice owns. Default: 2. */
  sliceS?: number;
  /** Names this observation. A publisher that starts again with the same name and events repeats no work. */
  run?: string;
}

/** A beam that is still being observed. */
export interface LiveBeam {
  /** A slice goes out once the beam is complete to this long after its end. */
  readonly overlapS: number;
  /** Adds events in any order, and promises that none before `untilS` will follow. Waits while the broker is full. */
  add(events: Input<Events>, untilS: number): Promise<void>;
  /** Publishes the rest. Sources follow. */
  end(): Promise<void>;
}

/** One survey on a broker. Each call rejects with a PulsiftError. */
export interface Streams {
  /** Queues a beam, and returns its job's id. */
  submit(request: Input<SiftRequest>): Promise<string>;
  /** Queues a beam, and waits for its result. */
  sift(request: Input<SiftRequest>): Promise<SiftResponse>;
  /** Starts a live beam. The request gives its name, band and `trialDms`, and no events. */
  openBeam(request: Input<SiftRequest>, options?: LiveOptions): Promise<LiveBeam>;
  /** The messages of all beams, or of one. "Now" is when this resolves. */
  candidates(options?: FollowOptions & { beam?: string }): Promise<AsyncIterable<BeamMessage>>;
  /** Sets, or replaces, what the folded candidates are ranked by. */
  setKnownPulsars(set: Input<KnownPulsars>): Promise<void>;
  publishFolded(message: Input<Plain<pb.FoldedMessage>>): Promise<void>;
  ranked(options?: FollowOptions): Promise<AsyncIterable<RankedMessage>>;
  /** Ends the connection, and with it all iterations and waiting calls. */
  close(): Promise<void>;
}

/** Connects to a NATS broker, on which `pulsift serve --nats` does the work. */
export async function connectStreams(options: StreamsOptions = {}): Promise<Streams> {
  return (await import("./open-streams.ts")).openStreams(options);
}
