// Reads and plays the world panel as a person would.
import { expect } from "./fixture.js";

export class Game {
  constructor(page) {
    this.page = page;
    this.panel = page.locator("#game");
    this.status = page.locator("#run-status");
    this.clock = page.locator("#run-clock");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A part of the row of a resource, an item or a layer. */
  part(name, part) {
    return this.panel.locator(`li[data-key="${name}"] [data-part="${part}"]`).first();
  }

  /** A resource's amount, from the digits that show on hover. */
  async amount(name) {
    return Number((await this.part(name, "amount").getAttribute("title")).replaceAll(",", ""));
  }

  async ticks() {
    return Number((await this.clock.getAttribute("title")).replace(/\D/g, ""));
  }

  async run() {
    await this.button("Run").click();
    await expect(this.status).toHaveText("Running");
  }

  async speed(name) {
    await this.button(name).click();
    await expect(this.button(name)).toHaveAttribute("aria-pressed", "true");
  }

  async skip(span) {
    await this.button("Skip ahead").click();
    await this.button(span).click();
  }
}
