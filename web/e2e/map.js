// Reads and edits the Map as a person would.
import { expect } from "./fixture.js";

export class FlowMap {
  constructor(page) {
    this.page = page;
    this.view = page.locator("#map-view");
    this.moment = page.locator("#map-moment");
    this.verdict = page.locator("#map-verdict");
    this.detail = page.locator("#map-detail");
  }

  box(key) {
    return this.view.locator(`[data-box="${key}"]`);
  }

  /** The text on an arrow, such as "mine makes gold". */
  label(key) {
    return this.view.locator(`[data-label="${key}"]`);
  }

  /** Leaves the Map, on which an example opens from the home page. An address with only #graph opens on the cards. */
  async showCards() {
    await this.page.getByRole("button", { name: "Cards", exact: true }).click();
    await expect(this.view).toBeHidden();
  }

  /** Drags to another element, or by so many pixels. */
  async drag(from, to) {
    const middle = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await from.hover();
    const start = await middle(from);
    await this.page.mouse.down();
    await this.page.mouse.move(...(Array.isArray(to) ? start.map((at, i) => at + to[i]) : await middle(to)), {
      steps: 3,
    });
    await this.page.mouse.up();
  }

  /** Whether the beads are anywhere else a few frames later. */
  moves() {
    return this.page.locator("#map-beads").evaluate(async (canvas) => {
      const before = canvas.toDataURL();
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
      return canvas.toDataURL() !== before;
    });
  }
}
