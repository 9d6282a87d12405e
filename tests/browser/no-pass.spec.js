// A game without a pass has one strip, and the page mentions neither a pass nor G(x,1).
import { downloadExport, expandTables, expect, test, waitUntilIdle } from "./fixtures.js";

const PASS_PATTERN = /pass|\(x,1\)/i;
const removeRuleName = (text) => text.replace(/no pass|pass=none|pass_\w+/gi, "");

for (const [view, keys] of [
  ["strips", "&cell=30"],
  ["strips", "&detail=rows&cell=30"],
  ["family", ""],
  ["play", "&hints=on"],
]) {
  test(`${view}${keys} does not mention a pass`, async ({ page, openPage }) => {
    await openPage(`#view=${view}&pass=none${keys}`);
    await expect(page.locator("#notice")).toBeEmpty();
    if (view === "strips") await expandTables(page);
    const viewLocator = page.locator(`.view[data-view="${view}"]`);
    for (const canvas of await viewLocator.locator("canvas[tabindex]:visible").all()) {
      for (const key of ["ArrowRight", "ArrowDown", "ArrowUp", "End"]) await canvas.press(key);
    }
    const labels = await viewLocator.evaluate((viewElement) =>
      [...viewElement.querySelectorAll("[aria-label], [title]")].filter((element) => element.checkVisibility()).map((element) => element.ariaLabel + element.title),
    );
    const svg = String((await downloadExport(page, "Export SVG")).bytes);
    for (const text of [await viewLocator.innerText(), ...labels, svg]) expect(removeRuleName(text)).not.toMatch(PASS_PATTERN);
    if (view === "play") return;
    expect(removeRuleName(String((await downloadExport(page, "Export LaTeX")).bytes))).not.toMatch(PASS_PATTERN);
  });
}

test("the beginner's example has no pass, and other examples restore it", async ({ page, openPage }) => {
  await openPage("#cell=30");
  for (const [set, rule] of [["{1, 2, 3}", "none"], ["{2, 3, 10, 13}", "nonempty"]]) {
    await page.getByText("Examples", { exact: true }).click();
    await page.locator("#examples button", { hasText: set }).click();
    await waitUntilIdle(page);
    await expect(page.getByLabel("Pass rule")).toHaveValue(rule);
    await page.getByText("Layers", { exact: true }).click();
    await expect(page.getByLabel("the pass is needed in the mex")).toBeVisible({ visible: rule !== "none" });
  }
});
