import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const PAGE = "gateway/web/page";

/** Builds dist/page.html: the report and review page, with its script and style inside it, and as yet no data. */
export async function buildPage(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [`${PAGE}/main.tsx`, `${PAGE}/style.css`],
    outdir: "dist",
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome110", "firefox115", "safari16.4"],
  });
  const [script = "", style] = [".js", ".css"].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text);
  // The page's policy lets only this very script run.
  const hash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
  const page = readFileSync(`${PAGE}/index.html`, "utf8")
    .replace("SCRIPT_HASH", hash)
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
    .replace('<script type="module" src="main.tsx">', () => `<script type="module">${script}`);
  writeFileSync("dist/page.html", page);
}
