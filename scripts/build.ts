// Builds dist/. Name steps to run only those: `npm run build -- wasm:pulses bundle`.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { buildPage } from "./build-page.ts";
import { buildProgram, saveBytecode } from "./build-program.ts";

const DEFAULT_MODEL = "services/classification/default-model.json";
const MODULES = "wasm-core/assembly/modules";
const ASC_FLAGS = ["-O3", "--runtime", "stub", "--enable", "simd", "--noAssert", "--use", "abort="];
const FONT = "@expo-google-fonts/arimo";
const LICENCES = [
  "echarts/NOTICE",
  "echarts/LICENSE",
  "echarts/licenses/LICENSE-d3",
  "zrender/LICENSE",
  "preact/LICENSE",
  "cbor-x/LICENSE",
  "commander/LICENSE",
  "p-limit/license",
  "yocto-queue/license",
  `${FONT}/LICENSE_FONT`,
];

async function run(program: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(program, args).catch((error: { stdout?: string; message: string }) => {
    throw new Error(`${error.stdout ?? ""}${error.message}`);
  });
}

function compile(module: string): Promise<void> {
  return run("asc", `${MODULES}/${module}.ts`, "--outFile", `dist/wasm/${module}.wasm`, ...ASC_FLAGS);
}

async function proto(): Promise<void> {
  mkdirSync("dist", { recursive: true });
  const image = (input: string, name: string) =>
    run("buf", "build", input, "--as-file-descriptor-set", "--exclude-source-info", "-o", `dist/${name}.binpb`);
  await Promise.all([
    run("buf", "generate"),
    image(".", "api"),
    image("node_modules/grpc-health-check/proto", "health"),
  ]);
}

// Node loads a few chunks far faster than a hundred small files, and start-up is most of a small job.
async function bundle(): Promise<void> {
  rmSync("dist/chunks", { recursive: true, force: true });
  await build({
    entryPoints: {
      index: "gateway/library/index.ts",
      "render-svg": "gateway/plots/render-svg.ts",
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // What is not a dependency is built in: we use a few hundred kilobytes of ECharts' sixty megabytes.
    external: Object.keys(manifest.dependencies),
  });
  await buildProgram();
  copyAssets();
  await buildPage();
}

function copyAssets(): void {
  cpSync(DEFAULT_MODEL, "dist/default-model.json");
  cpSync(`node_modules/${FONT}/400Regular/Arimo_400Regular.ttf`, "dist/regular.ttf");
  cpSync(`node_modules/${FONT}/700Bold/Arimo_700Bold.ttf`, "dist/bold.ttf");
  const notices = LICENCES.map((file) => `${file}\n\n${readFileSync(`node_modules/${file}`, "utf8")}`);
  writeFileSync("dist/third-party-licences.txt", notices.join("\n\n"));
}

// tsc declares every source, and the package needs only what the library's own declarations lead to.
async function types(): Promise<void> {
  rmSync("dist/types", { recursive: true, force: true });
  await run("tsc", "--outDir", ".cache/types");
  const needed = new Set(["gateway/library/index.d.ts"]);
  for (const file of needed) {
    cpSync(join(".cache/types", file), join("dist/types", file));
    const imports = readFileSync(join("dist/types", file), "utf8").matchAll(/(?:from |import\()"(\.[^"]*)\.ts"/g);
    for (const [, path] of imports) needed.add(join(dirname(file), `${path}.d.ts`));
  }
}

const steps: Record<string, () => Promise<void>> = {
  proto,
  ...Object.fromEntries(
    readdirSync(MODULES)
      .map((file) => basename(file, ".ts"))
      .map((module) => [`wasm:${module}`, () => compile(module)]),
  ),
  bundle,
  types,
};

const asked = process.argv.slice(2);
const chosen = Object.keys(steps).filter(
  (name) => asked.length === 0 || asked.some((word) => name === word || name.startsWith(`${word}:`)),
);
const runInOrder = async (names: string[]) => {
  for (const name of names) await steps[name]!();
};
const isWasm = (name: string) => name.startsWith("wasm:");
await Promise.all([runInOrder(chosen.filter(isWasm)), runInOrder(chosen.filter((name) => !isWasm(name)))]);
if (chosen.includes("bundle")) saveBytecode();
