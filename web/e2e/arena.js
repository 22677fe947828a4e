// Reads and plays the arena as a person would. Points are in the arena's measure, and the whole arena must be in view.
export class Arena {
  /** The size is that of the skirmish example unless given. */
  constructor(page, size = [1200, 800]) {
    this.page = page;
    this.size = size;
    this.root = page.getByRole("region", { name: "Arena" });
    this.canvas = this.root.locator("canvas");
    this.card = this.root.locator(".unit-card");
    this.selected = this.root.locator("[data-part=selected]");
    this.seat = this.root.locator(".arena-seats [aria-current=true]");
  }

  count(kind) {
    return this.root.locator(`.arena-kinds [data-key="${kind}"] [data-part=count]`);
  }

  field(name) {
    return this.card.locator(`[data-key="${name}"] dd`);
  }

  /** Where a point is in the window. */
  async place([x, y]) {
    await this.canvas.scrollIntoViewIfNeeded();
    const box = await this.canvas.boundingBox();
    const [width, height] = this.size;
    const scale = 0.96 * Math.min(box.width / width, box.height / height);
    return [box.x + box.width / 2 + (x - width / 2) * scale, box.y + box.height / 2 + (y - height / 2) * scale];
  }

  async click(point, options) {
    await this.page.mouse.click(...(await this.place(point)), options);
  }

  async drag(from, to, options) {
    await this.page.mouse.move(...(await this.place(from)));
    await this.page.mouse.down(options);
    await this.page.mouse.move(...(await this.place(to)), { steps: 3 });
    await this.page.mouse.up(options);
  }
}
