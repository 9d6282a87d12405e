// The page under a strict Content Security Policy, in sandboxed frames, and with canvas readback blocked.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { PNG } from "pngjs";
import { downloadExport, expect, runInFirefox, test as base, waitUntilIdle } from "./fixtures.js";
import { readCanvasPixels, readLegendColours, readStrips, readVisibleRange } from "./pixels.js";
import { computeReferenceStrips, createPaperMoves } from "./plain.js";

const MINIMAL_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'";
/** Matches the only violations that `MINIMAL_POLICY` may cause: the workers and the favicons. */
const WORKER_OR_ICON = /(worker|viewBox='0 0 2 2'|'data:,').*Content Security Policy/;

const test = base.extend({
  /** Provides a function that serves the page with a CSP `policy` or in a `sandbox` frame, and returns its URL. */
  host: async ({ fileUrl }, use) => {
    const html = readFileSync(new URL(fileUrl), "utf8");
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    await use(({ policy, sandbox }) => {
      const escapedHtml = html.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
      const frame = `<!doctype html><link rel="icon" href="data:,">
        <iframe width="1350" height="850" sandbox="${sandbox}" srcdoc="${escapedHtml}"></iframe>`;
      server.on("request", (_, response) => {
        response.setHeader("Content-Type", "text/html; charset=utf-8");
        if (policy) response.setHeader("Content-Security-Policy", policy);
        response.end(sandbox === undefined ? html : frame);
      });
      return `http://127.0.0.1:${server.address().port}/`;
    });
    server.close().closeAllConnections();
  },
});

/** Removes the browser's violation reports that match `pattern` from `pageErrors`. */
function removeExpectedErrors(pageErrors, pattern) {
  pageErrors.splice(0, Infinity, ...pageErrors.filter((error) => !pattern.test(error)));
}

/** Moves the slider from n = 6 to 5, and checks the strips on screen and in the PNG that `save` returns. */
async function expectSliderAndExportWork(app, save) {
  await waitUntilIdle(app);
  await app.getByRole("slider").press("ArrowLeft");
  const [visibleRange, colours] = [await readVisibleRange(app), await readLegendColours(app)];
  for (const image of [await readCanvasPixels(app), PNG.sync.read(await save())]) {
    expect(readStrips(image, colours, visibleRange)).toEqual(computeReferenceStrips(createPaperMoves(5), "nonempty", visibleRange.count));
  }
}

async function expectSweepWorks(app) {
  await app.locator("#tabs [value=conjectures]").click();
  await expect(app.locator("#counts dd")).toHaveText(["139,986", "86,050", "139,986", "16,614", "0"]);
  await expect(app.locator("#failure")).toBeHidden();
}

test("with only inline scripts and wasm allowed, the page draws, exports, and sweeps without workers", async ({ page, host, pageErrors }) => {
  await page.goto(host({ policy: MINIMAL_POLICY }));
  await expectSliderAndExportWork(page, async () => (await downloadExport(page, "Export PNG")).bytes);
  await expectSweepWorks(page);
  expect(pageErrors.join()).toMatch(/worker/);
  removeExpectedErrors(pageErrors, WORKER_OR_ICON);
});

for (const policy of [undefined, MINIMAL_POLICY]) {
  test(`in a sandboxed srcdoc frame ${policy ? "with" : "without"} a policy, the page draws, exports and sweeps`, async ({ page, host, pageErrors }) => {
    await page.goto(host({ policy, sandbox: "allow-scripts allow-downloads" }));
    const [, frame] = page.frames();
    await expectSliderAndExportWork(frame, async () => {
      const [saved] = await Promise.all([
        page.waitForEvent("download"),
        expect(frame.locator("#notice")).toContainText("If no file arrives"),
        frame.getByText("Export PNG").click(),
      ]);
      return readFileSync(await saved.path());
    });
    await expectSweepWorks(frame);
    removeExpectedErrors(pageErrors, WORKER_OR_ICON);
  });
}

for (const [restriction, hosting] of [
  ["a policy forbids inline scripts", { policy: "default-src 'self'" }],
  ["a policy forbids wasm", { policy: MINIMAL_POLICY.replace(" 'wasm-unsafe-eval'", "") }],
  ["a sandbox forbids scripts", { sandbox: "" }],
]) {
  test(`if ${restriction}, the page lists its requirements`, async ({ page, host, pageErrors }) => {
    await page.goto(host(hosting));
    const message = page.frames().at(-1).locator("#failure");
    await expect(message).toBeInViewport();
    await expect(message).toContainText(/needs WebAssembly and JavaScript.*wasm-unsafe-eval.*allow-scripts/s);
    removeExpectedErrors(pageErrors, /Content Security Policy|sandboxed/i);
  });
}

test("Firefox with resistFingerprinting and the minimal policy rejects the PNG export and completes a sweep", ({ host }) =>
  runInFirefox({ "privacy.resistFingerprinting": true }, async (page) => {
    const waitForText = (id, text) => page.waitForSelector(`#${id}::-p-text(${JSON.stringify(text)})`);
    await page.goto(host({ policy: MINIMAL_POLICY }));
    await page.waitForSelector("canvas[aria-label]");
    await page.click("[data-save=png]");
    await waitForText("notice", "would turn the PNG into noise");
    await page.click("#tabs [value=conjectures]");
    await waitForText("sweep-status", "161,700 sets checked");
  }));
