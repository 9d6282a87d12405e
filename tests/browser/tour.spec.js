// The "How it works" tour: its text against the reference implementation, its keys, and the user's state.
import AxeBuilder from "@axe-core/playwright";
import { expect, test, waitUntilIdle } from "./fixtures.js";
import { computeReferenceStrips, createPaperMoves, mex } from "./plain.js";

const STEP_PICTURES = ["#stones", "#scale", "#scale", "#scale", "#scale", "#members"];
const USER_LINK = "#set=2%2C5%2C7&pass=movable&range=10-80&strip=0&cell=26&pile=30&moves=2";

const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();
const locateStep = (page) => page.locator("#tour [data-link]:not([hidden])");
const readCoreLink = (page) => page.evaluate("modules.core.page.encode_link()");
const findHeaps = (count, predicate) => [...Array(count).keys()].filter(predicate);

/** Returns the pre-period and the least period of `values`, whose second half must be periodic. */
function findCycle(values) {
  const findPreperiod = (period) => values.findLastIndex((value, x) => x + period < values.length && value !== values[x + period]) + 1;
  const period = findHeaps(values.length / 4, (candidate) => candidate > 0 && findPreperiod(candidate) < values.length / 2)[0];
  return [findPreperiod(period), period];
}

test("each step's text matches the reference and its picture", async ({ page, openPage }) => {
  await openPage(USER_LINK);
  await clickButton(page, "How it works");
  await page.getByRole("button", { name: "Take 1" }).click();
  await expect(page.locator("#turn")).toContainText("You took 1");
  await clickButton(page, "Start again");
  await expect(page.locator("#turn")).toContainText("10 stones");

  const { g0 } = computeReferenceStrips([1, 3, 4], "nonempty", 17);
  await clickButton(page, "Next");
  await expect(locateStep(page)).toContainText(`${findHeaps(17, (x) => g0[x] === 0).join(", ")}.`);
  await expect(locateStep(page)).toContainText(`from 10, take ${[1, 3, 4].filter((move) => g0[10 - move] === 0).join(" or ")}.`);

  await clickButton(page, "Next");
  for (const heap of [...findHeaps(17, (x) => x > 4), 0]) {
    await page.locator("#tour-fill").click();
    await expect(page.locator("#inspector .large")).toHaveText(`G(${heap},0) = ${g0[heap]}`);
  }

  const moves = createPaperMoves(3);
  const { g1 } = computeReferenceStrips(moves, "nonempty", 400);
  const findLastMismatch = (sign) => findHeaps(300, (x) => g1[x] !== mex(moves.map((s) => x + sign * s).filter((y) => y >= 0).map((y) => g1[y]))).at(-1);
  const [preperiod, period] = findCycle(g1);
  await clickButton(page, "Next");
  await expect(locateStep(page)).toContainText(`heap ${findLastMismatch(-1)}, and from ${preperiod} on the values repeat every ${period} heaps`);
  await expect(page.locator("#scale")).toHaveAttribute("aria-label", /\{2, 12, 14\}/);

  await clickButton(page, "Next");
  await expect(locateStep(page)).toContainText(`heap 56 has the value ${g1[56]}`);
  await expect(locateStep(page)).toContainText(`last triangle, at ${findLastMismatch(1)}`);
  await expect(page.locator("#inspector")).toContainText("Reverse-mex holds here");
  await clickButton(page, "Turn the arcs");
  expect(await readCoreLink(page)).toContain("arcs=options");

  await clickButton(page, "Next");
  await expect(locateStep(page)).toContainText("heap 12n+9 and has period 8n");
  for (const n of [3, 4, 9]) expect(findCycle(computeReferenceStrips(createPaperMoves(n), "nonempty", 800).g1)).toEqual([12 * n + 9, 8 * n]);
});

test("closing, Back and a reload all restore the user's state", async ({ page, openPage }) => {
  await openPage(USER_LINK);
  const [url, link] = [page.url(), await readCoreLink(page)];
  for (const leaveTour of [() => clickButton(page, "Close the tour"), () => page.goBack(), () => page.reload()]) {
    await expect(page.locator("#tour")).toBeHidden();
    await clickButton(page, "How it works");
    await page.getByRole("button", { name: "Take 3" }).click();
    await clickButton(page, "Next");
    await leaveTour();
    await waitUntilIdle(page);
    await expect(page.locator("#tour")).toBeHidden();
    await expect(page.locator("#set")).toHaveValue(/2, ?5, ?7/);
    expect(await readCoreLink(page)).toBe(link);
    expect(new Set(page.url().split(/[#&]/))).toEqual(new Set(url.split(/[#&]/)));
  }
});

test("the tour works by keys, and adds no step to Back", async ({ page, openPage }) => {
  await openPage("#view=play");
  await clickButton(page, "Strips");
  const entryId = await page.evaluate(() => history.state);
  await page.locator("#start-tour").press("Enter");
  for (const [key, step] of [["ArrowLeft", 1], ["Enter", 2], ["ArrowRight", 3], ["ArrowLeft", 2]]) {
    await page.keyboard.press(key);
    await expect(page.locator("#tour-progress")).toHaveText(`Step ${step} of 6`);
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("#start-tour")).toBeFocused();
  await expect.poll(() => page.evaluate(() => history.state)).toBe(entryId);
  await page.goBack();
  await expect(page.locator("#stones")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("each step's text and picture are in the viewport, and the tour passes axe", async ({ page, openPage }) => {
    await openPage();
    await page.locator("#start-tour").tap();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    for (const picture of STEP_PICTURES) {
      await expect(locateStep(page)).toBeInViewport({ ratio: 1 });
      await expect(page.locator(picture)).toBeInViewport({ ratio: 0.9 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
      await page.locator("#tour-next").tap();
    }
    await expect(page.locator("#tour")).toBeHidden();
  });
});
