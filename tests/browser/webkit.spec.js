// The main path in WebKitGTK. Playwright drives only its own build of WebKit, so this uses WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { PNG } from "pngjs";
import { webkitDriver, xvfbRun } from "./browsers.js";
import { expect, test as base } from "./fixtures.js";
import { readCanvasPixels, readLegendColours, readStrips, readVisibleRange } from "./pixels.js";
import { computeReferenceStrips, createPaperMoves } from "./plain.js";

/** WebDriver's code for the right arrow key. */
const ARROW_RIGHT = "\uE014";

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Sends one WebDriver command, and returns its value. */
async function sendCommand(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}: ${value.message}`);
  return value;
}

const test = base.extend({
  /** A WebDriver session. Its `evaluate` works as Playwright's does. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  webkit: async ({}, use) => {
    const port = await findFreePort();
    const origin = `http://127.0.0.1:${port}`;
    // Detached, so that one signal to the process group ends Xvfb, the driver and the browser.
    const driver = spawn(xvfbRun, ["--auto-servernum", webkitDriver, `--port=${port}`], { detached: true, stdio: "ignore" });
    try {
      await expect(() => sendCommand("GET", `${origin}/status`)).toPass({ timeout: 60_000 });
      const capabilities = { alwaysMatch: { timeouts: { implicit: 60_000 } } };
      const { sessionId } = await sendCommand("POST", `${origin}/session`, { capabilities });
      const post = (path, body) => sendCommand("POST", `${origin}/session/${sessionId}/${path}`, body);
      const findElement = async (value) => Object.values(await post("element", { using: "css selector", value }))[0];
      await post("window/rect", { width: 1280, height: 900 });
      await use({
        goto: (url) => post("url", { url }),
        click: async (selector) => post(`element/${await findElement(selector)}/click`, {}),
        press: async (selector, text) => post(`element/${await findElement(selector)}/value`, { text }),
        evaluate: (callback, ...args) => post("execute/sync", { script: `return (${callback})(...arguments)`, args }),
      });
    } finally {
      process.kill(-driver.pid);
    }
  },
});

test.skip(!webkitDriver || !xvfbRun, "WebKitWebDriver or xvfb-run is not installed");

test("WebKit opens the page, moves the slider and exports a PNG", async ({ fileUrl, webkit }) => {
  await webkit.goto(`${fileUrl}#n=4`);
  await webkit.press("#parameters [type=range]", ARROW_RIGHT);
  await expect.poll(() => webkit.evaluate(() => document.getElementById("echo").textContent)).toBe("= {2, 20, 22}");
  const [range, colours] = [await readVisibleRange(webkit), await readLegendColours(webkit)];
  const expected = computeReferenceStrips(createPaperMoves(5), "nonempty", 149);
  expect(readStrips(await readCanvasPixels(webkit), colours, range)).toEqual(expected);

  // WebDriver has no access to downloads, so the file is read from the link that would save it.
  await webkit.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.savedFile = fetch(this.href).then((response) => response.arrayBuffer());
    };
  });
  await webkit.click("[data-save=png]");
  const bytes = await webkit.evaluate(async () => [...new Uint8Array(await window.savedFile)]);
  expect(readStrips(PNG.sync.read(Buffer.from(bytes)), colours, range)).toEqual(expected);
  expect(await webkit.evaluate(() => document.getElementById("failure").hidden)).toBe(true);
});
