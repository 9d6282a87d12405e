import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { pdflatex } from "./browsers.js";
import { downloadExport, expect, test, waitUntilIdle } from "./fixtures.js";
import { createRange, getPixel, readCanvasPixels } from "./pixels.js";
import { computeReferenceStrips, createPaperMoves } from "./plain.js";

const locateTheorem = (page) => page.locator("#theorem");
const enterFamily = async (page, family) => (await page.getByLabel("Take away").fill(family), waitUntilIdle(page));
const isSimilarColour = (a, b) => a.every((channel, i) => Math.abs(channel - b[i]) < 45);

/** Finds the left edge and the top of each strip of a stack, from the cells at x = 0, which have the colour `zero`. */
function findRows(image, zero) {
  const isZero = (x, y) => getPixel(image, x, y).every((channel, i) => channel === zero[i]);
  const findTops = (x) => createRange(image.height - 12).filter((y) => y > 0 && !isZero(x, y - 1) && createRange(12).every((d) => isZero(x, y + d)));
  const left = createRange(image.width).find((x) => findTops(x).length >= 16);
  return { left, tops: findTops(left).slice(0, 16) };
}

/**
 * Returns the positions, in cells, at which the loop-start bar and the five traces cross the third pixel row of the
 * paper's strip for `n`. Strips are 24 px apart, and the traces run from n = 3 downwards.
 */
function listOverlayPositions(n) {
  const loopStart = [7, 37][n - 1] ?? 12 * n + 9;
  if (n <= 3) return [loopStart];
  // A trace passes through slope·n + intercept at `offsetY` px below the top of strip n.
  const interpolate = (slope, intercept, offsetY) => slope * (n - (offsetY - 2.5) / 24) + intercept;
  const mismatchTraces = [[4, 2], [4, 6], [8, 6], [12, 8]].map(([slope, intercept]) => interpolate(slope, intercept + 0.5, 18));
  return [loopStart, interpolate(12, 9, 6.5), ...mismatchTraces];
}

test("the paper's family gives the paper's theorem, with its proof", async ({ page, openPage }) => {
  await openPage("#view=family");
  await expect(locateTheorem(page)).toContainText("Proved for every n ≥ 3");
  await expect(locateTheorem(page)).toContainText("G(x,1) has least pre-period 12n+9 and least period 8n");
  await expect(locateTheorem(page).locator(".equations")).toContainText("the pass is not needed in the mex from x = 12n+9 on");
  await expect(locateTheorem(page).locator("li")).toHaveCount(0);
  await page.getByRole("button", { name: "Show the full theorem" }).click();
  await expect(locateTheorem(page)).toContainText("A Bn−1 C D En−2 F Bn−2 G (Pn−2 Q R Qn−2 P S)∞");
  await expect(locateTheorem(page)).toContainText("exactly at x = 4n+2, 4n+6, 8n+6, 12n+8.");
  await expect(locateTheorem(page)).toContainText("The exceptions are n = 1, 2.");
  await expect(page.locator("#cases tbody tr").last()).toContainText("37, 16");
  await expect(page.locator("#proof li")).toHaveCount(0);
  await page.getByRole("button", { name: "Show the proof" }).click();
  await page.locator("#proof button").nth(1).click();
  await expect(page.locator("#proof")).toContainText("x = 12n+8: mex{0, 1, 3, 2} = 4");
  await page.getByRole("button", { name: "No shorter loop" }).click();
  await expect(page.locator("#proof")).toContainText("G(12n+8,1) = 4 but G(20n+8,1) = 3");
  await page.getByRole("button", { name: "No shorter loop" }).click();
  await expect(page.locator("#proof li")).toHaveCount(0);
  await page.getByLabel("Pass rule").selectOption("movable");
  await expect(locateTheorem(page)).toContainText("least pre-period 12n+10");
});

test("the view opens on its picture and verdict, and a link opens the clauses", async ({ page, openPage }) => {
  await page.setViewportSize({ width: 1400, height: 900 });
  await openPage("#view=family");
  for (const selector of ["#members", ".equations"]) await expect(page.locator(selector)).toBeInViewport({ ratio: 1 });
  await openPage("#view=family&unfold=p0");
  await expect(locateTheorem(page).locator("ol > li")).toHaveCount(7);
  await page.getByRole("button", { name: "Hide the full theorem" }).click();
  await expect(locateTheorem(page).locator("li")).toHaveCount(0);
});

