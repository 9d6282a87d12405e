// The Two heaps view: its pixels against the reference implementation, and its controls.
import { downloadExport, expect, test, waitUntilIdle } from "./fixtures.js";
import { getPixel, readCanvasPixels } from "./pixels.js";
import { computeReferenceGrids, createPaperMoves } from "./plain.js";

const locateGrid = (page) => page.locator("#heaps");
const expectDescription = (page, pattern) => expect(locateGrid(page)).toHaveAttribute("aria-label", pattern);
const ZERO_COLOUR = String([0x1c, 0x35, 0x59]);

/** Locates the grid by its top left cell, whose value is 0. Returns functions for a cell's centre and for the zero cells. */
async function readGrid(page, size) {
  const image = await readCanvasPixels(page, "heaps");
  const isZero = (x, y) => String(getPixel(image, x, y)) === ZERO_COLOUR;
  const [xs, ys] = [image.width, image.height].map((count) => [...Array(count).keys()]);
  const top = ys.find((y) => xs.some((x) => isZero(x, y)));
  const left = xs.find((x) => isZero(x, top));
  const sideLength = xs.findLast((x) => String(getPixel(image, x, top + 40)) !== String(getPixel(image, 0, 0))) + 1 - left;
  const getCellCentre = (x, y) => ({ x: Math.floor(left + ((x + 0.5) * sideLength) / size), y: Math.floor(top + ((y + 0.5) * sideLength) / size) });
  const cells = [...Array(size).keys()];
  const findZeros = (pixels) => cells.map((y) => cells.map((x) => String(getPixel(pixels, getCellCentre(x, y).x, getCellCentre(x, y).y)) === ZERO_COLOUR));
  return { getCellCentre, readZeros: async () => findZeros(await readCanvasPixels(page, "heaps")) };
}

test("the grid and the inspector match the reference after the slider moves", async ({ page, openPage }) => {
  // The selected cell is outside the grid, so that no ring covers a pixel.
  await openPage("#view=two-heaps&heaps=100-0");
  await page.locator("[name='slider:n']").fill("3");
  await expectDescription(page, /\{2, 12, 14\}/);
  const { g0, g1 } = computeReferenceGrids(createPaperMoves(3), 100);
  const { getCellCentre, readZeros } = await readGrid(page, 100);
  const pPositions = g1.map((row) => row.map((value) => value === 0));
  expect(await readZeros()).toEqual(pPositions);
  await page.getByRole("checkbox", { name: "who wins" }).check();
  await expectDescription(page, /outcomes/);
  expect(await readZeros()).toEqual(pPositions);
  await page.getByLabel("only where the pass changes the winner").check();
  expect(await readZeros()).toEqual(pPositions.map((row, y) => row.map((isPPosition, x) => isPPosition && g0[y][x] !== 0)));
  await locateGrid(page).hover({ position: getCellCentre(14, 3) });
  await expect(page.locator("#heaps-inspector .large")).toHaveText(`G(14,3,1) = ${g1[3][14]}`);
});

test("keys select and zoom, the link stores both, and PNG, SVG and CSV are exported", async ({ page, openPage }) => {
  await openPage("#view=two-heaps&size=40");
  for (const key of ["Home", "ArrowDown", "+"]) await locateGrid(page).press(key);
  await expect(page).toHaveURL(/x-range=0-19&y-range=1-20&heaps=0-1/);
  await page.reload();
  await expectDescription(page, /x = 0 to 19/);
  expect((await downloadExport(page, "Export PNG")).name).toBe("nimscope_two-heaps_2-24-26_n6_nonempty_size40_x0-19_y1-20.png");
  expect(String((await downloadExport(page, "Export SVG")).bytes)).toContain("on two heaps");
  expect(String((await downloadExport(page, "Export CSV")).bytes).trim().split("\n")).toHaveLength(1601);
});

test("the largest grid is computed, and a larger one is rejected", async ({ page, openPage }) => {
  await openPage("#view=two-heaps");
  const enterSize = async (size) => (await page.locator("#size").fill(size), page.keyboard.press("Enter"));
  await enterSize("4001");
  await expect(page.locator("#notice")).toContainText("from 1 to 4000");
  await enterSize("4000");
  await waitUntilIdle(page);
  await locateGrid(page).press("End");
  await expectDescription(page, /x = 3000 to 3999/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true });

  test("the view opens with a winning move in the viewport", async ({ page, openPage }) => {
    await openPage("#view=two-heaps");
    await expect(page.getByText("A winning move: take")).toBeInViewport({ ratio: 1 });
  });

  test("every tab is visible, and a tap shows a cell in the inspector", async ({ page, openPage }) => {
    await openPage("#view=two-heaps");
    for (const tab of await page.locator("#tabs button").all()) await expect(tab).toBeInViewport({ ratio: 1 });
    await locateGrid(page).tap({ position: { x: 150, y: 100 } });
    await expect(page.locator("#heaps-inspector .large")).toContainText(",1) =");
  });
});
