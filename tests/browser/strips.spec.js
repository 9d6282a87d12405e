import { PNG } from "pngjs";
import { downloadExport, expandTables, expect, test, waitUntilIdle } from "./fixtures.js";
import { findMismatchMarkers, findStrips, getPixel, readCanvasPixels, readLegendColours, readStrips, readVisibleRange } from "./pixels.js";
import { computeReferenceStrips, createPaperMoves } from "./plain.js";

const locateSlider = (page) => page.getByRole("slider", { name: "n", exact: true });
const readDisplayedStrips = async (page) => readStrips(await readCanvasPixels(page), await readLegendColours(page), await readVisibleRange(page));

/** Returns the viewport coordinates of the cell for heap `x` in `strip`. */
async function getCellCentre(page, strip, x) {
  const { rows, left, right } = findStrips(await readCanvasPixels(page), await readLegendColours(page));
  const [{ first, count }, box] = [await readVisibleRange(page), await page.locator("#scale").boundingBox()];
  return [box.x + left + ((x - first + 0.5) * (right - left)) / count, box.y + rows[strip][0] + 10];
}

for (const origin of ["file", "server"]) {
  test(`${origin}: the canvas and the PNG follow the slider`, async ({ page, openPage, fileUrl, serverUrl }) => {
    await openPage("", origin === "file" ? fileUrl : serverUrl);
    for (const rule of ["nonempty", "movable"]) {
      await page.getByLabel("Pass rule").selectOption(rule);
      await locateSlider(page).press("Home");
      for (let n = 1; n <= 7; n++) {
        await waitUntilIdle(page);
        const visibleRange = await readVisibleRange(page);
        const expected = computeReferenceStrips(createPaperMoves(n), rule, visibleRange.count);
        expect(await readDisplayedStrips(page), `n = ${n}, ${rule}`).toEqual(expected);
        if (n === 1 || n === 7) {
          const png = PNG.sync.read((await downloadExport(page, "Export PNG")).bytes);
          expect(readStrips(png, await readLegendColours(page), visibleRange), `PNG of n = ${n}, ${rule}`).toEqual(expected);
        }
        await locateSlider(page).press("ArrowRight");
      }
    }
  });
}

test("the figure updates while the slider is dragged", async ({ page, openPage }) => {
  await openPage();
  const box = await locateSlider(page).boundingBox();
  await page.mouse.move(box.x + 20, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 5, box.y + box.height / 2, { steps: 8 });
  expect(await readVisibleRange(page)).toEqual({ first: 0, count: 12 * 50 + 9 + 2 * 8 * 50 });
});

test("the headline and the tables have the paper's results", async ({ page, openPage }) => {
  await openPage("#n=7");
  await expect(page.locator("#summary")).toContainText("settle at x = 12n+9 = 93 into a loop of length 8n = 56. From there on, the pass is never needed");
  await expect(page.locator("#summary")).toContainText("holds from there on, after 4 mismatches.");
  await expect(page.locator("#findings")).toBeHidden();
  await expandTables(page);
  await expect(page.locator("#findings .mismatches a")).toHaveText(["30", "34", "62", "92"]);
  await expect(page.getByText("✓ holds", { exact: true })).toHaveCount(6);
});

test("n = 1 and 2 show their own loops, and say why the blocks are absent", async ({ page, openPage }) => {
  for (const [n, preperiod, period] of [[1, 7, 8], [2, 37, 16]]) {
    await openPage(`#n=${n}`);
    await expandTables(page);
    const row = page.getByRole("row").filter({ hasText: /^G\(x,1\)/ });
    await expect(row.getByRole("cell")).toHaveText([`${preperiod}`, `${period}`, "proved"]);
    await expect(page.locator("#blocks-note")).toContainText("The paper’s blocks are absent");
    await expect(page.getByText("✗ fails").first()).toBeVisible();
  }
});

