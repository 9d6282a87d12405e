// Builds the engine's benchmark as wasm, as the page is built, and runs it in Chromium.
// It uses the packages of the browser tests: run `npm ci` in tests/browser first.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chrome } from "../../tests/browser/browsers.js";

const { chromium } = createRequire(new URL("../../tests/browser/", import.meta.url))("@playwright/test");

const build = "build --bench engine --no-default-features --profile wasm --target wasm32-unknown-unknown";
const messages = execFileSync("cargo", [...build.split(" "), "--message-format=json-render-diagnostics"], {
  cwd: import.meta.dirname,
  env: { ...process.env, RUSTFLAGS: "-Ctarget-feature=+simd128" },
  stdio: ["ignore", "pipe", "inherit"],
});
const { executable } = String(messages).trim().split("\n").map(JSON.parse).findLast((message) => message.executable);

const browser = await chromium.launch({ executablePath: chrome });
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.log(message.text()));
  await page.evaluate(async (base64) => {
    const module = await WebAssembly.compile(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    const imports = {};
    // The library's bindings to the page are linked in, but never called.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) (imports[from] ??= {})[name] = () => {};
    imports.host = {
      seconds: () => performance.now() / 1000,
      print: (start, length) => console.log(new TextDecoder().decode(new Uint8Array(exports.memory.buffer, start, length))),
    };
    const { exports } = await WebAssembly.instantiate(module, imports);
    exports.main(0, 0);
  }, readFileSync(executable, "base64"));
} finally {
  await browser.close();
}
