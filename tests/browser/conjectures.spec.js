import AxeBuilder from "@axe-core/playwright";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { nimscope } from "./browsers.js";
import { downloadExport, expect, test } from "./fixtures.js";
import { getPixel, readCanvasPixels } from "./pixels.js";
import { mex, computeReferenceStrips } from "./plain.js";

const VIEW = "#view=conjectures";
const FOREGROUND_COLOUR = [0x17, 0x20, 0x2e];
const expectSweepComplete = (page, setCount) => expect(page.locator("#sweep-status")).toHaveText(`${setCount} sets checked`);
const expectDescription = (page, id, text) => expect(page.locator(id)).toHaveAttribute("aria-label", text);

for (const origin of ["a file", "the server"]) {
  test(`workers complete the sweep on a page from ${origin}`, async ({ page, openPage, fileUrl, serverUrl }) => {
    await openPage(VIEW, origin === "a file" ? fileUrl : serverUrl);
    await expectSweepComplete(page, "161,700");
    expect(page.workers()).toHaveLength(await page.evaluate(() => navigator.hardwareConcurrency));
    await expect(page.locator("#counts dd")).toHaveText(["139,986", "86,050", "139,986", "16,614", "0"]);
    await expect(page.locator("#on-loop")).toContainText("No counterexample up to s3 = 100");
    await expect(page.locator("#everywhere")).toContainText("False. Smallest witness: {2, 4, 7} at x = 3");
    await expect(page.locator("#sums")).toContainText("2450 sets checked");
  });
}

test("a cancelled sweep reports only the checked sets", async ({ page, openPage }) => {
  await openPage(`${VIEW}&sweep=500`);
  await expect(page.locator("#on-loop")).toContainText("No counterexample");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Go on" })).toBeVisible();
  const claim = await page.locator("#on-loop").textContent();
  const [, completedS3, setCount] = claim.replaceAll(",", "").match(/s3 = (\d+) (\d+) sets/).map(Number);
  expect([completedS3 < 500, setCount]).toEqual([true, (completedS3 * (completedS3 - 1) * (completedS3 - 2)) / 6]);
  await page.locator("#sweep").fill("20");
  await page.keyboard.press("Enter");
  await expectSweepComplete(page, "1140");
  await expect(page.locator("#counts dd")).toHaveText(["1075", "845", "1075", "69", "0"]);
});

test("the map's colours match the reference, and a click opens the witness", async ({ page, openPage }) => {
  await openPage(`${VIEW}&s3=12&triple=10,11,12`);
  await expectDescription(page, "#map", /55 sets/);
  const image = await readCanvasPixels(page, "map");
  const pitch = (image.width - 54) / 10;
  const getCellPosition = (s1, s2) => ({ x: Math.round(36 + (s1 - 0.75) * pitch), y: Math.round(24 + (11.25 - s2) * pitch) });
  const colours = [new Set(), new Set(), new Set()];
  for (let s2 = 2; s2 < 12; s2++) {
    for (let s1 = 1; s1 < s2; s1++) {
      const moves = [s1, s2, 12];
      const { g0 } = computeReferenceStrips(moves, "nonempty", 1012);
      const lastMismatch = g0.slice(0, 1000).findLastIndex((value, x) => value !== mex(moves.map((s) => g0[x + s])));
      const { x, y } = getCellPosition(s1, s2);
      colours[lastMismatch < 0 ? 0 : lastMismatch < 500 ? 1 : 2].add(String(getPixel(image, x, y)));
    }
  }
  expect(colours.map((classColours) => classColours.size)).toEqual([1, 1, 1]);
  expect(new Set(colours.flatMap((classColours) => [...classColours])).size).toBe(3);

  await page.locator("#map").hover({ position: getCellPosition(5, 6) });
  await expect(page.locator("#one-set")).toContainText("{5, 6, 12}");
  await expect(page).toHaveURL(/s3=12/);
  await page.locator("#map").click({ position: getCellPosition(5, 6) });
  await expect(page.locator("#set")).toHaveValue("{5, 6, 12}");
  await expect(page).toHaveURL(/strip=0&cell=\d+/);
  await expect(page.locator("#inspector")).toContainText("fails");
  await page.goBack();
  await expect(page.locator("#s3")).toHaveValue("12");
});

