import { chromium } from "playwright-core";

export const launchBrowser = () =>
  chromium.launch({ executablePath: process.env.PULSIFT_CHROMIUM ?? "/usr/bin/chromium" });

/** Opens a page. Its `faults` gather console errors, and requests for anything but itself and its own server. */
export async function openPage(browser, url, viewport = { width: 1400, height: 900 }) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  const own = [url.split("#")[0], "blob:", "data:"];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => own.some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  await page.goto(url);
  return Object.assign(page, { faults });
}

/** Waits until `count` plots have been drawn. */
export const plotsDrawn = (page, count) =>
  page.waitForFunction((least) => document.querySelectorAll(".plot canvas").length >= least, count);

/** The heading of the candidate or beam that is shown. */
export const shown = (page) => page.locator("article h2").textContent();

/** The texts of a column of the list. */
export async function listed(page, title) {
  const column = (await page.locator("aside th").allTextContents()).indexOf(title) + 1;
  return page.locator(`aside td:nth-child(${column})`).allTextContents();
}