test.describe("on a wide screen", () => {
  test.use({ viewport: { width: 2200, height: 1000 } });

  test("the stack's cells match the reference, and a row opens in Strips", async ({ page, openPage }) => {
    await openPage("#view=family&unfold=clauses");
    const chips = page.locator(".definitions .chip");
    const readChipColour = (value) =>
      chips.getByText(value).first().evaluate((chip) => getComputedStyle(chip).backgroundColor.match(/\d+/g).map(Number));
    const colours = await Promise.all(createRange(5).map((value) => readChipColour(String(value))));
    const image = await readCanvasPixels(page, "members");
    const heapCount = Number((await page.locator("#members").getAttribute("aria-label")).match(/x = 0 to (\d+)/)[1]) + 1;
    const { left, tops } = findRows(image, colours[0]);
    const pitch = (image.width - 2 - left) / heapCount;
    tops.forEach((top, i) => {
      const n = i + 1;
      const { g1 } = computeReferenceStrips(createPaperMoves(n), "nonempty", n === 1 ? 15 : 20 * n + 9);
      const readCell = (x) => getPixel(image, Math.floor(left + (x + 0.5) * pitch), top + 2);
      const differingHeaps = createRange(g1.length).filter((x) => !isSimilarColour(colours[g1[x]], readCell(x)));
      const isUnderOverlay = (x) => listOverlayPositions(n).some((position) => Math.abs(x + 0.5 - position) < 1);
      expect(differingHeaps.filter((x) => !isUnderOverlay(x)), `n = ${n}`).toEqual([]);
      expect(differingHeaps.length, `n = ${n}`).toBeLessThanOrEqual(n < 3 ? 2 : 9);
    });
    await page.locator("#members").click({ position: { x: 300, y: tops[10] + 5 } });
    await expect(page.locator("#summary")).toContainText("12n+9 = 141");
    await page.goBack();
    await page.locator("#members").press("ArrowDown");
    await page.locator("#members").press("Enter");
    await expect(page.locator("#echo")).toHaveText("= {2, 28, 30}");
  });
});

test("each residue class can be selected", async ({ page, openPage }) => {
  await openPage("#view=family&set=5,n,n+2&n=27");
  await expect(locateTheorem(page)).toContainText("Proved for every n ≡ 7 (mod 10), n ≥ 27");
  await page.getByRole("group", { name: "Residue classes" }).getByRole("link", { name: "2", exact: true }).click();
  await expect(locateTheorem(page)).toContainText("Proved for every n ≡ 2 (mod 10)");
});

test("a quadratic theorem expands to its bands, and Rows can use a band's width", async ({ page, openPage }) => {
  await openPage("#view=family&set=n,2n+1,3n+1&n=10");
  await expect(locateTheorem(page)).toContainText("least pre-period 4n2+9n+3 and a period 4n2+3n");
  await page.getByRole("button", { name: "Show the full theorem" }).click();
  await expect(locateTheorem(page)).not.toContainText("least pre-period 4n2+9n+3 and a period 4n2+3n:");
  await page.getByRole("button", { name: "Show the blocks" }).click();
  await expect(locateTheorem(page).locator("li").nth(1).locator(".product")).toHaveCount(2);
  await openPage("#set=n,2n+1,3n+1&n=10&detail=rows&wrap=20");
  await page.getByRole("button", { name: /^band/ }).first().click();
  await expect(page.getByLabel("Heaps in a row")).toHaveValue("41");
});

test("an unproved family shows the reason, and its plot is labelled as computed", async ({ page, openPage }) => {
  await openPage("#view=family");
  for (const [family, reason] of [["2,10-n", "shrinks"], ["1,n^2", "not linear"]]) {
    await enterFamily(page, family);
    await expect(locateTheorem(page)).toContainText(reason);
    await expect(page.locator("#growth")).toHaveAttribute("aria-label", /Computed one by one, with no formula/);
  }
  await enterFamily(page, "1 3 4");
  await expect(page.locator("#single-game")).toContainText("Put a letter in the set");
  await expect(page.locator("#region")).toBeVisible();
  await expect(page.locator("#members")).toBeHidden();
});

test("a plot with no loops claims no formula", async ({ page, openPage }) => {
  await openPage("#view=family&set=n,2n+1,3n+1&n=1000000000");
  await expect(page.locator("#growth")).toHaveAttribute("aria-label", /\d\. None of these loops is within reach\.$/);
});

test("an exceptional n shows its own cycles first, and its class's formulas are muted", async ({ page, openPage }) => {
  await openPage("#view=family&set=3,n,n+3&n=6");
  await expect(locateTheorem(page).getByRole("heading")).toHaveText("The theorem does not cover n = 6");
  await expect(locateTheorem(page)).toContainText("This game. G(x,0) has least pre-period 0 and least period 12.");
  await expect(locateTheorem(page).locator(".stated")).toHaveClass(/muted/);
  await openPage("#view=family&set=3,n,n+3&n=60");
  await expect(locateTheorem(page).getByRole("heading")).toContainText("Proved");
  await expect(locateTheorem(page).locator(".stated")).not.toHaveClass(/muted/);
});

