import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { nimscope, pdflatex } from "./browsers.js";
import { downloadExport, expect, test } from "./fixtures.js";
import { getPixel, readCanvasPixels, readLegendColours, readStrips } from "./pixels.js";
import { computeReferenceStrips, createPaperMoves } from "./plain.js";

test("the PNG has a descriptive name, a white background, 300 dpi and an embedded link", async ({ page, openPage }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await openPage("#n=5");
  const { name, bytes } = await downloadExport(page, "Export PNG");
  expect(name).toBe("nimscope_2-20-22_n5_nonempty.png");
  expect(getPixel(PNG.sync.read(bytes), 0, 0)).toEqual([255, 255, 255]);
  expect(bytes.readUInt32BE(bytes.indexOf("pHYs") + 4) * 0.0254).toBeCloseTo(300, 1);
  expect(bytes.includes("Nimscope\0\0\0\0\0#n=5")).toBe(true);
});

test("export options: panel, range, width and greyscale", async ({ page, openPage }) => {
  await openPage("#range=40-119");
  await page.getByText("More exports").click();
  await page.getByLabel("Panels").selectOption("scale");
  await page.getByLabel("Range", { exact: false }).first().selectOption("visible");
  await page.getByLabel("Width in pixels").fill("3000");
  const png = PNG.sync.read((await downloadExport(page, "Export PNG")).bytes);
  expect([png.width, png.height < 820]).toEqual([3000, true]);
  const { g1 } = readStrips(png, await readLegendColours(page), { first: 40, count: 80 });
  expect(g1).toEqual(computeReferenceStrips(createPaperMoves(6), "nonempty", 120).g1.slice(40));

  await openPage("#grey=on");
  const { data } = PNG.sync.read((await downloadExport(page, "Export PNG")).bytes);
  expect(data.every((byte, i) => i % 4 === 0 || i % 4 === 3 || byte === data[i - 1])).toBe(true);
});

test("the maximum width is exported, and a larger one is rejected", async ({ page, openPage }) => {
  await openPage("#width=12000&panel=scale");
  expect((await downloadExport(page, "Export PNG")).bytes.readUInt32BE(16)).toBe(12_000);
  await openPage("#width=12001");
  await expect(page.locator("#notice")).toContainText("width must be from 900 to 12000");
  await openPage("#set=1,8,31,38,39&width=12000");
  await page.getByRole("button", { name: "Export PNG" }).click();
  await expect(page.locator("#notice")).toContainText("Choose a smaller width");
});

test("a successful export clears the notice of a failed one", async ({ page, openPage }) => {
  await openPage();
  await page.getByText("More exports").click();
  await page.getByLabel("Width in pixels").fill("50");
  await page.getByRole("button", { name: "Export PNG" }).click();
  await expect(page.locator("#notice")).toContainText("Nothing was exported");
  await downloadExport(page, "Export PNG");
  await expect(page.locator("#notice")).toBeEmpty();
});

test("the SVG equals the command line's, and renders like the PNG", async ({ page, openPage }) => {
  await openPage();
  const png = PNG.sync.read((await downloadExport(page, "Export PNG")).bytes);
  const svg = (await downloadExport(page, "Export SVG")).bytes.toString();
  expect(execFileSync(nimscope, ["plot", "{2,4n,4n+2}", "--param", "n=6", "-o", "-"]).toString().trim()).toBe(svg);
  await page.evaluate(async ([svg, width, height]) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { id: "copy", width, height });
    document.body.appendChild(canvas).getContext("2d").drawImage(image, 0, 0, width, height);
  }, [svg, png.width, png.height]);
  const { data } = await readCanvasPixels(page, "copy");
  const differingByteCount = data.filter((byte, i) => Math.abs(byte - png.data[i]) > 128).length;
  expect(differingByteCount / data.length).toBeLessThan(0.004);
});

