import { readFileSync } from "node:fs";
import { invalid, PulsiftError } from "../../../services/domain/error.ts";
import { LIMITS } from "../../../services/domain/limits.ts";
import { paperSettings } from "../../../services/identification/settings.ts";
import { inspect, unreadable } from "../../formats/events/input-file.ts";
import type { SiftSettings } from "../../pipeline/stages.ts";
import type { Survey } from "../../pipeline/survey/sift-survey.ts";
import { createLocalSifter } from "../../pipeline/survey/sifter.ts";
import type { SiftFlags } from "../commands/sift.ts";
import { sourcesOfFlags } from "./sources-of-flags.ts";

/** Ends the command for wrong usage. */
export type Usage = (message: string) => never;

function bandOf({ centreMhz, bandwidthMhz }: SiftFlags, usage: Usage): Survey["band"] {
  if (centreMhz === undefined && bandwidthMhz === undefined) return undefined;
  if (centreMhz === undefined || bandwidthMhz === undefined) return usage("give both --centre-mhz and --bandwidth-mhz");
  if (bandwidthMhz > 0 && bandwidthMhz < 2 * centreMhz) return { centreMhz, bandwidthMhz };
  return usage(`${bandwidthMhz} MHz about ${centreMhz} MHz is no band of positive frequencies`);
}

/** The paper's settings, with their defaults, where its method is used. */
function paperOf(identify: SiftSettings["identify"], usage: Usage) {
  const { method, ...ofPaper } = identify;
  if (method !== "paper" && Object.values(ofPaper).some((value) => value !== undefined)) {
    usage("--eps, --min-points, --bin-weight and --slope-threshold need --method paper");
  }
  try {
    return paperSettings(identify);
  } catch (cause) {
    return usage(`--${PulsiftError.from(cause).message.replace("_", "-")}`);
  }
}

/** Reads and checks a model now, so that a bad one fails once and not for each beam. */
async function readModel(path: string | undefined): Promise<SiftSettings["model"]> {
  if (path === undefined) return { name: "", file: new Uint8Array(0) };
  const { size } = inspect(path);
  if (size === 0 || size > LIMITS.modelBytes)
    throw invalid(`${path}: a model has from 1 to ${LIMITS.modelBytes} bytes`);
  const { chosenModel } = await import("../../../services/classification/chosen-model.ts");
  try {
    const model = { name: "", file: readFileSync(path) };
    await chosenModel(model);
    return model;
  } catch (cause) {
    throw cause instanceof PulsiftError ? invalid(`${path}: ${cause.message}`) : unreadable(path, cause);
  }
}

export async function surveyOfFlags(paths: string[], flags: SiftFlags, usage: Usage): Promise<Survey> {
  const { out, method, eps, minPoints, binWeight, slopeThreshold, threshold, clusters, writeClusters } = flags;
  if (out === "") usage("--out needs the name of a folder");
  const identify = { method, eps, minPoints, binWeight, slopeThreshold };
  const [band, paper] = [bandOf(flags, usage), paperOf(identify, usage)];
  const model = await readModel(flags.model);
  const sources = await sourcesOfFlags(flags, usage);
  return {
    ...sources.survey,
    paths,
    out,
    band,
    clusters,
    writeClusters,
    settings: {
      identify: { ...identify, listClusters: writeClusters !== undefined },
      model,
      threshold,
      ...sources.settings,
      plots: flags.report,
    },
    recorded: {
      method,
      eps: paper?.eps,
      min_points: paper?.minPoints,
      bin_weight: paper?.binWeight,
      slope_threshold: paper?.slopeThreshold,
      model: flags.model ?? "default",
      threshold,
      centre_mhz: band?.centreMhz,
      bandwidth_mhz: band?.bandwidthMhz,
      clusters,
      ...sources.recorded,
      seed: flags.seed,
    },
    remote: flags.server ?? (flags.nats && `nats ${flags.survey}`),
    async openSifter(beams) {
      if (flags.nats !== undefined) return (await import("./open-broker-sifter.ts")).openBrokerSifter(flags, model);
      if (flags.server === undefined) return createLocalSifter(beams, flags.threads);
      const { createServerSifter } = await import("../../pipeline/survey/server-sifter.ts");
      return createServerSifter(flags.server, 2 * flags.threads);
    },
  };
}
