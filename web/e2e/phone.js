// Plays a game's own page on a phone, whose clock the test sets.
import { readFile } from "node:fs/promises";
import { expect } from "./fixture.js";
import { Game } from "./game.js";

export const HOUR = 3600_000;
const NOON = Date.UTC(2030, 0, 1, 12);

export const newPhone = (browser) =>
  browser.newContext({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

export class Visit extends Game {
  /** Opens a tab, in which the clock stands at so many milliseconds past noon. */
  static async open(phone, address, at = 0) {
    const page = await phone.newPage();
    await page.addInitScript((now) => {
      globalThis.now = now;
      Date.now = () => globalThis.now;
    }, NOON + at);
    await page.goto(address);
    return new Visit(page);
  }

  get curtain() {
    return this.page.locator("#curtain");
  }

  setClock(at) {
    return this.page.evaluate((now) => Object.assign(globalThis, { now }).now, NOON + at);
  }

  async buy(item) {
    await expect(this.part(item, "buy")).toHaveAttribute("aria-disabled", "false");
    await this.part(item, "buy").tap();
  }

  async download(label) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(label).tap()]);
    return readFile(await file.path(), "utf8");
  }

  async exportSave() {
    await this.button("Menu").tap();
    const save = await this.download("Export save");
    await this.page.keyboard.press("Escape");
    return save;
  }
}
