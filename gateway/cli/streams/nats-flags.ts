import { Option } from "commander";
import { DEFAULT_SURVEY } from "../../streams/default-survey.ts";

export function natsOption(purpose: string): Option {
  return new Option("--nats <url>", `${purpose}: nats://HOST:PORT, or tls://HOST:PORT`);
}

/** For a command that cannot do without one. */
export function brokerOption(): Option {
  return natsOption("the broker").env("NATS_URL").makeOptionMandatory();
}

export function surveyOption(): Option {
  return new Option("--survey <name>", "with --nats: the survey in the subjects").default(DEFAULT_SURVEY);
}
