import { expandTables, expect, test } from "./fixtures.js";
import { readCanvasPixels, readLegendColours, readStrips, readVisibleRange } from "./pixels.js";
import { computeReferenceStrips } from "./plain.js";

const locateSetInput = (page) => page.getByLabel("Take away");

test("a typed set is echoed and drawn, with a slider for each parameter", async ({ page, openPage }) => {
  await openPage();
  await locateSetInput(page).fill("S = (5,1,4)");
  await expect(page.locator("#echo")).toHaveText("= {1, 4, 5}");
  await expect(page.getByRole("slider")).toHaveCount(0);
  const visibleRange = await readVisibleRange(page);
  expect(readStrips(await readCanvasPixels(page), await readLegendColours(page), visibleRange)).toEqual(computeReferenceStrips([1, 4, 5], "nonempty", visibleRange.count));
  await locateSetInput(page).fill("{a, 2an, 2an+a}");
  await page.getByRole("slider", { name: "a" }).fill("3");
  await expect(page.locator("#echo")).toHaveText("= {3, 36, 39}");
});

test("the echo of a long set is fully visible", async ({ page, openPage }) => {
  await openPage(`#set=${encodeURIComponent("{1^2, 2^2, ..., k^2}")}&k=30`);
  const echo = page.locator("#echo");
  await expect(echo).toHaveText(`= {${Array.from({ length: 30 }, (_, i) => (i + 1) ** 2).join(", ")}}`);
  expect(await echo.evaluate((element) => element.scrollHeight - element.clientHeight)).toBe(0);
});

test("invalid input reports its cause and keeps the last valid figure", async ({ page, openPage }) => {
  await openPage();
  for (const [text, cause] of [["{}", /empty/], ["{1,4,9,...}", /infinite/], ["{2, 6-n}", /n = 6/]]) {
    await locateSetInput(page).fill(text);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByRole("alert")).toContainText("last good picture, {2, 4n, 4n+2}");
    expect((await readVisibleRange(page)).count).toBe(177);
  }
  await page.getByRole("slider").fill("1");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.locator("#echo")).toHaveText("= {2, 5}");
});

test("markup in the input or a link is escaped", async ({ page, openPage }) => {
  const markup = `<img src=x onerror="document.title='hit'">\\input{x}`;
  await openPage(`#set=${encodeURIComponent(markup)}&${encodeURIComponent(markup)}=1`);
  await expect(locateSetInput(page)).toHaveValue(markup);
  await expect(page.locator("#notice")).toContainText("<img src=x");
  await expect(page.locator("img")).toHaveCount(0);
  await page.getByRole("button", { name: "Export PNG" }).click();
  await expect(page.locator("#notice")).toContainText("Nothing was exported");
  await expect(page.locator("img")).toHaveCount(0);
});

test("every example opens", async ({ page, openPage }) => {
  await openPage();
  for (const example of await page.locator("#examples button").all()) {
    await page.getByText("Examples", { exact: true }).click();
    await example.click();
    await expect(locateSetInput(page)).toHaveValue(await example.locator(".set").textContent());
    await expect(page.locator("body")).not.toHaveClass("stale");
  }
});

test("a long search can be cancelled, extended and superseded", async ({ page, openPage }) => {
  await openPage("#set=3,24,91,112,115&limit=100000");
  await expect(page.locator("#status")).toContainText("No loop found in G(x,1) within");
  await expect(page.locator("#findings")).not.toContainText("proved");
  await page.getByLabel("Go to x").fill("5000");
  await page.keyboard.press("Enter");
  const value = computeReferenceStrips([3, 24, 91, 112, 115], "nonempty", 5001).g1[5000];
  await expect(page.locator("#inspector")).toContainText(`G(5000,1) = ${value}`);

  // Click within one event loop task, so that the search cannot finish between the clicks.
  const clickStatusButtons = (names) => page.evaluate((names) => names.forEach((name) => document.querySelector(`#status [name=${name}]`).click()), names);
  await clickStatusButtons(["limit", "search"]);
  await expect(page.locator("#status")).toContainText("cancelled");
  await clickStatusButtons(["search"]);
  await locateSetInput(page).fill("2 5 7");
  await page.waitForTimeout(1000);
  await expect(page.locator("#findings tbody tr").first().locator("td")).toHaveText(["0", "22", "proved"]);
});

test("a long search does not delay the figure", async ({ page, fileUrl }) => {
  await page.goto(`${fileUrl}#set=3,24,91,112,115&limit=10^12&cell=5000`);
  const value = computeReferenceStrips([3, 24, 91, 112, 115], "nonempty", 5001).g1[5000];
  await expect(page.locator("#status")).toContainText("heaps so far");
  await expect(page.locator("#inspector")).toContainText(`G(5000,1) = ${value}`);
  await expect(page.locator("body")).not.toHaveClass("stale");
  await expect(page.locator("main")).not.toContainText(/not found|no loop/i, { useInnerText: true });
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("#status")).toContainText("cancelled");
});

test("periodic marks have next and previous buttons", async ({ page, openPage }) => {
  await openPage("#set=3,4,8");
  await expandTables(page);
  await expect(page.locator("#findings")).toContainText("for ever, 2 in every 12");
  for (const [direction, x] of [["next", 9], ["next", 11], ["next", 21], ["previous", 11]]) {
    await page.getByRole("button", { name: `${direction} mismatch of G(x,0)` }).click();
    await expect(page.locator("#inspector")).toContainText(`G(${x},0)`);
  }
});
