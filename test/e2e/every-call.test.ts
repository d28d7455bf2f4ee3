import { afterAll, expect, test } from "vitest";
import { createClient } from "../../gateway/library/index.ts";
import { SERVICE_NAMES } from "../../gateway/pipeline/services.ts";
import { createRandom } from "../../services/domain/random.ts";
import { toJsonValue } from "../../services/runtime/codec/json.ts";
import { describeService } from "../../services/runtime/descriptors.ts";
import { methodName } from "../../services/runtime/hosting.ts";
import { FUZZ } from "../support/fuzz.ts";
import { sampleCalls } from "../support/sample-calls.ts";
import { startPulsift } from "../support/server.ts";
import { spoilRequest } from "../support/spoil-request.ts";

const local = createClient({ threads: 0 });
const [samples, server] = [await sampleCalls(local), await startPulsift(["--threads", 1])];
const remote = createClient({ server: server.grpc });
afterAll(() => remote.close().then(() => server.stop()));

const withoutTimes = (json) => JSON.parse(JSON.stringify(json, (key, value) => (key === "fit_s" ? undefined : value)));

test("each unary method has a sample", () => {
  const unary = ["pipeline", ...SERVICE_NAMES].flatMap((service) =>
    describeService(service)
      .methods.filter(({ methodKind }) => methodKind === "unary")
      .map(({ localName }) => `${service}.${localName}`),
  );
  expect([...samples.keys()].sort()).toEqual(unary.sort());
});

test.each([...samples])(
  "%s gives the same in process, over gRPC and over HTTP",
  async (_, { service, method, request }) => {
    const callOn = async (client) =>
      toJsonValue(method.output, await (client[service] ?? client)[method.localName](request));
    const body = JSON.stringify(toJsonValue(method.input, request));
    const posted = await fetch(`${server.url}/${methodName(method)}`, { method: "POST", body });
    const expected = withoutTimes(await callOn(local));
    expect(withoutTimes(await callOn(remote))).toEqual(expected);
    expect(withoutTimes(await posted.json())).toEqual(expected);
  },
);

test.each([...samples])(
  "%s answers a spoilt request or refuses it, with no fault",
  async (_, { service, method, request }) => {
    const random = createRandom(FUZZ.seed);
    for (let run = 0; run < FUZZ.numRuns / 30; run++) {
      const { request: spoilt, path } = spoilRequest(method.input, request, random);
      // Some spoilt settings rightly ask for long work.
      const outcome = await (remote[service] ?? remote)
        [method.localName](spoilt, { timeoutMs: 500 })
        .catch((error) => error);
      expect(outcome.code ?? "ok", `${path}: ${outcome.message}`).toMatch(
        /^(ok|invalid_argument|failed_precondition|not_found|deadline_exceeded)$/,
      );
    }
  },
);
