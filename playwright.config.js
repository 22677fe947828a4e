import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = execFileSync("scripts/browser.sh", ["chromium"], {
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
});

export default defineConfig({
  testDir: "web/e2e",
  globalSetup: "./web/e2e/build.js",
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A shared machine can stall a browser. A test that needs its retry is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // A new window costs Chromium more than most tests do. Cookies and storage are still cleared between tests.
    reuseContext: true,
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: executablePath.trim(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP loom.test 127.0.0.1"],
    },
  },
});
