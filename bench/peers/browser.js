import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Starts the headless Chromium that the drawing workloads run in. */
export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((dir) => join(dir, "chromium"))
      .find(existsSync);
  if (!executablePath) throw new Error("put chromium on PATH, or set CHROMIUM to its path");
  return chromium.launch({ executablePath });
}
