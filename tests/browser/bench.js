// Times the page's interactions in Chromium, on the release build: node tests/browser/bench.js
import { chromium } from "@playwright/test";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chrome, writePage } from "./browsers.js";

/** Runs in the page: milliseconds from each input until its pixels can be read back. */
async function measureInputLatency({ input, values, id }) {
  const canvas = document.getElementById(id) ?? document.querySelector(".view:not([hidden]) canvas");
  if (id) canvas.scrollIntoView({ block: "end" });
  const { left, top, width } = canvas.getBoundingClientRect();
  const getPointerPosition = (fraction) => ({ clientX: left + 60 + fraction * (width - 70), clientY: top + 80 });
  const createInputAction = (selector) => (value) => {
    const control = document.querySelector(selector);
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const dispatchWheel = (event) => canvas.dispatchEvent(new WheelEvent("wheel", { ...getPointerPosition(0.4), ...event }));
  const performInput = {
    slider: createInputAction("[name='slider:n']"),
    s3: createInputAction("#s3"),
    wrap: createInputAction("#wrap"),
    scroll: (deltaY) => (canvas.focus(), dispatchWheel({ deltaY })),
    typing: createInputAction("#set"),
    hover: (fraction) => canvas.dispatchEvent(new PointerEvent("pointermove", getPointerPosition(fraction))),
    zoom: (deltaY) => dispatchWheel({ deltaY, ctrlKey: true }),
    pan: (deltaX) => dispatchWheel({ deltaX }),
    derive: (family) => {
      core.page.set_field("set", family);
      while (core.page.step());
    },
    export: (extension) => core.page.export_file(extension, document.createElement("canvas")),
  }[input];
  const { core } = modules;
  const times = [];
  for (const value of values) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    performInput(value);
    while (document.body.matches(".stale, :has(#deriving progress, #region progress, #heaps-inspector progress)")) await new Promise((resolve) => setTimeout(resolve));
    for (const visibleCanvas of document.querySelectorAll(".view:not([hidden]) canvas:not([hidden])")) {
      visibleCanvas.getContext("2d").getImageData(0, 0, 1, 1);
    }
    times.push(performance.now() - start);
  }
  return times;
}

