// The region around a game, in the Family view.
import { downloadExport, expect, test } from "./fixtures.js";

test("a click or Enter on the map moves to that set, and Back returns", async ({ page, openPage }) => {
  await openPage("#view=family&set=10,13,17&pass=none");
  const [region, map] = [page.locator("#region"), page.locator("#region-map")];
  await expect(region).toContainText("a period of a+c");
  await expect(map).toHaveAttribute("aria-label", /A dot marks \{10, 13, 17\}\. Its region is outlined/);
  const statement = await region.textContent();

  // The top left cell.
  await map.click({ position: { x: 45, y: 33 } });
  await expect(page.locator("#set")).toHaveValue("{1, 16, 17}");
  await expect(region).not.toHaveText(statement);
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await map.press(key);
  await expect(map).toHaveAttribute("aria-label", /A dot marks \{2, 15, 17\}/);

  await page.goBack();
  await expect(page.locator("#set")).toHaveValue("{1, 16, 17}");
  await page.goBack();
  await expect(region).toHaveText(statement);
});

test("Vary offers the region of a family, and the link restores it", async ({ page, openPage }) => {
  await openPage("#view=family&set=a,2a,c&a=4&c=19&pass=none");
  await expect(page.locator("#region")).toBeHidden();
  await page.getByRole("button", { name: "together" }).click();
  await expect(page).toHaveURL(/vary=all/);
  await page.reload();
  await expect(page.locator("#region")).toContainText("{a, 2a, c}");
  await expect(page.locator("#members")).toBeHidden();
  await page.locator("#varied").getByRole("button", { name: "c" }).click();
  await expect(page.locator("#members")).toBeVisible();
  await expect(page.locator("#region-map")).toBeHidden();
});

test("each export saves the region", async ({ page, openPage }) => {
  await openPage("#view=family&set=10,13,17&pass=none");
  for (const [format, extension, expected] of [
    ["PNG", "png", "view=family"],
    ["SVG", "svg", "Its region is outlined"],
    ["LaTeX", "tex", "\\begin{theorem}"],
    ["Lean", "lean", "theorem"],
  ]) {
    const { name, bytes } = await downloadExport(page, `Export ${format}`);
    expect(name).toBe(`nimscope_region_10-13-17_none.${extension}`);
    expect(bytes.toString("latin1")).toContain(expected);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("one tap on the map moves to that set", async ({ page, openPage }) => {
    await openPage("#view=family&set=10,13,17");
    await expect(page.locator("#region-keys")).toHaveText("Tap a set to move there.", { useInnerText: true });
    await page.locator("#region-map").tap({ position: { x: 45, y: 33 } });
    await expect(page.locator("#set")).toHaveValue("{1, 16, 17}");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
