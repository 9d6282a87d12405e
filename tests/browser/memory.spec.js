// The page under a low wasm memory limit.
import { chrome } from "./browsers.js";
import { expect, test, waitUntilIdle } from "./fixtures.js";

/** In pages of 64 KB: enough for startup and a preview, but not for a long search. */
const MAX_WASM_PAGES = 160;

test.use({ launchOptions: { executablePath: chrome, args: [`--js-flags=--wasm-max-mem-pages=${MAX_WASM_PAGES}`] } });

test("the page reports running out of memory, and a reload does not restart the search", async ({ page, openPage, pageErrors }) => {
  await openPage();
  await page.getByLabel("Take away").fill("65537, 10^12+7");
  await expect(page.locator("#failure")).toContainText("run out of memory", { timeout: 30_000 });

  await page.reload();
  // Discard the errors of the allocation failure. A new failure would be displayed in #failure.
  pageErrors.length = 0;
  await waitUntilIdle(page);
  await expect(page.locator("#status")).toContainText("The search was cancelled");
  await expect(page.locator("#echo")).toHaveText("= {65537, 1000000000007}");
  await expect(page.locator("body")).not.toHaveClass("stale");
  await expect(page.locator("#failure")).toBeHidden();
});
