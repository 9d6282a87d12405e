// Device limits and legibility: canvas size, forced colours, contrast and the width of text boxes.
import { expect, test } from "./fixtures.js";
import { readLegendColours } from "./pixels.js";

test.describe("at 430 px and a pixel ratio of 3.5", () => {
  test.use({ deviceScaleFactor: 3.5, viewport: { width: 430, height: 932 } });

  test("a canvas has at most 2^24 pixels, and regains its resolution when it shrinks", async ({ page, openPage }) => {
    await openPage("#set=4,29,33,40&detail=blocks");
    const measureCanvas = () =>
      page.locator("#folded").evaluate((canvas) => {
        const { width, height } = canvas.getBoundingClientRect();
        return { area: canvas.width * canvas.height, cssArea: width * height, scale: canvas.width / width };
      });
    await expect.poll(async () => 3.5 ** 2 * (await measureCanvas()).cssArea).toBeGreaterThan(2 ** 24);
    await expect.poll(async () => (await measureCanvas()).area).toBeGreaterThan(0.9 * 2 ** 24);
    expect((await measureCanvas()).area).toBeLessThanOrEqual(2 ** 24);
    await page.getByLabel("Take away").fill("2,4,7");
    await expect.poll(async () => (await measureCanvas()).scale).toBeCloseTo(3.5);
  });
});

test("the colour key keeps its colours under forced-colors", async ({ page, openPage }) => {
  await openPage();
  const readSwatches = () =>
    page.locator(".marks-key :is(.swatch, .triangle)").evaluateAll((swatches) => swatches.map((element) => getComputedStyle(element).backgroundColor));
  const expected = [await readLegendColours(page), await readSwatches()];
  expect(expected.map((colours) => colours.length)).toEqual([5, 3]);
  await page.emulateMedia({ forcedColors: "active" });
  expect([await readLegendColours(page), await readSwatches()]).toEqual(expected);
});

/** WCAG's relative luminance of `rgb(r, g, b)`. */
function computeLuminance(colour) {
  const linearize = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/\d+/g).map((channel) => linearize(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

for (const colorScheme of ["light", "dark"]) {
  test(`the border of each text box has a contrast of 3:1, ${colorScheme}`, async ({ page, openPage }) => {
    await page.emulateMedia({ colorScheme });
    await openPage();
    const pairs = await page.locator("input:not([type])").evaluateAll((boxes) =>
      boxes.flatMap((box) =>
        [box, document.documentElement].map((backdrop) => [getComputedStyle(box).borderTopColor, getComputedStyle(backdrop).backgroundColor]),
      ),
    );
    expect(pairs.length).toBeGreaterThan(10);
    for (const pair of pairs) {
      const luminances = pair.map((colour) => computeLuminance(colour) + 0.05);
      expect(Math.max(...luminances) / Math.min(...luminances), String(pair)).toBeGreaterThanOrEqual(3);
    }
  });
}

for (const width of [1400, 390]) {
  test(`Heap and Go to x show all digits of 10^18 at ${width} px`, async ({ page, openPage }) => {
    await page.setViewportSize({ width, height: 844 });
    const expectNoOverflow = async (box) => {
      expect(await box.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await openPage("#view=play&pile=10^18");
    await expectNoOverflow(page.getByLabel("Heap", { exact: true }));
    await openPage();
    await page.getByLabel("Go to x").fill(String(10n ** 18n));
    await expectNoOverflow(page.getByLabel("Go to x"));
  });
}