test("the selected set shows dist(w) and the w that violates (a), with keyboard navigation", async ({ page, openPage }) => {
  await openPage(`${VIEW}&triple=2,4,8`);
  await page.locator("#map").press("ArrowRight");
  await expect(page.locator("#one-set")).toContainText("Reverse-mex fails in the loop, at x = 9");
  // {3, 4, 8} has P-positions 0, 1, 2 and 7 modulo 12.
  await expect(page.locator(".distances li")).toHaveText(["0 4 ✗", "1 2", "2 4 ✗", "7 2"]);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/cell=9/);
});

test("the selected set's swatch has its colour on the map, and the strip has none of the map's colours", async ({ page, openPage }) => {
  const readTileColours = async (id) => {
    const image = await readCanvasPixels(page, id);
    const counts = new Map();
    for (let y = 0; y < image.height; y += 2) {
      for (let x = 0; x < image.width; x += 2) {
        const colour = String(getPixel(image, x, y));
        counts.set(colour, (counts.get(colour) ?? 0) + 1);
      }
    }
    // The background, and the colour of text and rings, are not tiles.
    for (const colour of [getPixel(image, 0, 0), FOREGROUND_COLOUR]) counts.delete(String(colour));
    return [...counts].filter(([, count]) => count > 100).map(([colour]) => colour);
  };
  for (const map of ["reverse-mex", "period-divides"]) {
    await openPage(`${VIEW}&sweep=3&map=${map}&triple=3,4,8`);
    const swatch = page.locator(".explanation .swatch[style]");
    const swatchColour = await swatch.evaluate((element) => String(element.style.backgroundColor.match(/\d+/g)));
    const [mapColours, stripColours] = [await readTileColours("map"), await readTileColours("one-strip")];
    expect(mapColours).toContain(swatchColour);
    expect(stripColours.length).toBeGreaterThan(2);
    expect(stripColours.filter((colour) => mapColours.includes(colour))).toEqual([]);
  }
});

test("Conjecture 3 is false for one n and proved for the rest", async ({ page, openPage }) => {
  await openPage(VIEW);
  await expect(page.locator("#grid-a")).toBeHidden();
  await page.getByRole("button", { name: "Show the grids" }).click();
  for (const [part, witness, n] of [["a", "{1, 4, 5} at x = 18", 2], ["b", "{1, 3, 5} at x = 6", 1], ["c", "{1, 5, 9} at x = 10", 2]]) {
    await expect(page.locator(`#part-${part}`)).toContainText(witness);
    await expect(page.locator(`#part-${part}`)).toContainText(`Proved for every a and every n but n = ${n}`);
    await expectDescription(page, `#grid-${part}`, new RegExp(`Failures: (a = \\d, n = ${n}[;.] ?){6}$`));
  }
  await page.getByLabel("Clause shown").selectOption("37");
  await expectDescription(page, "#grid-b", /Failures: none/);
  await page.locator("#grid-a").press("ArrowDown");
  await expect(page.locator("#case-a")).toContainText("{2, 8, 10}");
  await page.locator("#case-a td a").first().click();
  await expect(page.locator("#set")).toHaveValue("{2, 8, 10}");
  await expect(page).toHaveURL(/cell=36/);
});

test("the exported proofs of Conjectures 2 and 3 equal the command line's output", async ({ page, openPage }) => {
  const expectExportMatchesCommand = async (button, name, command) => {
    const savedFile = await downloadExport(page, button);
    expect([savedFile.name, `${savedFile.bytes}\n`]).toEqual([name, String(execFileSync(nimscope, command))]);
  };
  await openPage(VIEW);
  await expectExportMatchesCommand("Export Lean", "nimscope_conjecture-3.lean", ["conjecture3", "--lean"]);
  await expectExportMatchesCommand("Export LaTeX", "nimscope_conjecture-3.tex", ["conjecture3", "--latex"]);
  await expect(page.locator("#second-argument")).toBeHidden();
  await page.getByRole("button", { name: "Proof", exact: true }).click();
  await expect(page.locator("#second-argument")).toContainText("The rule runs backwards.");
  const [savedFile] = await Promise.all([page.waitForEvent("download"), page.locator("#second-proof [data-proof]").click()]);
  expect(savedFile.suggestedFilename()).toBe("nimscope_conjecture-2.lean");
  await page.keyboard.press("Escape");
  await expect(page.locator("#second-argument")).toBeHidden();
});

