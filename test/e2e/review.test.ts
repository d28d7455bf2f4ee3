import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, listed, openPage, plotsDrawn, shown } from "../support/browser.ts";
import { readRows } from "../support/csv.ts";
import { dataPath, lacksData } from "../support/data.ts";
import { simulateBeam, startReview, succeed } from "../support/review.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();
const [beams, sifted] = [folder(), folder()];
const browser = await launchBrowser();

const labelsIn = (out) => Object.fromEntries(readRows(join(out, "labels.csv")).map(({ id, label }) => [id, label]));
const told = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

function copyOfResults() {
  const out = folder();
  cpSync(sifted, out, { recursive: true });
  return out;
}

/** Labels the candidate that is shown, and waits until the page says that it is saved. Returns its id. */
async function label(page, key) {
  const id = await shown(page);
  await page.keyboard.press(key);
  await told(page, `Saved ${id}`);
  return id;
}

beforeAll(async () => {
  simulateBeam(beams);
  succeed("sift", beams, "--out", sifted);
});
afterAll(() => browser.close());

async function fromReportToNewModel(input, brightestS) {
  const out = folder();
  succeed("sift", input, "--out", out);
  const report = await openPage(browser, String(pathToFileURL(join(out, "report.html"))));
  await report.getByRole("table", { name: "Sources" }).locator("tbody tr").first().click();
  await plotsDrawn(report, 3);
  const brightest = await shown(report);
  const rowOf = (id) => readRows(join(out, "candidates.csv")).find((row) => row.id === id);
  expect(Number(rowOf(brightest).time_s)).toBeCloseTo(brightestS, 1);

  const first = await startReview(out);
  const page = await openPage(browser, `${first.url}#id=${encodeURIComponent(brightest)}`);
  const given = { [await label(page, "p")]: "pulsar" };
  await page.getByLabel("Show").selectOption("rejected");
  given[await label(page, "i")] = "interference";
  given[await label(page, "n")] = "noise";
  given[await label(page, "u")] = "unsure";
  await first.kill();
  expect(labelsIn(out)).toEqual(given);
  expect(given[brightest]).toBe("pulsar");

  const model = join(folder(), "model.json");
  succeed("train", out, "--labels", join(out, "labels.csv"), "--with-simulated", "--out", model);
  const scoresBefore = readRows(join(out, "candidates.csv")).map(({ score }) => score);
  succeed("sift", input, "--out", out, "--model", model);
  expect(readRows(join(out, "candidates.csv")).map(({ score }) => score)).not.toEqual(scoresBefore);
  expect(rowOf(brightest).accepted).toBe("true");

  await startReview(out, "--port", first.port);
  await page.reload();
  await told(page, "4 labels");
  await page.getByRole("combobox", { name: "Label" }).selectOption("pulsar");
  expect([await shown(page), await listed(page, "Label")]).toEqual([brightest, ["pulsar"]]);
  await plotsDrawn(page, 3);
  expect([...report.faults, ...page.faults]).toEqual([]);
}

test("simulated: from the report, through labels and a killed server, to a new model", () =>
  fromReportToNewModel(beams, 3));

test.skipIf(lacksData("palfa"))("PALFA: the same", () => fromReportToNewModel(dataPath("palfa"), 258.307));

test("quick keys each label their own candidate, and undo goes back through them", async () => {
  const out = copyOfResults();
  const page = await openPage(browser, (await startReview(out)).url);
  const ids = [];
  for (const key of ["j", "j", "k", "k"]) {
    ids.push(await shown(page));
    await page.keyboard.press(key);
  }
  await page.keyboard.type("prbkn");
  await told(page, `Saved ${ids[2]} as noise`);
  expect(labelsIn(out)).toEqual({ [ids[0]]: "pulsar", [ids[1]]: "rrat", [ids[2]]: "noise" });

  await page.keyboard.press("z");
  await told(page, `Saved ${ids[2]} as burst`);
  await page.keyboard.type("zz");
  await told(page, `Removed the label of ${ids[1]}`);
  expect([labelsIn(out), await shown(page)]).toEqual([{ [ids[0]]: "pulsar" }, ids[1]]);

  await page.getByLabel("Find").pressSequentially("pulse");
  expect([labelsIn(out), page.faults]).toEqual([{ [ids[0]]: "pulsar" }, []]);
});

test("two tabs keep each other's labels, and a label that fails is not called saved", async () => {
  const out = copyOfResults();
  const server = await startReview(out, "--least-certain");
  const [one, other] = [await openPage(browser, server.url), await openPage(browser, server.url)];
  const doubts = readRows(join(out, "candidates.csv")).map(({ id, score }) => [id, Math.abs(score - 0.5)]);
  expect(new Map(doubts).get(await shown(one))).toBe(Math.min(...doubts.map(([, doubt]) => doubt)));
  await other.keyboard.press("j");
  const given = { [await label(one, "b")]: "burst", [await label(other, "n")]: "noise" };
  await told(other, "2 labels");

  await server.kill();
  const id = await shown(other);
  await other.keyboard.press("i");
  await told(other, `Not saved: ${id}`);
  expect([await shown(other), labelsIn(out)]).toEqual([id, given]);

  await startReview(out, "--port", server.port);
  expect(await label(other, "i")).toBe(id);
  expect(labelsIn(out)).toEqual({ ...given, [id]: "interference" });
});
