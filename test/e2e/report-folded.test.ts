import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { launchBrowser, openPage, plotsDrawn, shown } from "../support/browser.ts";
import { readRows } from "../support/csv.ts";
import { makePfd } from "../support/folded-files.ts";
import { startReview, succeed } from "../support/review.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();
const browser = await launchBrowser();
afterAll(() => browser.close());

function folds(count, firstSeed, heightOf) {
  const files = folder();
  for (let i = 0; i < count; i++)
    writeFileSync(join(files, `c${i}.pfd`), makePfd({ seed: firstSeed + i, height: heightOf(i) }));
  return files;
}

test("a ranking's report shows profiles and DM curves, and its labels train a model", async () => {
  const [pool, known, out] = [folds(40, 1, (i) => (i < 4 ? 3 : 0)), folds(10, 100, () => 3), folder()];
  succeed("cluster", pool, "--known", known, "--top", 4, "--out", out);
  const [best] = readRows(join(out, "candidates.csv"));
  const report = await openPage(browser, String(pathToFileURL(join(out, "report.html"))));
  await report.getByText("Decision graph").waitFor();
  await report.locator(".card").first().click();
  await report.getByRole("img", { name: "against Phase (turns)" }).locator("canvas").first().waitFor();
  expect(await shown(report)).toBe(best.file);
  expect(await report.getByRole("img", { name: "Reduced χ² against DM" }).count()).toBe(1);
  succeed("plot", out, "--candidate", best.file, "--out", join(out, "best.svg"));
  expect(readFileSync(join(out, "best.svg"), "utf8")).toContain("Phase (turns)");

  const page = await openPage(browser, (await startReview(out)).url);
  await plotsDrawn(page, 2);
  await page.keyboard.type("ppppnnnn");
  await page.getByText("8 labels").waitFor();
  expect(readRows(join(out, "labels.csv"))[0]).toMatchObject({ id: best.file, label: "pulsar", time_s: "" });
  succeed("train", out, "--labels", join(out, "labels.csv"), "--out", join(out, "model.json"));
  expect([...report.faults, ...page.faults]).toEqual([]);

  succeed("cluster", pool, "--known", known, "--out", out, "--no-report");
  expect(["report.html", "labels.csv"].map((name) => existsSync(join(out, name)))).toEqual([false, true]);
});