test("the number box extends the slider's range, and every marker is drawn", async ({ page, openPage }) => {
  await openPage();
  for (const [typed, n] of [["1000", 1000], ["10^12", 1e12]]) {
    await page.getByRole("spinbutton").fill(typed);
    await expect(locateSlider(page)).toHaveAttribute("max", `${n}`);
    await expect(page.locator("#findings .mismatches a").last()).toHaveText(`${12 * n + 8}`);
    expect(findMismatchMarkers(await readCanvasPixels(page))).toHaveLength(4);
  }
  await locateSlider(page).press("ArrowLeft");
  await expect(page.getByRole("spinbutton")).toHaveValue("999999999999");
});

test("a periodic range has a uniform colour at any size, without aliasing", async ({ page, openPage }) => {
  for (const n of [61, 97, 180, 660, 700, 1000, 2000, 2700, 123_457]) {
    await openPage(`#n=${n}&preperiod=off&loop=off&blocks=off`);
    const image = await readCanvasPixels(page);
    const reds = Array.from({ length: 120 }, (_, i) => getPixel(image, 80 + i, 45)[0]);
    expect(Math.max(...reds) - Math.min(...reds), `n = ${n}`).toBeLessThan(n < 90 ? 50 : 7);
    expect(reds.reduce((a, b) => a + b) / reds.length).toBeCloseTo((0x1c + 0x86) / 2, -0.5);
  }
});

test("a figure below the viewport is completed after a delay", async ({ page, openPage }) => {
  await page.setViewportSize({ width: 1400, height: 3000 });
  await openPage("#n=7");
  const expectedPixels = (await readCanvasPixels(page, "folded")).data;
  await page.setViewportSize({ width: 1400, height: 500 });
  await openPage("#n=6");
  await locateSlider(page).press("ArrowRight");
  await expect.poll(async () => (await readCanvasPixels(page, "folded")).data.equals(expectedPixels)).toBe(true);
});

test("each layer can be switched off", async ({ page, openPage }) => {
  await openPage();
  const distinctImages = new Set([(await readCanvasPixels(page)).data.toString("base64")]);
  await page.getByText("Layers", { exact: true }).click();
  for (const box of await page.getByRole("group", { name: "Layers" }).getByRole("checkbox").all()) {
    await box.uncheck();
    distinctImages.add((await readCanvasPixels(page)).data.toString("base64"));
  }
  expect(distinctImages.size).toBe(6);
  expect(await readDisplayedStrips(page)).toMatchObject({ mismatches: [], passMatters: [] });
});

test("hovering, arrow keys and the tables' links show a cell in the inspector", async ({ page, openPage }) => {
  await openPage();
  const inspector = page.locator("#inspector");
  await page.mouse.move(...(await getCellCentre(page, 1, 80)));
  await expect(inspector).toContainText("mex{013 pass 2} = 4 from x = 78, 56, 54");
  await expect(inspector).toContainText("mex{210} = 3 from x = 82, 104, 106");
  await expect(inspector).toContainText("Reverse-mex fails here");
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowUp");
  await expect(inspector).toContainText("G(81,0) = 2");
  await expandTables(page);
  await page.getByRole("link", { name: "54", exact: true }).click();
  await expect(inspector).toContainText("G(54,1) = 3");
  expect((await readVisibleRange(page)).count).toBeLessThan(80);
  await page.setViewportSize({ width: 1400, height: 500 });
  await page.locator("#findings").getByRole("link", { name: "56" }).click();
  await expect(page.locator("#scale")).toBeInViewport({ ratio: 0.9 });
});

test("zoom, drag, overview, Go to x and Fit", async ({ page, openPage }) => {
  await openPage();
  await page.getByRole("button", { name: "Zoom in" }).click();
  expect(await readVisibleRange(page)).toEqual({ first: 44, count: 89 });
  await expect(page.locator("#overview")).toBeVisible();

  const [from, to] = [await getCellCentre(page, 0, 100), await getCellCentre(page, 0, 70)];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 10 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  expect(await readVisibleRange(page)).toEqual({ first: 74, count: 89 });
  expect((await readDisplayedStrips(page)).g1).toEqual(computeReferenceStrips(createPaperMoves(6), "nonempty", 163).g1.slice(74));

  await page.locator("#overview").click({ position: { x: 75, y: 10 } });
  expect((await readVisibleRange(page)).first).toBe(0);

  await page.getByLabel("Go to x").fill("10^18");
  await page.keyboard.press("Enter");
  const equivalentHeap = 81 + Number((10n ** 18n - 81n) % 48n);
  const value = computeReferenceStrips(createPaperMoves(6), "nonempty", 200).g1[equivalentHeap];
  await expect(page.locator("#inspector")).toContainText(`G(${10n ** 18n},1) = ${value}`);

  await page.getByRole("button", { name: "Fit" }).click();
  expect(await readVisibleRange(page)).toEqual({ first: 0, count: 177 });
  await expect(page.locator("#overview")).toBeHidden();
});

