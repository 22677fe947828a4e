// Drives a tab of a stock Firefox as a person would. Playwright can drive only a build of its own.
import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

export function launchFirefox() {
  const path = execFileSync("scripts/browser.sh", ["firefox"], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return puppeteer.launch({
    browser: "firefox",
    executablePath: path.trim(),
    defaultViewport: { width: 1440, height: 900 },
  });
}

export class Tab {
  /** What the page has thrown and not caught. */
  uncaught = [];

  static async open(profile, address) {
    const tab = new Tab();
    tab.page = await profile.newPage();
    tab.page.setDefaultTimeout(60_000);
    tab.page.on("pageerror", (error) => tab.uncaught.push(error.message));
    await tab.page.goto(address);
    return tab;
  }

  /** Waits for an element that is shown and enabled, and whose label or text matches, and gives its middle. */
  async find(selector, pattern = /(?:)/) {
    const look = (selector, source) => {
      // Until its scripts have all come, the editor lies under a sheet that takes every click.
      if (document.getElementById("loading")) return undefined;
      const matches = (each) =>
        each.checkVisibility() && !each.disabled && new RegExp(source).test(each.ariaLabel ?? each.textContent.trim());
      const found = [...document.querySelectorAll(selector)].find(matches);
      found?.scrollIntoView({ block: "nearest" });
      const box = found?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    const middle = await this.page.waitForFunction(look, { polling: 50 }, selector, pattern.source).catch((cause) => {
      throw new Error(`Nothing shows ${pattern} in ${selector}. ${this.uncaught}`, { cause });
    });
    return middle.jsonValue();
  }

  async click(selector, pattern) {
    const { x, y } = await this.find(selector, pattern);
    await this.page.mouse.click(x, y);
  }

  press(name) {
    return this.click("button, a", new RegExp(`^${name}$`));
  }

  /** Presses what leads to another page. */
  follow(name) {
    return Promise.all([this.page.waitForNavigation(), this.press(name)]);
  }

  async shortcut(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  async type(selector, text) {
    await this.click(selector);
    await this.shortcut("a");
    await this.page.keyboard.type(text);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 4 });
    await mouse.up();
  }
}
