// Start-up is most of a small job, and Node takes a millisecond to load each module. So the command and its threads
// run from one script, which is compiled here.
import { execFileSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { BYTECODE } from "../gateway/start/load-program.ts";
import manifest from "../package.json" with { type: "json" };

// The first is needed at every start, and the second cannot be loaded by `require`.
const BUILT_IN = ["commander", "p-limit"];
const FOR_NODE = { bundle: true, platform: "node", target: "node20" } as const;

// In a process of its own, since bytecode is only good under the flags that it was saved with.
const COMPILE = `
  const [fs, v8, vm] = ["fs", "v8", "vm"].map((name) => require(name));
  v8.setFlagsFromString("--no-lazy");
  const script = new vm.Script(fs.readFileSync("dist/program.js", "utf8"), { filename: "pulsift/dist/program.js" });
  v8.setFlagsFromString("--lazy");
  fs.writeFileSync("dist/${BYTECODE}", script.createCachedData());
`;

/** ECharts is larger than all the rest, and few commands draw. */
const drawingApart: Plugin = {
  name: "drawing apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/render-svg\.ts$/ }, () => ({ path: "./render-svg.js", external: true })),
};

export async function buildProgram(): Promise<void> {
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: ["gateway/start/program.ts"],
    format: "cjs",
    write: false,
    external: Object.keys(manifest.dependencies).filter((name) => !BUILT_IN.includes(name)),
    define: { "import.meta.url": "moduleUrl" },
    logOverride: { "empty-import-meta": "error" },
    plugins: [drawingApart],
  });
  // A script has no `import()` of its own, so load-program.ts lends it one.
  const code = outputFiles[0]!.text.replaceAll('import("', 'importModule("');
  const wrapped = `(require, importModule, moduleUrl, module) => {${code}return module.exports;\n}`;
  writeFileSync("dist/program.js", wrapped);
  execFileSync(process.execPath, ["--eval", COMPILE]);

  await build({
    ...FOR_NODE,
    entryPoints: ["gateway/start/cli.ts", "gateway/start/worker.ts"],
    format: "esm",
    outdir: "dist",
  });
  chmodSync("dist/cli.js", 0o755);
}
