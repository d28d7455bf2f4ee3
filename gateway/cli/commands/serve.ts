import { Argument, type Command, Option } from "commander";
import { LIMITS } from "../../../services/domain/limits.ts";
import { example, threadsOption, wholeBetween } from "../flags.ts";

export interface ServeFlags {
  grpc?: string;
  http?: string;
  nats?: string;
  service: string[];
  models?: string;
  threads: number;
  maxCalls: number;
  tokenFile?: string;
  tlsCert?: string;
  tlsKey?: string;
  logLevel: string;
}

export function declareServe(program: Command): void {
  const option = (flags: string, description: string, variable: string) =>
    new Option(flags, description).env(`PULSIFT_${variable}`);
  program
    .command("serve")
    .summary("serve the API over gRPC and HTTP, or work for a NATS broker")
    .description("Runs all services and the gateway, or those named, until SIGTERM or Ctrl-C.")
    .addArgument(new Argument("[services...]", "gateway, or a service such as identification or classification"))
    .addOption(
      option("--grpc <host:port>", "where to listen; port 0 takes a free one (default: 127.0.0.1:50051)", "GRPC"),
    )
    .addOption(
      option("--http <host:port>", 'the same for HTTP, or "off" (default: 127.0.0.1:8080 on a gateway)', "HTTP"),
    )
    .addOption(option("--nats <url>", "take work from this broker, and listen only where --grpc or --http say", "NATS"))
    .addOption(
      new Option("--service <name=host:port>", "a service that runs elsewhere; repeatable (env: PULSIFT_NAME_ADDRESS)")
        .argParser((entry: string, entries: string[]) => [...entries, entry])
        .default([], "none"),
    )
    .addOption(option("--models <dir>", "a folder of model files, which callers may name", "MODELS"))
    .addOption(threadsOption().env("PULSIFT_THREADS"))
    .addOption(
      option("--max-calls <n>", "calls in flight; more are refused", "MAX_CALLS")
        .argParser(wholeBetween(1, 100_000))
        .default(LIMITS.callsInFlight),
    )
    .option("--token-file <file>", "the token that callers must bear; needed beyond loopback (or set PULSIFT_TOKEN)")
    .addOption(option("--tls-cert <file>", "serve over TLS with this PEM certificate chain", "TLS_CERT"))
    .addOption(option("--tls-key <file>", "and this private key", "TLS_KEY"))
    .addOption(
      option("--log-level <level>", "of the JSON log on standard error", "LOG_LEVEL")
        .choices(["info", "warn", "error", "silent"])
        .default("info"),
    )
    .addHelpText(
      "after",
      example("pulsift serve", "curl --data-binary @beam.singlepulse http://127.0.0.1:8080/v1/sift"),
    )
    .action(async (services: string[], flags: ServeFlags, command: Command) => {
      await (await import("../../serve/serve.ts")).serve(services, flags, (message) =>
        command.error(`error: ${message}`),
      );
    });
}
