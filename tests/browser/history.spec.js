import { expandTables, expect, test, waitUntilIdle } from "./fixtures.js";

const locateEcho = (page) => page.locator("#echo");

test("an immediate reload or Back keeps the typed input, while the pointer moves", async ({ page, openPage }) => {
  await openPage();
  for (const n of ["9", "12", "17"]) await page.getByRole("spinbutton").fill(n);
  await page.locator("#scale").hover();
  await page.reload();
  await expect(locateEcho(page)).toHaveText("= {2, 68, 70}");

  await page.getByRole("button", { name: "Play" }).click();
  for (const n of ["3", "4"]) await page.getByRole("spinbutton").fill(n);
  await page.goBack();
  await expect(locateEcho(page)).toHaveText("= {2, 68, 70}");
  await page.goForward();
  await expect(locateEcho(page)).toHaveText("= {2, 16, 18}");
  await expect(page).toHaveURL(/#n=4&view=play$/);
});

test("a slow reload keeps the typed input, even if the URL is updated during it", async ({ page, openPage, serverUrl }) => {
  await openPage("", serverUrl);
  await page.route(serverUrl, async (route) => {
    // Longer than the delay before the URL is updated.
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await route.continue();
  });
  const reloaded = page.waitForEvent("load");
  await page.getByRole("spinbutton").evaluate((box) => {
    for (box.value of ["9", "12", "17"]) box.dispatchEvent(new Event("input", { bubbles: true }));
    location.reload();
  });
  await reloaded;
  await expect(locateEcho(page)).toHaveText("= {2, 68, 70}");
});

test("the URL tracks the map while a sweep runs", async ({ page, openPage }) => {
  await openPage("#view=conjectures&sweep=500");
  await page.getByLabel("Colour the map by").selectOption("period");
  await expect(page).toHaveURL(/map=period/);
  await expect(page.locator("#sweep-status progress")).toBeVisible();
});

test("Back undoes an example and a mismatch", async ({ page, openPage }) => {
  await openPage("#n=7");
  await page.getByText("Examples", { exact: true }).click();
  await page.locator("#examples button", { hasText: "{2, 4, 7}" }).click();
  await expandTables(page);
  await page.locator("#findings a").first().click();
  await expect(page).toHaveURL(/cell=3/);
  await page.goBack();
  await expect(page).toHaveURL(/7%7D$/);
  await page.goBack();
  await expect(locateEcho(page)).toHaveText("= {2, 28, 30}");
});

test("Back from the map restores the scroll position, the selected set and a cancelled sweep", async ({ page, openPage }) => {
  await openPage("#view=conjectures&sweep=500");
  await expect(page.locator("#on-loop")).toContainText("No counterexample");
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.evaluate(() => scrollTo(0, 200));
  await page.locator("#map").click({ position: { x: 100, y: 100 } });
  const set = await page.getByLabel("Take away").inputValue();
  await page.goBack();
  await expect(page.getByLabel("The set to explain")).toHaveValue(set);
  await expect(page.getByRole("button", { name: "Go on" })).toBeVisible();
  await expect(page.locator("#on-loop")).toContainText("No counterexample");
  expect(await page.evaluate(() => scrollY)).toBe(200);
});

test("a pasted fragment adds one history entry", async ({ page, openPage }) => {
  await openPage();
  const initialLength = await page.evaluate(() => history.length);
  await page.evaluate(() => (location.hash = "view=family"));
  await expect(page).toHaveURL(/#n=6&view=family$/);
  await waitUntilIdle(page);
  expect(await page.evaluate(() => history.length)).toBe(initialLength + 1);
});

test("an emptied Heap box means auto", async ({ page, openPage }) => {
  await openPage("#view=play&pile=50");
  await page.getByLabel("Heap", { exact: true }).fill("");
  await page.keyboard.press("Tab");
  await expect(page.locator("#turn")).toContainText("39 stones");
});

test("an invalid width exports nothing", async ({ page, openPage }) => {
  await openPage();
  await page.getByText("More exports").click();
  await page.getByLabel("Width in pixels").fill("50");
  await page.getByRole("button", { name: "Export SVG" }).click();
  await expect(page.locator("#notice")).toContainText("Nothing was exported: width must be");
  await expect(page.getByLabel("Width in pixels")).toHaveValue("2100");
});
