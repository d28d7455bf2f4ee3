import { availableParallelism } from "node:os";
import { InvalidArgumentError, Option } from "commander";
import { DEFAULT_SEED } from "../../services/domain/random.ts";

/** Parses a flag's value as a number from `min` to `max`. */
export function numberBetween(min: number, max = Number.MAX_VALUE): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_VALUE ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a number ${range}.`);
  };
}

/** Parses a flag's value as a whole number from `min` to `max`. */
export function wholeBetween(min: number, max = 2 ** 32 - 1): (text: string) => number {
  return (text) => {
    const value = numberBetween(min, max)(text);
    if (Number.isInteger(value)) return value;
    throw new InvalidArgumentError("Give a whole number.");
  };
}

export function threadsOption(): Option {
  return new Option("--threads <n>", "threads to use; results do not depend on it")
    .argParser(wholeBetween(1, 1024))
    .default(availableParallelism(), "all cores");
}

export function seedOption(): Option {
  return new Option("--seed <n>", "seed of the random numbers").argParser(wholeBetween(0)).default(DEFAULT_SEED);
}

/** The end of a command's help. */
export function example(...commands: string[]): string {
  return `\nExample:\n${commands.map((command) => `  ${command}`).join("\n")}`;
}

/** Parses the name of a plot's file. */
export function picture(path: string): string {
  if (/\.(png|svg)$/i.test(path)) return path;
  throw new InvalidArgumentError("Give a name that ends in .png or .svg.");
}

/** Parses a flag that may be repeated, and whose value is a list parted by commas. */
export function nameList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

export function columnsOption(): Option {
  const about = "the features (default: all numbers but ids, results and the label)";
  return new Option("--columns <a,b,...>", about).argParser(nameList);
}
