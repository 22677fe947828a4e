// Drives the editor's canvas as a person would, on a small project made for it.
import { test as base, expect } from "./fixture.js";

const node = (id, type, x, y, values) => ({ id, type, x, y, ...(values && { values }) });

export const mine = () => ({
  format: 1,
  name: "Mine",
  graphs: [
    {
      id: "main",
      name: "Main",
      profile: "idle",
      nodes: [
        node("start", "gameplay.start", 0, 0),
        node("make", "idle.makeWorld", 300, 0, { worldGraph: "mine" }),
        node("begin", "idle.beginSimulation", 640, 0),
        node("delay", "idle.delay", 0, 220, { seconds: "5" }),
      ],
      wires: [
        { from: "start.next", to: "make.in" },
        { from: "make.next", to: "begin.in" },
        { from: "make.world", to: "begin.world" },
      ],
    },
    {
      id: "mine",
      name: "Mine",
      profile: "world",
      nodes: [
        node("gold", "world.resource", 0, 0, { name: "Gold", initial: "7" }),
        node("dig", "world.income", 640, 0, { resource: "Gold" }),
        node("base", "data.parameter", 0, 200, { name: "Base rate", value: "2" }),
        node("twice", "data.multiply", 320, 200, { b: "2" }),
        node("more", "data.add", 520, 200, { b: "1" }),
      ],
      wires: [
        { from: "base.value", to: "twice.a" },
        { from: "twice.value", to: "more.a" },
        { from: "more.value", to: "dig.rate" },
      ],
    },
  ],
});

class Canvas {
  constructor(page, server) {
    Object.assign(this, { page, server });
    this.area = page.locator("#canvas");
    this.toasts = page.locator("#toasts");
    this.inspector = page.locator("#inspector");
    this.selected = page.locator(".card.selected");
    this.options = page.locator("#picker").getByRole("option");
  }

  async open(graph = "main", project = mine()) {
    this.id = await this.server.importProject(project);
    await this.page.goto(`/p/${this.id}#graph=${graph}`);
    await expect(this.area).toHaveAttribute("data-drawn", graph);
    await this.area.focus();
  }

  card(id) {
    return this.page.locator(`.card[data-node="${id}"]`);
  }

  /** A port's row, from "node.port". */
  port(endpoint) {
    const [id, key] = endpoint.split(".");
    return this.card(id).locator(`[data-port="${key}"]`);
  }

  frames() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** The point of the window for "node.port" (its pin), "node" (its title), a locator, or a point of the graph. */
  async at(target) {
    await this.frames();
    if (Array.isArray(target)) {
      const [x, y] = target;
      return this.page.evaluate(
        async (point) => (await import("/static/js/editor/geometry/camera.js")).toWindow(point),
        { x, y },
      );
    }
    if (typeof target !== "string" && !target.boundingBox) return target;
    const named = () =>
      target.includes(".") ? this.port(target).locator(".pin").first() : this.card(target).locator(".card-title");
    const box = await (typeof target === "string" ? named() : target).boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async between(a, b) {
    const [from, to] = [await this.at(a), await this.at(b)];
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  }

  async holding(key, action) {
    if (key) await this.page.keyboard.down(key);
    await action();
    if (key) await this.page.keyboard.up(key);
  }

  async click(target, { key, ...options } = {}) {
    const { x, y } = await this.at(target);
    await this.holding(key, () => this.page.mouse.click(x, y, options));
  }

  async drag(from, to, { key, button, midway } = {}) {
    const [a, b] = [await this.at(from), await this.at(to)];
    const { mouse } = this.page;
    await this.holding(key, async () => {
      await mouse.move(a.x, a.y);
      await mouse.down({ button });
      await mouse.move(b.x, b.y, { steps: 3 });
      await midway?.();
      await mouse.up({ button });
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Types into the open search and takes its best match. */
  async choose(text) {
    await expect(this.page.locator("#picker input")).toBeFocused();
    await this.page.keyboard.insertText(text);
    await this.press("Enter");
  }

  camera() {
    return this.page.evaluate(async () => ({ ...(await import("/static/js/editor/geometry/camera.js")).camera }));
  }

  /** The shown graph as the server has it, once everything is saved: nodes by id, and wires as "from>to". */
  async saved(graph) {
    await expect(this.page.locator("#save-state")).toHaveText("Saved");
    await this.frames();
    const id = graph ?? (await this.area.getAttribute("data-drawn"));
    const {
      nodes,
      wires,
      frames = [],
    } = (await this.server.exportProject(this.id)).graphs.find((each) => each.id === id);
    return {
      nodes: Object.fromEntries(nodes.map((each) => [each.id, each])),
      added: nodes.filter((each) => !mine().graphs.some((known) => known.nodes.some(({ id }) => id === each.id))),
      wires: wires.map(({ from, to }) => `${from}>${to}`),
      via: wires.flatMap((wire) => wire.via ?? []),
      frames,
    };
  }

  /** Runs a gesture, checks that one undo takes it back whole and one redo repeats it, and returns the graph after it. */
  async oneStep(gesture) {
    const before = await this.saved();
    await gesture();
    const after = await this.saved();
    expect(after).not.toEqual(before);
    await this.area.focus();
    await this.press("Control+z");
    expect(await this.saved()).toEqual(before);
    await this.press("Control+Shift+z");
    expect(await this.saved()).toEqual(after);
    return after;
  }
}

export const test = base.extend({ canvas: ({ page, server }, use) => use(new Canvas(page, server)) });

export { expect };
