import { defineConfig } from "@playwright/test";
import { chrome } from "./browsers.js";

export default defineConfig({
  outputDir: "results",
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  use: { viewport: { width: 1400, height: 900 }, launchOptions: { executablePath: chrome } },
});