test("the theorem is dimmed while the text does not parse", async ({ page, openPage }) => {
  const readOpacity = () =>
    locateTheorem(page).locator(".stated").evaluate((element) => {
      let product = 1;
      for (let ancestor = element; ancestor; ancestor = ancestor.parentElement) product *= getComputedStyle(ancestor).opacity;
      return product;
    });
  await openPage("#view=family");
  await enterFamily(page, "{3, n, n+3");
  await expect.poll(readOpacity).toBeLessThan(0.5);
  await enterFamily(page, "{3, n, n+3}");
  await expect.poll(readOpacity).toBe(1);
});

test("a theorem too long for the page's LaTeX export names the command", async ({ page, openPage }) => {
  await openPage("#view=family&set=n+5,3n,4n+5&n=105&proof=1");
  await expect(page.getByText("“nimscope derive --proof” writes").first()).toBeVisible();
  await expect(page.getByText("The LaTeX export has")).toHaveCount(0);
  await page.locator("header summary").click();
  await expect(page.getByRole("button", { name: "Export LaTeX" })).toBeDisabled();
  await expect(page.locator("#limits")).toContainText("nimscope derive --latex");
});

test("the varying parameter can be selected, and is stored in the link", async ({ page, openPage }) => {
  await openPage("#view=family&set=a,2an,2an+a&a=2&n=4");
  await expect(locateTheorem(page)).toContainText("with a = 2");
  await page.getByRole("group", { name: "The letter that varies" }).getByRole("button", { name: "a" }).click();
  await page.getByLabel("Strip shown").selectOption("0");
  await expect(page).toHaveURL(/vary=a.*stack=0/);
  await page.reload();
  await expect(locateTheorem(page)).toContainText("with n = 4");
  await expect(locateTheorem(page)).toContainText("G(x,0) has least pre-period 0 and least period 16a");
});

test("Strips labels a derived family with formulas in n and their residue class", async ({ page, openPage }) => {
  await openPage("#set=3,n,n+3&n=40");
  await expect(page.locator("#summary")).toContainText("6n+6 = 246");
  await expect(page.locator("#blocks-note")).toContainText("proved for n ≡ 4 (mod 6)");
  // This is the paper's game, but with a different parameterisation.
  await openPage("#set=2,n,14&n=12");
  await expect(page.locator("#summary")).toContainText("settle at x = 45 into");
});

test("a long derivation does not block the page, and a newer family replaces it", async ({ page, openPage }) => {
  await openPage("#view=family");
  await page.getByLabel("Take away").fill("300,499,n");
  await expect(page.locator("#deriving progress")).toBeAttached();
  await enterFamily(page, "1,2n+1,2n+2");
  await expect(locateTheorem(page)).toContainText("least pre-period 4n+4 and least period 4n+3");
});

test("the family exports as PNG, SVG and CSV", async ({ page, openPage }) => {
  await openPage("#view=family");
  const png = await downloadExport(page, "Export PNG");
  expect(png.name).toBe("nimscope_family_2_4n_4n+2_nonempty.png");
  expect(findRows(PNG.sync.read(png.bytes), [0x1c, 0x35, 0x59]).tops).toHaveLength(16);
  const svg = String((await downloadExport(page, "Export SVG")).bytes);
  expect(svg).toContain("view=family");
  expect(svg).toContain("Proved for");
  const rows = String((await downloadExport(page, "Export CSV")).bytes).split("\n");
  expect(rows.slice(2, 4)).toEqual(['2,0,16,37,16,0,"{2, 8, 10}",nonempty,0,16,27,16', '3,0,24,45,24,1,"{2, 12, 14}",nonempty,0,24,19,24']);
});

test("pdflatex compiles the theorem", async ({ page, openPage }) => {
  test.skip(!pdflatex, "pdflatex is not installed");
  const directory = mkdtempSync(join(tmpdir(), "nimscope-theorem-"));
  for (const family of ["2,4n,4n+2", "6,n,n+4", "1,2^(n+1)", "1..12,x", "4,n,n+7", "n,2n+1,3n+1"]) {
    await openPage(`#view=family&set=${family}`);
    writeFileSync(join(directory, "theorem.tex"), (await downloadExport(page, "Export LaTeX")).bytes);
    const log = String(execFileSync(pdflatex, ["-halt-on-error", "theorem.tex"], { cwd: directory, input: "" }));
    expect(log, family).toContain("Output written");
    expect(log, family).not.toContain("Overfull \\hbox");
  }
  rmSync(directory, { recursive: true });
});
