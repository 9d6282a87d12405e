// The page on a phone, under real touch events.
import { expect, test, waitUntilIdle } from "./fixtures.js";
import { readVisibleRange } from "./pixels.js";

test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

const locateCurrentTab = (page) => page.locator("#tabs [aria-current]");

/** Scrolls the point (`x`, `y`) of canvas `id` as close as possible to `viewportY`, and returns its viewport coordinates. */
const scrollPointTo = (page, id, x, y, viewportY) =>
  page.evaluate(
    ([id, x, y, viewportY]) => {
      const getBounds = () => document.getElementById(id).getBoundingClientRect();
      scrollBy(0, getBounds().top + y - viewportY);
      return [getBounds().left + x, getBounds().top + y];
    },
    [id, x, y, viewportY],
  );

/** Starts recording clicks, and returns a function that lists the ids of their targets. */
async function recordClicks(page) {
  await page.evaluate(() => {
    window.clickedIds = [];
    addEventListener("click", (event) => window.clickedIds.push(event.target.id), true);
  });
  return () => page.evaluate(() => window.clickedIds);
}

/** Returns the centre of the map cell for {s1, s2, 40}. */
async function getMapCellCentre(page, s1, s2) {
  const pitch = ((await page.locator("#map").boundingBox()).width - 54) / 38;
  return [36 + (s1 - 0.5) * pitch, 24 + (39.5 - s2) * pitch];
}

test("a tap on the map selects, a second tap opens, and neither clicks another element", async ({ page, openPage }) => {
  // {8, 22, 40} is the initial selection.
  for (const [s1, s2] of [[30, 38], [8, 22]]) {
    await openPage("#view=conjectures&sweep=10");
    const getClickedIds = await recordClicks(page);
    // The Strips view has its Export PNG button at this height, so a stray click would hit it.
    const position = await scrollPointTo(page, "map", ...(await getMapCellCentre(page, s1, s2)), 25);
    await page.touchscreen.tap(...position);
    await expect(page.locator("#one-set")).toContainText(`{${s1}, ${s2}, 40}`);
    await expect.poll(getClickedIds).toEqual(["map"]);
    await expect(locateCurrentTab(page)).toHaveText("Conjectures");
    await page.touchscreen.tap(...position);
    await expect(page.locator("#set")).toHaveValue(`{${s1}, ${s2}, 40}`);
    await expect.poll(getClickedIds).toEqual(["map", "map"]);
  }
});

test("a tap on another set selects it, and the link under the map opens it", async ({ page, openPage }) => {
  await openPage("#view=conjectures&sweep=10");
  for (const s1 of [5, 6]) await page.touchscreen.tap(...(await scrollPointTo(page, "map", ...(await getMapCellCentre(page, s1, 30)), 300)));
  await page.getByRole("link", { name: "Open {6, 30, 40} in Strips" }).tap();
  await expect(page.locator("#set")).toHaveValue("{6, 30, 40}");
});

test("a tap on a grid selects, and a second tap opens", async ({ page, openPage }) => {
  await openPage("#view=conjectures&sweep=10&clause=all");
  await expect(page.locator("#grid-c")).toHaveAttribute("aria-label", /a ≤ 6/);
  const getClickedIds = await recordClicks(page);
  const position = await scrollPointTo(page, "grid-a", 40, 22 + 2.5 * 27, 300);
  await page.touchscreen.tap(...position);
  await expect(page.locator("#case-a")).toContainText("a = 3, n = 1");
  await expect(locateCurrentTab(page)).toHaveText("Conjectures");
  const set = await page.locator("#case-a thead a").textContent();
  await page.touchscreen.tap(...position);
  await expect(page.locator("#set")).toHaveValue(set);
  await expect.poll(getClickedIds).toEqual(["grid-a", "grid-a"]);
});

test("a tap on the family's stack selects a row, and a second tap opens it", async ({ page, openPage }) => {
  await openPage("#view=family");
  const getClickedIds = await recordClicks(page);
  const readImageUrl = () => page.locator("#members").evaluate((canvas) => canvas.toDataURL());
  const position = await scrollPointTo(page, "members", 200, 12 + 8 * 24, 300);
  const before = await readImageUrl();
  await page.touchscreen.tap(...position);
  await expect.poll(async () => (await readImageUrl()) === before).toBe(false);
  await expect(locateCurrentTab(page)).toHaveText("Family");
  await page.touchscreen.tap(...position);
  await expect(locateCurrentTab(page)).toHaveText("Strips");
  await expect(page.getByRole("spinbutton")).not.toHaveValue("6");
  await expect.poll(getClickedIds).toEqual(["members", "members"]);
});

test("the inspector does not cover the tapped cell, and can be closed", async ({ page, openPage }) => {
  await openPage();
  const inspector = page.locator("#inspector");
  for (const height of [30, 120, 500]) {
    const [x, y] = [100, 100];
    await page.touchscreen.tap(...(await scrollPointTo(page, "folded", x, y, height)));
    await expect(inspector).toContainText("mex{");
    const [inspectorBox, canvas] = [await inspector.boundingBox(), await page.locator("#folded").boundingBox()];
    expect(canvas.y + y, `tapped at ${height}`).toBeGreaterThan(inspectorBox.y + inspectorBox.height + 30);
    expect(canvas.y + y).toBeLessThan(844);
    await expect(inspector).toBeInViewport({ ratio: 1 });
    await inspector.getByRole("button", { name: "Close" }).tap();
    await expect(inspector.getByText("tap a cell")).toBeVisible();
  }
});

test("a tap near a narrow move target in Play makes that move", async ({ page, openPage }) => {
  // The moves are 2, 200 and 202, and a cell is under 2 px wide.
  for (const [heap, offsetX, expectedHeap] of [[98, -20, 98], [100, 20, 100], [298, -20, 298]]) {
    await openPage("#view=play&n=50&pile=300&opponent=person");
    const { width } = await page.locator("#trail").boundingBox();
    const x = 43 + ((heap - 97 + 0.5) * (width - 49)) / 204 + offsetX;
    await page.touchscreen.tap(...(await scrollPointTo(page, "trail", x, 124, 500)));
    await expect(page.locator("#turn")).toContainText(`${expectedHeap} stones`);
  }
});

test("a link to a cell zooms in until digits are visible", async ({ page, openPage }) => {
  await openPage("#go=26");
  expect((await readVisibleRange(page)).count).toBeLessThan(20);
});

test("a pinch zooms, and a tap opens the inspector", async ({ page, openPage, context }) => {
  await openPage();
  const [, y] = await scrollPointTo(page, "scale", 0, 70, 400);
  const session = await context.newCDPSession(page);
  for (const [type, radius] of [["touchStart", 20], ["touchMove", 50], ["touchMove", 80]]) {
    const touchPoints = [200 - radius, 200 + radius].map((x, id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await readVisibleRange(page)).count).toBe(44);
  await page.touchscreen.tap(200, y);
  await expect(page.locator("#inspector")).toContainText("mex{");
});

test("the family is dimmed by invalid text, but not by an n without a game", async ({ page, openPage }) => {
  await openPage("#view=family&set={2, n-3}&n=2");
  const parts = page.locator("#theorem, .pictures, #proof");
  const opacities = () => parts.evaluateAll((elements) => elements.map((part) => getComputedStyle(part).opacity));
  await expect(page.locator("#status .error")).toBeVisible();
  await expect.poll(opacities).toEqual(["1", "1", "1"]);
  await page.locator("#set").fill("{3, n, n+");
  await waitUntilIdle(page);
  await expect.poll(opacities).toEqual(["0.35", "0.35", "0.35"]);
});