test("the proofs for Conjecture 1 open from its card, and export as the command line's output", async ({ page, openPage }) => {
  await openPage(`${VIEW}&sweep=3`);
  await expect(page.locator(".claims")).toContainText(/Open: the converse, for near-additive sets[^]*checked by Lean, not refereed[^]*MathDB/);
  await expect(page.locator("#first-argument")).toBeHidden();
  await page.getByRole("button", { name: "Proof for Conjecture 1" }).click();
  await expect(page.locator("#first-argument")).toContainText("near-additive");
  for (const [format, extension] of [["lean", "lean"], ["latex", "tex"]]) {
    const [savedFile] = await Promise.all([page.waitForEvent("download"), page.locator(`[data-proof=first-${format}]`).click()]);
    expect(savedFile.suggestedFilename()).toBe(`nimscope_conjecture-1.${extension}`);
    expect(`${readFileSync(await savedFile.path())}\n`).toBe(String(execFileSync(nimscope, ["conjecture1", `--${format}`])));
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("#first-argument")).toBeHidden();
});

test("the map outlines the near-additive sets", async ({ page, openPage }) => {
  await openPage(`${VIEW}&sweep=3&s3=10`);
  // The only one is {3, 8, 10}, which has s3 = s1 + s2 − 1.
  await expectDescription(page, "#map", /Outlined: 1 near-additive set\./);
});

test("a map exports as PNG, SVG and CSV, and its link restores it", async ({ page, openPage }) => {
  await openPage(`${VIEW}&map=period&s3=20`);
  await expectDescription(page, "#map", /Period of G\(x,0\) for the 171 sets/);
  const png = await downloadExport(page, "Export PNG");
  expect([png.name, PNG.sync.read(png.bytes).width]).toEqual(["nimscope_map_period_s3-20.png", 2100]);
  const svg = String((await downloadExport(page, "Export SVG")).bytes);
  const csv = String((await downloadExport(page, "Export CSV")).bytes).split("\n");
  const commandRows = String(execFileSync(nimscope, ["sweep", "--max", "20", "--csv"])).split("\n");
  expect(csv).toEqual([commandRows[0], ...commandRows.slice(-172)]);

  await openPage(svg.match(/<metadata><!\[CDATA\[(.*?)]]>/)[1]);
  await expectDescription(page, "#map", /Period of G\(x,0\) for the 171 sets/);
  await openPage(`${VIEW}&chart=grids`);
  await expectDescription(page, "#grid-c", /a ≤ 6 and n ≤ 12/);
  expect(String((await downloadExport(page, "Export CSV")).bytes)).toContain('\nb,1,1,36,6,7,6,"{1, 3, 5}",nonempty\n');
});

test("the map of sums explains a set, and its CSV has a column for each sum", async ({ page, openPage }) => {
  await openPage(`${VIEW}&sweep=3&map=period-divides&triple=1,3,4`);
  await expect(page.locator("#one-set")).toContainText("The period 7 divides s2+s3 = 7, but not s1+s2 = 4 or s1+s3 = 5.");
  await expectDescription(page, "#map", /Which sums of two moves/);
  expect(String((await downloadExport(page, "Export CSV")).bytes)).toMatch(/divides_s2_s3\n[^]*\n1,3,4,0,7,.*,0,0,1\n/);
});

test("Ward's conjecture is checked beside the map of sums only", async ({ page, openPage }) => {
  await openPage(`${VIEW}&sweep=20&map=period-divides`);
  await expect(page.locator("#ward .verdict")).toHaveText("No counterexample up to s3 = 20 1050 sets checked, which is not a proof");
  await page.getByLabel("Colour the map by").selectOption("period");
  await expect(page.locator("#ward")).toBeEmpty();
});

test("the smallest map is drawn, and out-of-range values are rejected", async ({ page, openPage }) => {
  await openPage(`${VIEW}&s3=3&sweep=3&map=pass-movable`);
  await expectDescription(page, "#map", /movable.* 1 set /);
  for (const [key, cause] of [["sweep=501", "from 3 to 500"], ["s3=2", "from 3 to 500"], ["triple=1,2", "three different moves"]]) {
    await openPage(`${VIEW}&${key}`);
    await expect(page.locator("#notice")).toContainText(cause);
  }
});

for (const colorScheme of ["light", "dark"]) {
  test(`the view fits a phone's width and passes axe, ${colorScheme}`, async ({ page, openPage }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.emulateMedia({ colorScheme });
    await openPage(`${VIEW}&sweep=20&clause=all`);
    await expectSweepComplete(page, "1140");
    await expectDescription(page, "#grid-c", /a ≤ 6/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}
