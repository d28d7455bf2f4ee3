import type { ChannelOptions } from "@grpc/grpc-js";
import type { TransferService } from "../../../proto/generated/pulsift/v1/transfer_pb.ts";
import { describeService } from "../descriptors.ts";

const PIECE_BYTES = 1 << 20;

export const TRANSFER = (describeService("transfer") as typeof TransferService).method.transfer;

/** HTTP/2's own window of 64 kB would stall a large beam at every round trip. */
export const CHANNEL_OPTIONS: ChannelOptions = { "grpc-node.flow_control_window": 4 << 20, "grpc.enable_channelz": 0 };

/** Cuts segments into views small enough to stream. There is always at least one. */
export function* piecesOf(segments: Uint8Array[]): Generator<Uint8Array> {
  let [batch, room] = [[] as Uint8Array[], PIECE_BYTES];
  for (const segment of segments) {
    for (let rest = segment; rest.length > 0; ) {
      const taken = rest.subarray(0, room);
      batch.push(taken);
      rest = rest.subarray(taken.length);
      room -= taken.length;
      if (room > 0) continue;
      yield batch.length === 1 ? taken : Buffer.concat(batch);
      [batch, room] = [[], PIECE_BYTES];
    }
  }
  yield Buffer.concat(batch);
}

/** For grpc-js's serialisers: messages pass through it as bytes. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