test("the command line's PNG looks like the page's, without a title and with subpixel cells too", async ({ page, openPage }, testInfo) => {
  for (const [link, args] of [
    ["#n=5", "{2,4n,4n+2} --param n=5"],
    ["#n=5&title=off", "{2,4n,4n+2} --param n=5 --no-title"],
    ["#set=1,8,31,38,39&panel=rows&wrap=1900&width=900", "1,8,31,38,39 --panel rows --wrap 1900 --width 900"],
  ]) {
    await openPage(link);
    const expected = PNG.sync.read((await downloadExport(page, "Export PNG")).bytes);
    const path = testInfo.outputPath("figure.png");
    execFileSync(nimscope, ["plot", ...args.split(" "), "-o", path]);
    const { width, height, data } = PNG.sync.read(readFileSync(path));
    expect([width, height], link).toEqual([expected.width, expected.height]);
    const differingByteCount = data.filter((byte, i) => Math.abs(byte - expected.data[i]) > 32).length;
    // The two renderers antialias the edges of glyphs differently.
    expect(differingByteCount / data.length, link).toBeLessThan(0.02);
  }
});

test("the CSV contains the values of the range", async ({ page, openPage }) => {
  await openPage("#n=4&range=10-59&extent=visible");
  const rows = (await downloadExport(page, "Export CSV")).bytes.toString().trim().split("\n").slice(1);
  const { g0, g1 } = computeReferenceStrips(createPaperMoves(4), "nonempty", 60);
  expect(rows.map((row) => row.split(",", 3).map(Number))).toEqual(g0.map((_, x) => [x, g0[x], g1[x]]).slice(10));

  await openPage("#n=10^9");
  await page.getByText("More exports").click();
  await expect(page.getByRole("button", { name: "Export CSV" })).toBeDisabled();
  await expect(page.locator("#limits")).toContainText("the page saves up to 1,000,000");
});

test("pdflatex compiles the table, and it fits the page", async ({ page, openPage }, testInfo) => {
  test.skip(!pdflatex, "pdflatex is not installed");
  for (const link of ["#n=6", "#n=2", "#n=10^12", "#set=a,2an,2an+a&a=100&n=9", "#set=1..250", "#set=1,8,31,38,39"]) {
    await openPage(link);
    writeFileSync(testInfo.outputPath("table.tex"), (await downloadExport(page, "Export LaTeX")).bytes);
    const log = execFileSync(pdflatex, ["-halt-on-error", "table.tex"], { cwd: testInfo.outputPath() }).toString();
    expect(log, link).toContain("Output written");
    expect(log, link).not.toContain("Overfull");
  }
});

test("Copy link, Copy image and reload keep the state", async ({ page, openPage, serverUrl, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPage("", serverUrl);
  await page.getByLabel("Take away").fill("{3, n, n+3}");
  await page.getByRole("slider").fill("17");
  await page.getByLabel("Pass rule").selectOption("movable");
  await page.getByText("Layers", { exact: true }).click();
  await page.getByLabel("blocks", { exact: true }).uncheck();
  await page.getByLabel("Go to x").fill("40");
  await page.keyboard.press("Enter");
  const expectedPixels = (await readCanvasPixels(page)).data;

  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.locator("#notice")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);
  await page.reload();
  await expect(page.getByLabel("Take away")).toHaveValue("{3, n, n+3}");
  await expect.poll(async () => (await readCanvasPixels(page)).data.equals(expectedPixels)).toBe(true);

  await page.getByText("More exports").click();
  await page.getByRole("button", { name: "Copy image" }).click();
  await expect(page.locator("#notice")).toContainText("Image copied");
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(["image/png"]);
});

test("an edited fragment is applied, and an invalid one leaves the page usable", async ({ page, openPage }) => {
  await openPage("#pass=movable");
  await page.evaluate(() => (location.hash = "n=7"));
  await expect(page.getByRole("slider")).toHaveValue("7");
  await expect(page.getByLabel("Pass rule")).toHaveValue("nonempty");
  await page.evaluate(() => (location.hash = "n=seven&pass=movable&%zz"));
  await expect(page.locator("#notice")).toContainText("Part of the link was left out");
  await expect(page.locator("#summary")).toContainText("82");
});
