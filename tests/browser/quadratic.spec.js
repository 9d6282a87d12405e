// Families whose games come from a proved case, and the work that a slider defers.
import { expandTables, expect, test } from "./fixtures.js";

const FAMILY_LINK = "#set=n,2n+1,3n+1";

test("the inspector, the rows and Play have values at heap 10^17", async ({ page, openPage }) => {
  // Each loop of G(x,0) starts with 0^n 1^n.
  const n = 10n ** 7n;
  const heap = 250n * (4n * n * n + 3n * n) + n;
  await openPage(`${FAMILY_LINK}&n=${n}&pass=none&detail=rows&strip=0&cell=${heap}`);
  await expect(page.locator("#inspector .cell .chip")).toHaveText("1");
  await expect(page.locator("#wrapped")).toHaveAttribute("aria-label", /for x = 100,000,00/);
  await openPage(`${FAMILY_LINK}&n=${n}&pass=none&view=play&hints=on&pile=${heap - 1n}`);
  await expect(page.locator("#hint")).toContainText("No move reaches a 0");
});

test("a resized canvas is completed below the window, in an unchanged box", async ({ page, openPage }) => {
  await openPage(`${FAMILY_LINK}&n=4&detail=blocks`);
  const measureCanvas = (n) =>
    page.evaluate((n) => {
      const [slider, canvas] = [document.getElementById("slider:n"), document.getElementById("folded")];
      if (n) Object.assign(slider, { value: n }).dispatchEvent(new Event("input", { bubbles: true }));
      return { bitmapHeight: canvas.height, boxHeight: canvas.clientHeight };
    }, n);
  const { boxHeight } = await measureCanvas(8);
  await expect.poll(measureCanvas).toEqual({ bitmapHeight: boxHeight, boxHeight });
});

test("the tables follow a slider that moved while they were collapsed", async ({ page, openPage }) => {
  await openPage(`${FAMILY_LINK}&n=1000`);
  await page.getByRole("slider", { name: "n" }).fill("900");
  await expandTables(page);
  await expect(page.locator("#findings tbody tr").first().locator("td")).toHaveText(["0", "3,242,700", "proved"]);
});
