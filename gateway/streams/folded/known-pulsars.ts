import type * as pb from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import { KnownPulsarsSchema } from "../../../proto/generated/pulsift/v1/streams_pb.ts";
import { pairFeatures } from "../../../services/clustering/pair-features.ts";
import { completeSettings } from "../../../services/clustering/settings.ts";
import { invalid } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import type { Plain } from "../../../services/domain/plain.ts";
import { rowCount, type Table } from "../../../services/domain/table.ts";
import { decode, encode } from "../../../services/runtime/codec/wire.ts";
import type { Broker } from "../../../services/runtime/nats/broker.ts";
import { checkVersion, STREAM_VERSION } from "../../../services/runtime/nats/messages.ts";
import { getObject, putObject } from "../../../services/runtime/nats/objects.ts";
import { mostOpenRows } from "./cursor.ts";

export type KnownPulsars = Plain<pb.KnownPulsars>;

const nameOf = (surveyToken: string) => `known.${surveyToken}`;

/** Checks a set and fills in its defaults. */
function complete(broker: Broker, { known, columns, settings: given, flushS = 60 }: KnownPulsars) {
  const settings = completeSettings(given);
  if (settings.top !== undefined) throw invalid("settings.top: a stream has no best N");
  if (!(flushS > 0 && Number.isFinite(flushS))) throw invalid("flush_s: give a positive number");
  if (rowCount(known) + settings.unit * settings.window > LIMITS.blockRows) {
    throw invalid(`settings.unit: a window would be over the limit of ${LIMITS.blockRows} rows`);
  }
  if (settings.unit * (settings.window - 1) > mostOpenRows(broker)) {
    throw invalid(
      `settings.unit: windows may share ${mostOpenRows(broker)} rows. For more, raise the broker's max_payload.`,
    );
  }
  const featuresOf = (pool: Table, names: string[]) =>
    pairFeatures({ ...known, label: "known" }, { ...pool, label: "features" }, names).features;
  const features = featuresOf(known, columns);
  const names = features.map(({ name }) => name);
  return {
    settings,
    flushS,
    features,
    /** The columns of some candidates, in the order of `features`. */
    columnsOf: (candidates: Table) => featuresOf(candidates, names).map(({ pool }) => pool),
  };
}

export type Reference = ReturnType<typeof complete>;

export async function shelveKnown(broker: Broker, surveyToken: string, set: KnownPulsars): Promise<void> {
  complete(broker, set);
  const data = encode(KnownPulsarsSchema, { ...set, version: STREAM_VERSION });
  await putObject(broker, "PULSIFT_SHELF", nameOf(surveyToken), data);
}

/** Changes whenever the survey's set does. Undefined where it has none. */
export async function knownStamp(broker: Broker, surveyToken: string): Promise<string | undefined> {
  const info = await broker.buckets.PULSIFT_SHELF.info(nameOf(surveyToken));
  return info && !info.deleted ? info.digest : undefined;
}

export async function loadKnown(broker: Broker, surveyToken: string): Promise<Reference> {
  const set = decode(KnownPulsarsSchema, await getObject(broker, "PULSIFT_SHELF", nameOf(surveyToken)));
  checkVersion("the set of known pulsars", set.version);
  return complete(broker, set);
}
