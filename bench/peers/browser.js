import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** Starts the headless Chromium that the workloads with a page run in. */
export function launchBrowser() {
  const finder = fileURLToPath(new URL("../../scripts/browser.sh", import.meta.url));
  return chromium.launch({ executablePath: execFileSync(finder, ["chromium"], { encoding: "utf8" }).trim() });
}
