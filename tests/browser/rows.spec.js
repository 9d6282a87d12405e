// The Rows panel: its pixels against the reference implementation, and its controls.
import { expect, test } from "./fixtures.js";
import { getPixel, readCanvasPixels, readLegendColours } from "./pixels.js";
import { computeReferenceStrips } from "./plain.js";

const MOVES = [40, 81, 121];
const LINK = `#set=${MOVES}&preperiod=off&loop=off&mismatches=off&pass-marks=off`;
const locateRows = (page) => page.locator("#wrapped");
const expectDescription = (page, pattern) => expect(locateRows(page)).toHaveAttribute("aria-label", pattern);

/** Locates both grids by the legend's colours. Returns functions for a cell's centre and for a pixel's value. */
async function findGrids(page, columnCount, rowCount) {
  const [image, colours] = [await readCanvasPixels(page, "wrapped"), (await readLegendColours(page)).map(String)];
  const readValue = (x, y) => colours.indexOf(String(getPixel(image, x, y)));
  const xs = [...Array(image.width).keys()].filter((x) => readValue(x, 150) >= 0);
  const ys = [...Array(image.height).keys()].filter((y) => readValue(xs[0], y) >= 0);
  const leftEdges = xs.filter((x, i) => x !== xs[i - 1] + 1);
  const getCellCentre = (strip, x) => [
    Math.floor(leftEdges[strip] + (((x % columnCount) + 0.5) * xs.length) / 2 / columnCount),
    Math.floor(ys[0] + ((Math.floor(x / columnCount) + 0.5) * ys.length) / rowCount),
  ];
  return { getCellCentre, readValue };
}

test("the rows' cells and the inspector match the reference", async ({ page, openPage }) => {
  await openPage(`${LINK}&wrap-rows=0-99`);
  await expect(page.locator("#folded")).toBeHidden();
  const { g0, g1 } = computeReferenceStrips(MOVES, "nonempty", 16_100);
  const { getCellCentre, readValue } = await findGrids(page, 161, 100);
  expect([g0, g1].map((g, strip) => g.map((_, x) => readValue(...getCellCentre(strip, x))))).toEqual([g0, g1]);
  for (const [strip, heap] of [[0, 500], [1, 9999]]) {
    const [x, y] = getCellCentre(strip, heap);
    await locateRows(page).hover({ position: { x, y } });
    await expect(page.locator("#inspector .large")).toHaveText(`G(${heap},${strip}) = ${[g0, g1][strip][heap]}`);
  }
});

test("the rows' markers match the reference mismatches", async ({ page, openPage }) => {
  await openPage(`${LINK}&wrap=80&wrap-rows=0-19`);
  const { getCellCentre } = await findGrids(page, 80, 20);
  await page.getByText("Layers", { exact: true }).click();
  await page.getByLabel("reverse-mex mismatch").check();
  const isRed = ([red, green]) => red > 180 && green < 80;
  const { mismatches } = computeReferenceStrips(MOVES, "nonempty", 1600);
  expect(mismatches.length).toBeGreaterThan(10);
  const findMarkedHeaps = (image) => [...Array(1600).keys()].filter((x) => isRed(getPixel(image, ...getCellCentre(1, x))));
  // Markers outside the viewport are drawn after a delay.
  await expect.poll(async () => findMarkedHeaps(await readCanvasPixels(page, "wrapped"))).toEqual(mismatches);
});

test("the row width follows its box, slider and buttons, and is stored in the link", async ({ page, openPage }) => {
  await openPage(LINK);
  const box = page.getByLabel("Heaps in a row");
  await expect(box).toHaveValue("161");
  await box.fill("80");
  await box.press("ArrowUp");
  await expectDescription(page, /Rows of 81 heaps/);
  await page.locator("#wrap").fill("200");
  await expect(box).toHaveValue("200");
  await page.getByRole("button", { name: "81+121" }).click();
  await expect(page).toHaveURL(/wrap=202/);
  await page.reload();
  await expectDescription(page, /Rows of 202 heaps/);
  await page.getByRole("button", { name: "Block by block" }).click();
  await expect(locateRows(page)).toBeHidden();
  await expect(page.locator("#folded")).toBeVisible();
});

test("dragging and the wheel scroll the rows, and keys zoom", async ({ page, openPage }) => {
  await openPage(`${LINK}&wrap-rows=0-99`);
  await locateRows(page).hover({ position: { x: 300, y: 200 } });
  const { x, y } = await locateRows(page).boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 160);
  await page.mouse.up();
  await expectDescription(page, /x = 1610 to/);
  await page.mouse.wheel(0, 40);
  await expectDescription(page, /x = 3220 to/);
  await page.keyboard.press("+");
  await expectDescription(page, /columns 40 to 120/);
  await page.getByRole("button", { name: "Reset" }).click();
  await expectDescription(page, /x = 0 to [\d,]+\.$/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a touch drag scrolls the rows after a tap", async ({ page, openPage }) => {
    await openPage(LINK);
    await locateRows(page).tap({ position: { x: 200, y: 480 } });
    await expect(page.locator("#inspector .large")).toContainText(",1) =");
    const { x, y } = await locateRows(page).boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x: x + 200, y: y + 480 }]);
    for (const offsetY of [20, 40, 60]) await touch("touchMove", [{ x: x + 200, y: y + 480 - offsetY }]);
    await touch("touchEnd", []);
    await expectDescription(page, /x = [1-9]/);
  });
});
