// Finds the browsers and the binary that the tests and benchmarks use.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const findExecutable = (names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((directory) => resolve(directory, name)))
    .find(existsSync);

/** Path of an installed Chrome or Chromium. If undefined, Playwright uses its own build. */
export const chrome =
  process.env.CHROME ??
  findExecutable([
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ]);

export const firefox =
  process.env.FIREFOX ?? findExecutable(["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"]);

export const webkitDriver = findExecutable(["WebKitWebDriver"]);
export const xvfbRun = findExecutable(["xvfb-run"]);

export const pdflatex = findExecutable(["pdflatex"]);

const targetDirectory = process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target");
export const nimscope = process.env.NIMSCOPE ?? resolve(targetDirectory, "release/nimscope");

/** Writes the page into `directory`, and returns the file's path. */
export function writePage(directory) {
  const path = join(directory, "nimscope.html");
  execFileSync(nimscope, ["page", "-o", path]);
  return path;
}
