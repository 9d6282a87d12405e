import AxeBuilder from "@axe-core/playwright";
import { downloadExport, expect, test } from "./fixtures.js";
import { computeReferenceStrips } from "./plain.js";

const VIEW = "#view=play";
const locateMove = (page, value) => page.locator(`#moves [value="${value}"]`);
const locateTurn = (page) => page.locator("#turn");

/** Returns the heap size, and whether the pass is still available. */
async function readPosition(page) {
  const [, x, strip] = (await page.locator("#trail").getAttribute("aria-label")).match(/x = (\d+) in G\(x,(\d)\)/);
  return [Number(x), strip === "1"];
}

for (const rule of ["nonempty", "movable"]) {
  test(`perfect play wins from the default heap, and loses when the computer starts, ${rule}`, async ({ page, openPage }) => {
    const moves = [2, 7, 9];
    const { g0, g1 } = computeReferenceStrips(moves, rule, 200);
    for (const [first, result] of [["you", "You win"], ["opponent", "The computer wins"]]) {
      await openPage(`${VIEW}&set=${moves}&pass=${rule}&first=${first}`);
      for (;;) {
        const [x, hasPass] = await readPosition(page);
        const options = moves.filter((s) => s <= x).map((s) => [s, (hasPass ? g1 : g0)[x - s]]);
        if (hasPass && x >= (rule === "movable" ? 2 : 1)) options.push(["pass", g0[x]]);
        await expect(page.locator("#moves button:not([aria-disabled])")).toHaveCount(options.length);
        if (options.length === 0) break;
        await locateMove(page, (options.find(([, value]) => value === 0) ?? options[0])[0]).click();
      }
      await expect(locateTurn(page)).toContainText(result);
    }
  });
}

test("two players share one pass by keyboard, and Undo and links restore the game", async ({ page, openPage }) => {
  await openPage(`${VIEW}&opponent=person&pile=30&hints=on`);
  await locateMove(page, 2).press("Enter");
  await page.keyboard.press("Enter");
  await locateMove(page, "pass").press("Space");
  await expect(locateTurn(page)).toContainText("Player 2 to move");
  expect(await readPosition(page)).toEqual([26, false]);
  await expect(locateMove(page, "pass")).toBeDisabled();
  await expect(locateMove(page, "pass")).toBeFocused();
  expect(String((await downloadExport(page, "Export CSV")).bytes)).toContain('\n1,0,26,0,3,"{2, 24, 26}",nonempty\n');

  await expect(page).toHaveURL(/moves=2-2-pass/);
  await openPage(new URL(page.url()).hash);
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await readPosition(page)).toEqual([26, true]);
  await page.getByLabel("Value of n").fill("5");
  await expect(locateTurn(page)).toContainText("30 stones");
});

test("hints are off by default, and show Grundy values when enabled", async ({ page, openPage }) => {
  await openPage(`${VIEW}&pile=4`);
  await expect(page.locator("#hint")).toBeEmpty();
  await expect(page.locator("#trail")).toHaveAttribute("aria-label", /values are hidden/);
  await page.getByLabel("Hints").check();
  await expect(page.locator("#trail")).toHaveAttribute("aria-label", /show their values/);
  await expect(page.locator("#hint")).toContainText("G(4,1) = mex{02} = 1");
  await expect(page.locator("#hint")).toContainText("Passing wins");
  await expect(page.locator("#moves .wins")).toHaveText(/Pass/);
});

test("any heap size is playable, but the computer does not move beyond the computed values", async ({ page, openPage }) => {
  await openPage(`${VIEW}&set=1000&hints=on`);
  await expect(page.locator("#hint")).toContainText(" wins: ");
  await openPage(`${VIEW}&pile=0`);
  await expect(locateTurn(page)).toContainText("The computer wins");
  await openPage(`${VIEW}&set=2,4n,4n+2&n=10^12&pile=10^18&opponent=person&moves=4e12-5-2`);
  await expect(locateTurn(page)).toContainText("999,996,000,000,000,000 stones");
  await openPage(`${VIEW}&set=3,24,91,112,115&limit=1000&pile=10^9&first=opponent&hints=on`);
  await expect(locateTurn(page)).toContainText("past the values that are known");
});

