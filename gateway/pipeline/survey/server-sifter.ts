import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { PulsiftError } from "../../../services/domain/error.ts";
import { SERVER_FULL } from "../../../services/runtime/admission.ts";
import { connect } from "../remote.ts";
import type { SiftRequest, SiftResponse } from "../stages.ts";
import { createRemoteSifter } from "./remote-sifter.ts";
import type { Sifter } from "./sifter.ts";

const PAUSES_S = [0.1, 0.5, 1, 2, 5, 10, 20, 20];

/** Reads beams here and has a server sift them, `size` at a time. */
export function createServerSifter(server: string, size: number): Sifter {
  const remote = connect(server);
  const closed = new AbortController();
  const { signal } = closed;
  setMaxListeners(0, signal);

  // A full server is no fault of the beam, so it must not get the beam refused.
  async function send(request: SiftRequest): Promise<SiftResponse> {
    for (const pauseS of PAUSES_S) {
      try {
        return await remote.pipeline("sift", request, { signal });
      } catch (error) {
        if (!PulsiftError.from(error).message.startsWith(SERVER_FULL)) throw error;
      }
      await sleep(pauseS * 1000, undefined, { signal });
    }
    throw new PulsiftError("unavailable", `the server at ${server} has been full for a minute`);
  }
  return createRemoteSifter(size, "sift on the server", send, () => {
    closed.abort();
    remote.close();
  });
}
