// Start-up is most of a small job, and Node takes a millisecond to load each module. So the command and its threads
// run from one script, and from its bytecode.
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { BYTECODE } from "../gateway/start/load-program.ts";
import manifest from "../package.json" with { type: "json" };

// The first is needed at every start, and the second cannot be loaded by `require`.
const BUILT_IN = ["commander", "p-limit"];
const FOR_NODE = { bundle: true, platform: "node", target: "node20" } as const;

/** ECharts is larger than all the rest, and few commands draw. */
const drawingApart: Plugin = {
  name: "drawing apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/render-svg\.ts$/ }, () => ({ path: "./render-svg.js", external: true })),
};

/** Leaves out what would cost each start some milliseconds, for nothing. */
const quickStart: Plugin = {
  name: "quick start",
  setup({ onLoad, onResolve }) {
    // The script knows its folder, and need not have Node's resolver find it.
    onLoad({ filter: /built-file\.ts$/ }, () => ({
      contents: 'export const builtFile = (name) => require("node:path").join(distFolder, name);',
    }));
    // Commander wants this for subcommands that are other programs, and we have none.
    onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

export async function buildProgram(): Promise<void> {
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: ["gateway/start/program.ts"],
    format: "cjs",
    write: false,
    minifyWhitespace: true,
    lineLimit: 200,
    external: Object.keys(manifest.dependencies).filter((name) => !BUILT_IN.includes(name)),
    logOverride: { "empty-import-meta": "error" },
    plugins: [drawingApart, quickStart],
  });
  // A script has no `import()` of its own, so load-program.ts lends it one.
  const code = outputFiles[0]!.text.replaceAll('import("', 'importModule("');
  // Node reads ASCII far faster. esbuild escapes all other characters but those in regular expressions.
  const ascii = code.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  writeFileSync("dist/program.js", `(require, importModule, distFolder, module) => {${ascii}return module.exports;\n}`);

  await build({ ...FOR_NODE, entryPoints: ["gateway/start/worker.ts"], format: "esm", outdir: "dist" });
  await build({
    ...FOR_NODE,
    entryPoints: ["gateway/start/cli.ts"],
    format: "cjs",
    outfile: "dist/cli.cjs",
    define: { "import.meta.dirname": "__dirname", "import.meta.filename": "__filename" },
  });
  chmodSync("dist/cli.cjs", 0o755);
}

// Node is started as users start it, since bytecode is only good under the flags that it was saved with.
const SAVE_AT_EXIT = `
  import { writeFileSync } from "node:fs";
  import { Script } from "node:vm";
  const { runInThisContext } = Script.prototype;
  Script.prototype.runInThisContext = function () {
    process.on("exit", () => writeFileSync("dist/${BYTECODE}", this.createCachedData()));
    return runInThisContext.call(this);
  };
`;

/** Saves the bytecode of what a small `sift` runs. That of the whole program would take longer to load than it saves. */
export function saveBytecode(): void {
  const folder = ".cache/warm-up";
  rmSync(folder, { recursive: true, force: true });
  spawnSync(process.execPath, ["dist/cli.cjs", "simulate", "--out", folder, "--count", "1", "--duration-s", "8"]);
  // Its outcome is for the tests to judge: before a new model is trained, it may well fail.
  const preload = `data:text/javascript,${encodeURIComponent(SAVE_AT_EXIT)}`;
  spawnSync(process.execPath, ["--import", preload, "dist/cli.cjs", "sift", folder, "--out", `${folder}/results`]);
}