test("the first click after typing a heap size makes its move", async ({ page, openPage }) => {
  await openPage(`${VIEW}&opponent=person`);
  // These heap sizes are drawn with different row counts, which shifts the buttons.
  for (const heap of [100, 7, 1000]) {
    await page.getByLabel("Heap", { exact: true }).fill(String(heap));
    await locateMove(page, 2).click({ delay: 100 });
    await expect(locateTurn(page).locator("strong")).toHaveText(`${heap - 2} stones`);
  }
});

test("a typed heap size is applied after a press that ends outside its button", async ({ page, openPage }) => {
  await openPage(VIEW);
  await page.getByLabel("Heap", { exact: true }).fill("100");
  await locateMove(page, 2).dragTo(page.locator("h1"));
  await expect(locateTurn(page)).toContainText("100 stones");
});

test("Undo restores the moves that New game removed", async ({ page, openPage }) => {
  await openPage(`${VIEW}&opponent=person&pile=30&moves=2-pass`);
  await page.getByRole("button", { name: "New game" }).dblclick();
  await expect(locateTurn(page)).toContainText("Undo restores the previous game");
  expect(await readPosition(page)).toEqual([30, true]);
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await readPosition(page)).toEqual([28, false]);
});

test("moves are restored with their set after a reload", async ({ page, openPage }) => {
  await openPage(`${VIEW}&opponent=person`);
  await locateMove(page, 2).click();
  await page.getByLabel("Value of n").fill("7");
  await page.reload();
  await expect(locateTurn(page)).toContainText("No one has moved yet");
  await page.getByLabel("Value of n").fill("6");
  await expect(locateTurn(page)).toContainText("37 stones");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap on a button or on the strips makes a move", async ({ page, openPage }) => {
    await openPage(`${VIEW}&set=1,3&opponent=person&pile=8`);
    await locateMove(page, 1).tap();
    const { width } = await page.locator("#trail").boundingBox();
    // Heap 7 of the 9 in the upper strip.
    await page.locator("#trail").tap({ position: { x: 43 + ((width - 49) * 7.5) / 9, y: 54 } });
    expect(await readPosition(page)).toEqual([7, false]);
  });

  test("the first tap after typing a heap size makes its move", async ({ page, openPage }) => {
    await openPage(`${VIEW}&opponent=person`);
    await page.getByLabel("Heap", { exact: true }).fill("100");
    await locateMove(page, 2).tap();
    await expect(locateTurn(page)).toContainText("98 stones");
  });

  for (const colorScheme of ["light", "dark"]) {
    test(`the view fits the width and passes axe, ${colorScheme}`, async ({ page, openPage }) => {
      await page.emulateMedia({ colorScheme });
      await openPage(`${VIEW}&hints=on&moves=2`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    });
  }
});

test("a link stores suspended moves with their setup, and an invalid value is reported", async ({ page, openPage }) => {
  const setup = "pass=movable&view=play&pile=90&opponent=person&first=opponent";
  await openPage(`#set=2,5&${setup}&moves=5-pass`);
  await page.getByLabel("Take away").fill("3");
  await expect(page).toHaveURL(/suspended=2-5_movable_90_person_opponent_5-pass$/);
  await openPage(new URL(page.url()).hash);
  await page.getByLabel("Take away").fill("2,5");
  await expect(locateTurn(page)).toContainText("85 stones, and the pass is gone");
  await openPage(`${VIEW}&suspended=2-5_movable`);
  await expect(page.locator("#notice")).toContainText("suspended must be");
});

test("the Heap box accepts auto", async ({ page, openPage }) => {
  await openPage(`${VIEW}&pile=50`);
  await page.getByLabel("Heap", { exact: true }).fill("Auto");
  await page.keyboard.press("Enter");
  await expect(locateTurn(page)).toContainText("39 stones");
});
