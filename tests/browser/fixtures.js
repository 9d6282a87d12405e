// Playwright fixtures that provide the page as a file and from the server. Every test also fails on a console
// error, an uncaught error, or a request to anywhere but the page itself.
import { test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { firefox, nimscope, writePage } from "./browsers.js";

export { expect };

export const test = base.extend({
  fileUrl: [
    async ({ browserName }, use) => {
      const directory = mkdtempSync(join(tmpdir(), `nimscope-${browserName}-`));
      await use(pathToFileURL(writePage(directory)).href);
      rmSync(directory, { recursive: true });
    },
    { scope: "worker" },
  ],
  serverUrl: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const server = spawn(nimscope, ["serve", "--port", "0", "--no-open"]);
      const [line] = await once(server.stdout, "data");
      await use(String(line).match(/http:\S+/)[0]);
      server.kill();
    },
    { scope: "worker" },
  ],
  pageErrors: [
    async ({ page }, use) => {
      const pageErrors = [];
      page.on("console", (message) => message.type() === "error" && pageErrors.push(message.text()));
      page.on("pageerror", (error) => pageErrors.push(error.message));
      page.on("request", (request) => {
        if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) pageErrors.push(request.url());
      });
      await use(pageErrors);
      expect(pageErrors).toEqual([]);
    },
    { auto: true },
  ],
  /** Loads the page at `baseUrl + fragment` in a new document, and waits until it is idle. */
  openPage: ({ page, fileUrl }, use) =>
    use(async (fragment = "", baseUrl = fileUrl) => {
      await page.goto("about:blank");
      await page.goto(baseUrl + fragment);
      await waitUntilIdle(page);
    }),
});

/** Waits until the page has started and no search is running. */
export async function waitUntilIdle(page) {
  await page.locator("#tabs button").first().waitFor();
  await expect(page.locator("#status progress, .view:not([hidden]) :is(#deriving, #region, #heaps-inspector) progress")).toHaveCount(0, { timeout: 90_000 });
}

/** Expands the tables under the strips. */
export const expandTables = (page) => page.locator("#tables > summary").click();

/** Clicks the export button `name`, opening the menu if necessary, and returns the downloaded file. */
export async function downloadExport(page, name) {
  const button = page.getByRole("button", { name });
  if (!(await button.isVisible())) await page.locator("header summary").click();
  const [savedFile] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: savedFile.suggestedFilename(), bytes: readFileSync(await savedFile.path()) };
}

/** Calls `use` with a Puppeteer page in Firefox. Playwright cannot drive an installed Firefox. */
export async function runInFirefox(extraPrefsFirefox, use) {
  test.skip(!firefox, "Firefox is not installed");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox, extraPrefsFirefox });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1400, height: 900 });
    await use(page);
  } finally {
    await browser.close();
  }
}
