// Sets the page up for a picture, and takes it.
import { readFileSync } from "node:fs";
import { showPanel } from "../../web/e2e/desks.js";
import { test as base, expect } from "../../web/e2e/fixture.js";
import { Game } from "../../web/e2e/game.js";

class Studio extends Game {
  constructor(page, server) {
    super(page);
    this.server = server;
    this.dock = page.locator(".dock:visible");
    this.dialog = page.locator("dialog[open]");
  }

  async import(file) {
    this.id = await this.server.importProject(readFileSync(file, "utf8"));
  }

  async open(file, graph, camera = "") {
    await this.import(file);
    await this.page.goto(`/p/${this.id}#graph=${graph}${camera}`);
    await expect(this.page.locator(`[data-drawn="${graph}"]`)).toBeVisible();
    await this.button("Got it").click();
  }

  async post(path, data) {
    const answer = await this.page.request.post(path, { data });
    await expect(answer).toBeOK();
    return answer.json();
  }

  edit(...edits) {
    return this.post(`/api/projects/${this.id}/edits`, { edits });
  }

  /** Starts a run, gives it commands, and returns its id. */
  async play(scenario, ...commands) {
    const { id } = await this.post(`/api/projects/${this.id}/runs`, { scenario, seed: 0 });
    for (const command of commands) await this.post(`/api/runs/${id}/commands`, command);
    return id;
  }

  show(title) {
    return showPanel(this.page, title);
  }

  /** Drags the line above the tabs under the canvas until they are this tall. */
  async raiseDock(height) {
    const box = await this.dock.boundingBox();
    const [x, mouse] = [box.x + box.width / 2, this.page.mouse];
    await mouse.move(x, box.y - 1);
    await mouse.down();
    await mouse.move(x, box.y + box.height - height, { steps: 2 });
    await mouse.up();
  }

  async fitGraph() {
    await this.page.getByRole("button", { name: /fit/i }).first().click();
  }

  async take(name, part = this.page) {
    await this.page.mouse.move(0, 0);
    await this.page.evaluate(() => document.activeElement.blur());
    // Charts and the canvas draw on later frames, and nothing in the DOM says when.
    await this.page.waitForTimeout(1000);
    await part.screenshot({ path: `docs/images/${name}.png`, animations: "disabled" });
  }
}

export const test = base.extend({ studio: ({ page, server }, use) => use(new Studio(page, server)) });

export { expect };
