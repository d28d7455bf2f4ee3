import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { openPlots } from "../../gateway/web/plots-file.ts";
import { launchBrowser, listed, openPage, plotsDrawn, shown } from "../support/browser.ts";
import { pulsift } from "../support/cli.ts";
import { readRows } from "../support/csv.ts";
import { simulateBeam, succeed } from "../support/review.ts";
import { scratchFolders } from "../support/scratch.ts";
import { startPulsift } from "../support/server.ts";

const MARKUP = '=1+1<img src=x onerror="document.title=1"><!--<script>';
const folder = scratchFolders();
const [beams, out] = [folder(), folder()];
const poll = (read) => expect.poll(read, { timeout: 30_000 });
const browser = await launchBrowser();
let page: Page;
let rows = [];

async function open(hash, results = out, viewport = undefined) {
  page = await openPage(browser, `${pathToFileURL(join(results, "report.html"))}#${hash}`, viewport);
}

async function download(button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(button).click()]);
  return readFileSync(await file.path());
}

beforeAll(() => {
  simulateBeam(beams);
  const events = readdirSync(beams).find((name) => name.endsWith(".singlepulse"));
  cpSync(join(beams, events), join(beams, `${MARKUP}.singlepulse`));
  writeFileSync(join(beams, "<b>notes.txt"), "no events");
  succeed("sift", beams, "--out", out);
  rows = readRows(join(out, "candidates.csv"));
});
afterEach(async () => {
  expect(page?.faults ?? []).toEqual([]);
  await page?.close();
});
afterAll(() => browser.close());

test("the overview leads from a source to its brightest pulse, with its fit, bins and reason", async () => {
  await open("");
  await plotsDrawn(page, 2);
  await page.getByRole("table", { name: "Sources" }).locator("tbody tr").first().click();
  await poll(() => page.locator(".measures").textContent()).toMatch(/DM 1[12]\d\.\d+ · at (2\.99|3\.00)/);
  expect(await page.locator("article").textContent()).toContain("The model takes it for a pulse");
  const svg = String(await download("Save SVG"));
  for (const text of [">fit<", " bin<", "DM (pc cm⁻³)", "Time from the peak (ms)"]) expect(svg).toContain(text);
  expect(String((await download("Save PNG")).subarray(1, 4))).toBe("PNG");
});

test("the list sorts, filters and shows the rejected", async () => {
  await open("view=candidates");
  await page.getByRole("button", { name: "S/N", exact: true }).click();
  const snrs = rows.map((row) => Number(row.snr)).sort((a, b) => b - a);
  for (const [i, snr] of (await listed(page, "S/N")).entries()) expect(Math.abs(snr - snrs[i])).toBeLessThan(0.06);

  await page.getByLabel("Show").selectOption("rejected");
  const rejected = rows.filter((row) => row.accepted === "false");
  expect(await page.locator("article .pager").textContent()).toContain(`1 of ${rejected.length}`);
  expect(await page.locator("article .verdict").textContent()).toContain("rejected");

  await page.getByLabel("Show").selectOption("all");
  await page.getByLabel("DM from").fill("110");
  await page.getByLabel("DM to").fill("130");
  expect((await listed(page, "DM")).length).toBe(rows.filter(({ dm }) => dm >= 110 && dm <= 130).length);
});

test("a drag zooms the beam's plot, and a click opens the pulse", async () => {
  const [brightest] = rows.filter((row) => row.accepted === "true").sort((a, b) => b.snr - a.snr);
  await open("view=beams");
  await plotsDrawn(page, 4);
  const whole = await download("Save SVG");
  const plot = page.getByRole("img", { name: "DM (pc cm⁻³) against Time (s)" });
  const box = await plot.boundingBox();
  const valuesAt = async (x, y) => {
    await page.mouse.move(box.x + x, box.y + y);
    return (await plot.locator(".readout").textContent()).split(", ").map(Number);
  };
  const [[t0, dm0], [t1, dm1]] = [await valuesAt(100, 60), await valuesAt(700, 300)];
  const x = 100 + (600 * (brightest.time_s - t0)) / (t1 - t0);
  const y = 60 + (240 * (Math.sqrt(brightest.dm) - Math.sqrt(dm0))) / (Math.sqrt(dm1) - Math.sqrt(dm0));

  await page.mouse.down();
  await valuesAt(100, 60);
  await page.mouse.up();
  await poll(async () => (await valuesAt(100 + Math.random(), 60))[0]).toBeGreaterThan(t0 + 0.05);
  expect((await download("Save SVG")).length).not.toBe(whole.length);
  await page.getByText("Reset zoom").click();
  await poll(async () => (await valuesAt(100, 60))[0]).toBe(t0);

  await page.mouse.click(box.x + x, box.y + y);
  await poll(() => page.locator(".measures").textContent()).toContain(`at ${Number(brightest.time_s).toFixed(3)} s`);
});

test("names with markup stay text, and no view is wider than a phone", async () => {
  await open(`view=beams&part=${encodeURIComponent(MARKUP)}`, out, { width: 360, height: 740 });
  expect(await shown(page)).toBe(MARKUP);
  expect(String(await download("Save SVG"))).not.toMatch(/<img|<script/);
  for (const view of ["Beams", "Candidates", "Overview"]) {
    await page.getByRole("link", { name: view, exact: true }).click();
    await page.locator("nav [aria-current]", { hasText: view }).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await page.locator("img, b").count()).toBe(0);
  }
  expect(await page.locator(".notices").textContent()).toContain("<b>notes.txt");
});

test("a beam without events has a report too", async () => {
  const empty = folder();
  mkdirSync(join(empty, "in"));
  writeFileSync(join(empty, "in/quiet.singlepulse"), "# DM      Sigma      Time (s)     Sample    Downfact\n");
  succeed("sift", join(empty, "in"), "--out", empty);
  await open("", empty);
  await plotsDrawn(page, 1);
  await page.getByRole("link", { name: "Candidates", exact: true }).click();
  await page.getByText("No candidate fits").waitFor();
});

test("`plot` saves a beam or a candidate, and names what it cannot find", () => {
  const [svg, png] = [join(folder(), "a.svg"), join(folder(), "a.png")];
  const { id } = rows.find((row) => row.accepted === "true" && !row.id.includes("<"));
  succeed("plot", out, "--candidate", id, "--out", svg);
  expect(readFileSync(svg, "utf8")).toContain(`>${id}<`);
  succeed("plot", out, "--beam", MARKUP, "--dm", "100:140", "--rejected", "--out", png);
  expect(String(readFileSync(png).subarray(1, 4))).toBe("PNG");
  expect(pulsift(["plot", out, "--candidate", "x", "--out", svg])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("there is no x"),
  });
  expect(pulsift(["plot", out, "--out", "a.pdf"]).status).toBe(2);
});

test("--no-report leaves no report of an earlier run", () => {
  const again = folder();
  cpSync(out, again, { recursive: true });
  succeed("sift", beams, "--out", again, "--no-report");
  expect(["report.html", "plots.cbor"].filter((name) => existsSync(join(again, name)))).toEqual([]);
  const { status, stderr } = pulsift(["review", again]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("without --no-report")]);
});

test("sifting on a server gives the same report", async () => {
  const [server, remote] = [await startPulsift(["--threads", 1]), folder()];
  onTestFinished(() => server.stop());
  succeed("sift", beams, "--out", remote, "--server", server.grpc);
  const [there, here] = [openPlots(remote), openPlots(out)];
  expect(there.run.best).toEqual(here.run.best);
  expect(there.part(0)).toEqual(here.part(0));
});
