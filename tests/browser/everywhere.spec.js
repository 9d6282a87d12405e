import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { expect, runInFirefox, test, waitUntilIdle } from "./fixtures.js";
import { readCanvasPixels, readLegendColours, readStrips, readVisibleRange } from "./pixels.js";
import { computeReferenceStrips, createPaperMoves } from "./plain.js";

const listTabs = (page) => page.locator("#tabs button").all();

for (const [colorScheme, width] of [["light", 1366], ["dark", 390]]) {
  test(`${colorScheme}, ${width} px: every view passes axe and fits the width`, async ({ page, openPage }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 768 });
    const expectAccessibleLayout = async (label) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), label).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), label).toBeLessThanOrEqual(width);
    };
    await openPage("#cell=80&range=60-99");
    for (const tab of await listTabs(page)) {
      await tab.click();
      await waitUntilIdle(page);
      await expectAccessibleLayout(await tab.textContent());
    }
    for (const link of ["#set=1..40&cell=90", "#set=3,4,8", "#n=10^12&cell=10^13", "#set={2,&oops"]) {
      await openPage(link);
      await expectAccessibleLayout(link);
    }
    for (const menu of await page.locator(".menu summary:visible").all()) {
      await menu.press("Enter");
      await expectAccessibleLayout(await menu.textContent());
    }
  });
}

test("slider, strips and Export PNG are in view at 1366×768", async ({ page, openPage }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await openPage();
  for (const locator of [page.getByRole("slider"), page.locator("#scale"), page.getByText("Export PNG")]) {
    await expect(locator).toBeInViewport({ ratio: 1 });
  }
});

for (const [deviceScaleFactor, width] of [[1, 3840], [1.5, 1366], [3, 390]]) {
  test.describe(`${width} px at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, viewport: { width, height: 900 } });

    test("the canvas has one pixel per device pixel", async ({ page, openPage }) => {
      await openPage("#n=3&range=0-29");
      const [image, box] = [await readCanvasPixels(page), await page.locator("#scale").boundingBox()];
      expect(image.width).toBeCloseTo(box.width * deviceScaleFactor, 0);
      expect(image.height).toBeCloseTo(box.height * deviceScaleFactor, 0);
      expect(readStrips(image, await readLegendColours(page), await readVisibleRange(page)).g1).toEqual(computeReferenceStrips(createPaperMoves(3), "nonempty", 30).g1);
    });
  });
}

test("the slider, a cell and the export are reachable by keyboard", async ({ page, openPage }) => {
  await openPage();
  const tabTo = async (target, key = "Tab") => {
    for (let i = 0; i < 40 && !(await target.evaluate((element) => element.matches(":focus"))); i++) await page.keyboard.press(key);
    await expect(target).toBeFocused();
  };
  await tabTo(page.getByRole("slider"));
  await page.keyboard.press("ArrowLeft");
  await tabTo(page.locator("#scale"));
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "+"]) await page.keyboard.press(key);
  await expect(page.locator("#inspector")).toContainText("G(2,1) = 2");
  await tabTo(page.getByText("Export PNG"), "Shift+Tab");
  const [savedFile] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  expect(savedFile.suggestedFilename()).toContain("n5");
});

test("the page reports missing WebAssembly and a wasm panic", async ({ page, fileUrl, openPage, pageErrors }) => {
  await openPage();
  // The wasm module panics if a canvas has no 2D context.
  await page.evaluate(() => {
    const getContext = HTMLCanvasElement.prototype.getContext;
    let callCount = 0;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return ++callCount === 2 ? null : getContext.call(this, kind);
    };
  });
  await page.getByRole("slider").press("ArrowRight");
  await expect(page.locator("#failure")).toContainText(/Nimscope has stopped.*panicked/s);
  // The page's timers keep throwing until it is unloaded.
  await page.goto("about:blank");
  pageErrors.length = 0;

  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(fileUrl);
  await expect(page.locator("#failure")).toContainText("needs WebAssembly");
});

test("the file is under 900 KB gzipped", ({ fileUrl }) => {
  expect(gzipSync(readFileSync(fileURLToPath(fileUrl))).length).toBeLessThan(900_000);
});

test("Firefox draws, exports and opens every view", ({ fileUrl }) =>
  runInFirefox({}, async (page) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${fileUrl}#n=4`);
    await (await page.waitForSelector("#parameters [type=range]")).press("ArrowRight");
    const [visibleRange, colours] = [await readVisibleRange(page), await readLegendColours(page)];
    const expected = computeReferenceStrips(createPaperMoves(5), "nonempty", 149);
    expect(readStrips(await readCanvasPixels(page), colours, visibleRange)).toEqual(expected);
    const png = await page.evaluate(`modules.core.page.export_file("png", document.createElement("canvas"))
      .arrayBuffer().then((bytes) => [...new Uint8Array(bytes)])`);
    expect(readStrips(PNG.sync.read(Buffer.from(png)), colours, visibleRange)).toEqual(expected);

    for (const view of await page.$$eval("#tabs button", (tabs) => tabs.map((tab) => tab.value))) {
      await page.click(`#tabs [value=${view}]`);
      await page.waitForSelector(`.view[data-view=${view}] canvas[aria-label]`, { visible: true });
      await page.waitForFunction(() => ![...document.querySelectorAll("progress")].some((bar) => bar.checkVisibility()));
    }
    expect(errors).toEqual([]);
  }));