test("the wheel scrolls the page, and zooms with Control", async ({ page, openPage }) => {
  await openPage();
  await page.mouse.move(...(await getCellCentre(page, 1, 80)));
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(async () => (await readVisibleRange(page)).count).toBeLessThan(177);
  const zoomed = await readVisibleRange(page);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await readVisibleRange(page)).toEqual(zoomed);
});

test("zooming out keeps a distant cell centred", async ({ page, openPage }) => {
  await openPage("#go=1000");
  const start = await readVisibleRange(page);
  for (const factor of [2, 4, 8]) {
    await page.getByRole("button", { name: "Zoom out" }).click();
    const { first, count } = await readVisibleRange(page);
    expect(count).toBe(factor * start.count);
    expect(Math.abs(first + count / 2 - 1000)).toBeLessThan(3);
  }
});

// These cover long echoes, long legends, values of n without a game, and cycles that are not found.
const FAMILIES = ["{2, 4n, 4n+2}", "{1, 2, ..., n}", "{2, 7, n-4}", "{1, n^2, n^3, 1000n}&limit=2000"];

for (const width of [390, 1000, 1200, 1280, 1400]) {
  test(`the layout does not shift while the slider moves, at ${width} px`, async ({ page, openPage }) => {
    await page.setViewportSize({ width, height: 900 });
    let statusLineCount = 0;
    for (const family of FAMILIES) {
      await openPage(`#set=${family.replaceAll("+", "%2B")}`);
      const layouts = new Map();
      for (const n of [1, 2, 4, 5, 9, 17, 37, 50]) {
        await locateSlider(page).fill(`${n}`);
        const { status, ...layout } = await page.evaluate(() => ({
          strips: document.getElementById("scale").getBoundingClientRect().top,
          slider: document.getElementById("slider:n").getBoundingClientRect().toJSON(),
          status: document.getElementById("status").childElementCount,
        }));
        statusLineCount += status;
        layouts.set(JSON.stringify(layout), n);
      }
      expect.soft([...layouts], family).toHaveLength(1);
    }
    expect(statusLineCount).toBeGreaterThan(0);
  });
}

test("the strips do not shift within their canvas", async ({ page, openPage }) => {
  for (const family of ["{2, 4n, 4n%2B2}", "{2, 7, n}"]) {
    await openPage(`#set=${family}`);
    const layouts = new Map();
    for (const n of [1, 3, 4, 9, 13]) {
      await locateSlider(page).fill(`${n}`);
      await waitUntilIdle(page);
      const { rows } = findStrips(await readCanvasPixels(page), await readLegendColours(page));
      layouts.set(String(rows.map(([top]) => top)), n);
    }
    expect.soft([...layouts], family).toHaveLength(1);
  }
});

test("one checkbox switches every view to outcome colouring", async ({ page, openPage }) => {
  await openPage();
  const outcomeCheckbox = page.getByRole("checkbox", { name: "who wins" });
  await outcomeCheckbox.check();
  await expect(page).toHaveURL(/colour=outcome/);
  await expect(page.locator("#summary")).toContainText("the outcomes settle at x = 4n+7 = 31");
  await expect(page.locator("#values")).toContainText("N the player to move wins");
  await page.getByRole("button", { name: "Family" }).click();
  await expect(page.locator("#members")).toHaveAttribute("aria-label", /The outcomes of/);
  await outcomeCheckbox.uncheck();
  await expect(page.locator("#members")).toHaveAttribute("aria-label", /The values of/);
  await expect(page).not.toHaveURL(/colour/);
});
