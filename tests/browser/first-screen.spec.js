// What the Strips view shows without scrolling, and that its text does not move the figures.
import { expect, test } from "./fixtures.js";
import { createRange, readCanvasPixels, readLegendColours } from "./pixels.js";

const readFigureTops = (page) => page.locator("#scale, #folded").evaluateAll((canvases) => canvases.map((canvas) => canvas.getBoundingClientRect().top + scrollY));

/** Returns the window y coordinate of the bottom of each row of cells in Block by block. */
async function findCellRowBottoms(page) {
  const [[, top], colours, image] = [await readFigureTops(page), await readLegendColours(page), await readCanvasPixels(page, "folded")];
  const valueColours = new Set(colours.map((colour) => Buffer.from(colour).readUIntBE(0, 3)));
  const columns = createRange(image.width);
  const isCellRow = createRange(image.height).map((y) => columns.filter((x) => valueColours.has(image.data.readUIntBE(4 * (y * image.width + x), 3))).length > 200);
  return createRange(image.height).filter((y) => isCellRow[y] && !isCellRow[y + 1]).map((y) => top + y + 1);
}

test("at most 24 controls are in the window at 1366×768", async ({ page, openPage }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await openPage();
  const controls = await page.locator("a, button, input, select, summary").evaluateAll((elements) =>
    elements.filter((element) => element.checkVisibility() && element.getBoundingClientRect().top < innerHeight).map((element) => element.name || element.textContent),
  );
  expect(controls).toEqual(expect.arrayContaining(["set", "lock", "How it works", "Export PNG"]));
  expect(controls.length, String(controls)).toBeLessThanOrEqual(24);
});

for (const [width, height, section, lastRowIndex] of [[1366, 768, "pre-period", 1], [1400, 900, "loop", 3]]) {
  test(`both strips of the ${section} are in the window at ${width}×${height}`, async ({ page, openPage }) => {
    await page.setViewportSize({ width, height });
    await openPage();
    // The canvas is completed after a delay.
    await expect.poll(async () => (await findCellRowBottoms(page)).length).toBe(4);
    // The mismatch markers extend 14 px below the cells.
    expect((await findCellRowBottoms(page))[lastRowIndex] + 14).toBeLessThanOrEqual(height);
  });
}

for (const width of [700, 1000, 1400]) {
  test(`hovering over a cell does not move the figures at ${width} px`, async ({ page, openPage }) => {
    await page.setViewportSize({ width, height: 900 });
    await openPage();
    const expected = await readFigureTops(page);
    await expect(page.locator("#inspector .explanation")).toHaveCount(0);
    await page.locator("#scale").hover();
    await expect(page.locator("#inspector .explanation")).toBeInViewport({ ratio: 1 });
    expect(await readFigureTops(page)).toEqual(expected);
  });
}

test("headlines of any length are not clipped and do not move the strips", async ({ page, openPage }) => {
  await page.setViewportSize({ width: 1200, height: 900 });
  const offsets = new Set();
  for (const link of ["n=6", "n=10^15", "set=3,24,91,112,115&limit=100000", "set=200,201,401&limit=70000"]) {
    await openPage(`#${link}`);
    const [slot, text] = [await page.locator("#summary").boundingBox(), await page.locator("#summary p").boundingBox()];
    expect(text.y + text.height, link).toBeLessThanOrEqual(slot.y + slot.height);
    offsets.add((await readFigureTops(page))[0] - slot.y);
  }
  expect([...offsets]).toHaveLength(1);
});
