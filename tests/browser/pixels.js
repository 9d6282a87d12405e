// Decodes the to-scale strips from pixels, using only the legend's colours and no
// knowledge of the layout.
import { PNG } from "pngjs";

/** Returns the pixels of the canvas `id`. */
export async function readCanvasPixels(page, id = "scale") {
  const url = await page.evaluate(async (id) => {
    const canvas = document.getElementById(id);
    // The part below the window is painted by a 50 ms timer, which fires before this later one.
    if (canvas.getBoundingClientRect().bottom > innerHeight) await new Promise((resolve) => setTimeout(resolve, 50));
    return canvas.toDataURL();
  }, id);
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

/** Returns the `[red, green, blue]` of each Grundy value, from the page's legend. */
export const readLegendColours = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("#values .chip")].map((chip) =>
      getComputedStyle(chip).backgroundColor.match(/\d+/g).map(Number),
    ),
  );

/** Returns the range of visible heaps, from the canvas's accessible description. */
export async function readVisibleRange(page) {
  const label = await page.evaluate(() => document.getElementById("scale").ariaLabel);
  const [, first, last] = label.replaceAll(",", "").match(/for x = (\d+) to (\d+)/);
  return { first: Number(first), count: Number(last) - Number(first) + 1 };
}

export function getPixel({ data, width }, x, y) {
  const i = 4 * (y * width + x);
  return [data[i], data[i + 1], data[i + 2]];
}

const isSimilarColour = (a, b, tolerance) => a.every((channel, i) => Math.abs(channel - b[i]) <= tolerance);
export const createRange = (count) => [...Array(count).keys()];

/** Splits ascending `numbers` into runs of consecutive integers, as `[first, last]`. */
function splitIntoRuns(numbers) {
  const starts = numbers.filter((number, i) => numbers[i - 1] !== number - 1);
  const ends = numbers.filter((number, i) => numbers[i + 1] !== number + 1);
  return starts.map((start, i) => [start, ends[i]]);
}

/** Returns the pixel rows `[top, bottom]` of both strips, and their left and right edges. */
export function findStrips(image, colours) {
  const hasValueColour = (x, y) => colours.some((colour) => isSimilarColour(colour, getPixel(image, x, y), 1));
  const findValueColumns = (y) => createRange(image.width).filter((x) => hasValueColour(x, y));
  const rows = splitIntoRuns(createRange(image.height).filter((y) => findValueColumns(y).length > image.width / 4)).slice(0, 2);
  const columns = findValueColumns(Math.round(rows[0][0] + (rows[0][1] - rows[0][0]) / 6));
  return { rows, left: columns[0], right: columns.at(-1) + 1 };
}

/** Decodes the values and marks of `count` cells, starting at the heap `first`. */
export function readStrips(image, colours, { first, count }) {
  const { rows, left, right } = findStrips(image, colours);
  const getCellCentre = (i) => Math.floor(left + ((i + 0.5) * (right - left)) / count);
  const thickness = rows[0][1] - rows[0][0];
  const [g0, g1] = rows.map(([top]) =>
    createRange(count).map((i) => {
      // Sample above the cell's digit.
      const pixel = getPixel(image, getCellCentre(i), Math.round(top + thickness / 6));
      return colours.findIndex((colour) => isSimilarColour(colour, pixel, 1));
    }),
  );
  const findMarkedHeaps = (from, to, isMark) =>
    createRange(count)
      .filter((i) => createRange(Math.round(to - from)).some((dy) => isMark(getPixel(image, getCellCentre(i), Math.round(from) + dy))))
      .map((i) => first + i);
  const [stripTop, stripBottom, unit] = [rows[1][0], rows[1][1], thickness / 35];
  return {
    g0,
    g1,
    mismatches: findMarkedHeaps(stripBottom + 3 * unit, stripBottom + 10 * unit, ([r, g]) => r > 180 && g < 120),
    // A circular marker reaches this height only at its centre.
    passMatters: findMarkedHeaps(stripTop - 13 * unit, stripTop - 9.8 * unit, ([r, g]) => r + g < 340),
  };
}

/** Returns the centre x of each red triangle in `image`, sampled on the median row that contains red. */
export function findMismatchMarkers(image) {
  const isRed = (x, y) => isSimilarColour(getPixel(image, x, y), [200, 16, 46], 70);
  const rows = createRange(image.height).filter((y) => createRange(image.width).some((x) => isRed(x, y)));
  const y = rows[Math.floor(rows.length / 2)];
  return splitIntoRuns(createRange(image.width).filter((x) => isRed(x, y))).map(([from, to]) => (from + to + 1) / 2);
}