/** Runs in the page: milliseconds from opening the Conjectures view until its sweep is done. */
async function measureSweep() {
  const start = performance.now();
  document.querySelector("#tabs [value=conjectures]").click();
  while (document.querySelector("#sweep-status progress")) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

const createArray = (count, createItem) => Array.from({ length: count }, (_, i) => createItem(i));
const createPairs = (a, b) => createArray(a * b, (i) => [1 + Math.floor(i / b), 1 + (i % b)]);
const HUGE_VALUES = createArray(400, (i) => 1e12 - 7919 * i);
let seed = 2605;
/** Returns a pseudorandom integer below `end`. */
function generateInteger(end) {
  seed = (seed * 48271) % 2147483647;
  return seed % end;
}
/** Returns a pseudorandom one of the 6 constant and 40 linear moves of benches/derive.rs. */
function generateMove() {
  const index = generateInteger(46);
  return index < 6 ? `${index + 1}` : `${Math.floor((index + 4) / 10)}n+${((index + 4) % 10) - 3}`.replace("+-", "-");
}
const LONG_GAME_LINK = "#set=13,24,42,53,66";
const CASES = [
  ["slider, n = 3 … 1000", "#n=1000", "slider", createArray(998, (i) => i + 3)],
  ["slider, n near 10^12", "#n=10^12", "slider", HUGE_VALUES],
  ["slider, {a, 2an, 2an+a}, a = 100, n near 10^12", "#set=a,2an,2an+a&a=100&n=10^12", "slider", HUGE_VALUES],
  ["slider, {a, (2n+1)a, (2n+5)a}, a = 9, n near 10^12", "#set=a,(2n+1)a,(2n+5)a&a=9&n=10^12", "slider", HUGE_VALUES],
  ["slider, {3, n, n+3}, n near 10^12", "#set=3,n,n+3&n=10^12", "slider", HUGE_VALUES],
  ["slider, {n, 2n, 3n}, n near 10^12", "#set=n,2n,3n&n=10^12", "slider", HUGE_VALUES],
  ["slider, {n, 2n+1, 3n+1}, n = 1 … 50", "#set=n,2n+1,3n+1", "slider", createArray(50, (i) => i + 1)],
  ["slider, {n, 2n+1, 3n+1}, n near 1000", "#set=n,2n+1,3n+1&n=1000", "slider", createArray(100, (i) => 999 - i)],
  ["slider, {n, 2n+1, 3n+1}, n near 10^7", "#set=n,2n+1,3n+1&n=10^7", "slider", createArray(100, (i) => 1e7 - 7919 * (i + 1))],
  ["slider, {1, …, n}, n = 1 … 250", "#set=1..n&n=250", "slider", createArray(250, (i) => i + 1)],
  ["typing sets of four moves below 40", "", "typing", createArray(200, (i) => [3, 7, 11, 13].map((k) => 1 + ((i * k + k * k) % 39)).join(" "))],
  ["pointing at cells, n = 6", "", "hover", createArray(170, (i) => i / 170)],
  ["pointing at cells, 8 million cells", `${LONG_GAME_LINK}&range=all`, "hover", createArray(170, (i) => i / 170)],
  ["zooming, 8 million cells", `${LONG_GAME_LINK}&range=all`, "zoom", createArray(300, (i) => (i < 150 ? -10 : 10))],
  ["panning, 8 million cells", `${LONG_GAME_LINK}&range=0-7999999`, "pan", createArray(200, () => 5)],
  ["the rows' slider, w = 1 … 360", "#set=40,81,121", "wrap", createArray(360, (i) => i + 1), "wrapped"],
  ["pointing at rows", LONG_GAME_LINK, "hover", createArray(170, (i) => i / 170), "wrapped"],
  ["zooming rows", LONG_GAME_LINK, "zoom", createArray(120, (i) => (i < 40 ? -10 : 10)), "wrapped"],
  ["scrolling rows, far out", `${LONG_GAME_LINK}&wrap-rows=50000-50599`, "scroll", createArray(200, () => 20), "wrapped"],
  ["slider with rows, n near 10^12", "#n=10^12&detail=rows", "slider", HUGE_VALUES, "wrapped"],
  ["searching {24, 31, 59, 66, 90} to its loop", "", "derive", ["24,31,59,66,90"]],
  ["deriving and checking {2, 4n, 4n+2}", "", "derive", createArray(40, (i) => ["2,4n+2,4n", "2,4n,4n+2"][i % 2])],
  ["deriving and drawing {2, 4n, 4n+2}", "#view=family", "typing", createArray(40, (i) => ["2,4n+2,4n", "2,4n,4n+2"][i % 2])],
  ["deriving and drawing {a, b, n}, a < b ≤ 8", "#view=family", "typing", createPairs(7, 8).filter(([a, b]) => a < b).map((ab) => `${ab},n`)],
  ["deriving and drawing {a, n, n+b}, a ≤ 6, b ≤ 8", "#view=family", "typing", createPairs(6, 8).map(([a, b]) => `${a},n,n+${b}`)],
  ["deriving and drawing the other listed families", "#view=family", "typing", ["1,2n+1,2n+2", "2,4n,4n+2,8n", "8,9,n", "9,18n,18n+9"]],
  ["deriving and drawing {n, 2n+1, 3n+1}", "#view=family", "typing", createArray(10, (i) => ["n,2n+1,3n+1", "n,3n+1,2n+1"][i % 2])],
  ["deriving and drawing three moves pn+q, drawn at random", "#view=family", "typing", createArray(201, () => [generateMove(), generateMove(), generateMove()].join())],
  ["deriving and drawing the region around three moves up to 200", "#view=family", "typing", createArray(101, () => createArray(3, () => 1 + generateInteger(200)).join())],
  ["the family's slider, n = 1 … 50", "#view=family", "slider", createArray(50, (i) => i + 1)],
  ["the map's slider, s3 = 3 … 150", "#view=conjectures&sweep=3", "s3", createArray(148, (i) => i + 3)],
  ["pointing at the map, s3 = 100", "#view=conjectures&sweep=3&s3=100", "hover", createArray(80, (i) => i / 100)],
  ["pointing at the map, s3 = 500", "#view=conjectures&sweep=3&s3=500", "hover", createArray(200, (i) => i / 250)],
  ["slider with two heaps, 500 × 500, n = 1 … 50", "#view=two-heaps&size=500", "slider", createArray(50, (i) => i + 1)],
  ["pointing at two heaps, 1000 × 1000", "#view=two-heaps&size=1000", "hover", createArray(80, (i) => i / 100)],
  ["slider in Play, n = 3 … 100", "#view=play&n=100", "slider", createArray(98, (i) => i + 3)],
  ["export PNG, n = 6", "", "export", createArray(10, () => "png")],
  ["export SVG, n = 1000", "#n=1000", "export", createArray(10, () => "svg")],
  ["export CSV, 980,009 rows", "#n=35000", "export", createArray(5, () => "csv")],
];

function printTimes(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, percentile95] = [0.5, 0.95].map((fraction) => sorted[Math.floor(fraction * sorted.length)].toFixed(1));
  console.log(`${name.padEnd(54)}${median.padStart(8)}${percentile95.padStart(8)}`);
}

const directory = mkdtempSync(join(tmpdir(), "nimscope-bench-"));
const path = writePage(directory);
const browser = await chromium.launch({ executablePath: chrome });
async function openPage(link) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, deviceScaleFactor: Number(process.env.RATIO ?? 1) });
  await page.addInitScript(() => {
    const recordFirstDraw = () => (globalThis.firstDrawTime ??= performance.now());
    new MutationObserver(recordFirstDraw).observe(document, { subtree: true, attributeFilter: ["aria-label"] });
  });
  // A new window keeps the browser busy briefly. That delay is not part of the page's startup time.
  await page.waitForTimeout(600);
  await page.goto(pathToFileURL(path) + link);
  await page.waitForSelector("body:not(.stale) canvas[aria-label]");
  return page;
}

console.log(`The page is ${Math.round(gzipSync(readFileSync(path)).length / 1000)} KB gzipped.`);
console.log(`${"milliseconds".padEnd(54)}  median    95th`);
const startupTimes = [];
for (let i = 0; i < 10; i++) {
  const page = await openPage("");
  startupTimes.push(await page.evaluate(() => globalThis.firstDrawTime));
  await page.close();
}
printTimes("opening the file, to the first picture", startupTimes);
for (const [name, link, input, values, id] of CASES.filter(([name]) => new RegExp(process.argv[2] ?? "").test(name))) {
  const page = await openPage(link);
  printTimes(name, await page.evaluate(measureInputLatency, { input, values, id }));
  await page.close();
}
for (const max of [100, 200].filter(() => new RegExp(process.argv[2] ?? "").test("sweep"))) {
  const times = [];
  for (let i = 0; i < 3; i++) {
    const page = await openPage(`#sweep=${max}`);
    times.push(await page.evaluate(measureSweep));
    await page.close();
  }
  printTimes(`sweep to max S = ${max}, workers' start included`, times);
}
await browser.close();
rmSync(directory, { recursive: true });
