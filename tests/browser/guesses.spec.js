import { expect, test } from "./fixtures.js";

test("guesses are labelled as unproved, and are hidden when a theorem exists", async ({ page, openPage }) => {
  await openPage("#view=family&set=1..n&n=5");
  const guesses = page.locator("#guesses");
  await expect(guesses).toContainText("Guessed, not proved");
  await expect(guesses).toContainText("The least period of G(x,0) seems to be n+1. This fits n = 1, 2, …, 24");
  await expect(page.locator('[data-view="family"] .good')).toHaveCount(0);

  await page.getByLabel("Take away").fill("3, n/2, n");
  await expect(page.locator("#theorem")).toContainText("The moves are integers for n ≡ 0 (mod 2)");
  await expect(guesses).toBeHidden();
});
