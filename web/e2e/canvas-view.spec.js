import axe from "axe-core";
import { expect, mine, test } from "./canvas.js";
import { showPanel } from "./desks.js";

test("the wheel and drags pan, also over a field, and zooming keeps the pointer's place", async ({ canvas, page }) => {
  await canvas.open();
  let last = await canvas.camera();
  const expectPan = async (dx, dy) => {
    await expect.poll(() => canvas.camera()).toEqual({ x: last.x + dx, y: last.y + dy, zoom: last.zoom });
    last = await canvas.camera();
  };
  await canvas.click(canvas.port("delay.seconds").locator(".value"));
  await page.locator("#card-editor textarea").hover();
  await page.mouse.wheel(-10, 40);
  await expectPan(10, -40);
  await canvas.press("Enter");
  await canvas.port("delay.seconds").locator(".value").hover();
  await page.mouse.wheel(0, -30);
  await expectPan(0, 30);
  expect((await canvas.saved()).nodes.delay.values).toEqual({ seconds: "5" });

  for (const how of [{ button: "middle" }, { button: "right" }, { key: "Space" }]) {
    await canvas.drag({ x: 700, y: 500 }, { x: 710, y: 520 }, how);
    await expectPan(10, 20);
  }

  const pin = await canvas.at("make.next");
  await page.mouse.move(pin.x, pin.y);
  await canvas.holding("Control", () => page.mouse.wheel(0, -100));
  await expect.poll(async () => (await canvas.camera()).zoom).toBeGreaterThan(last.zoom * 1.1);
  const after = await canvas.at("make.next");
  expect(Math.hypot(after.x - pin.x, after.y - pin.y)).toBeLessThan(2);

  await canvas.press("Control+k");
  await canvas.choose("zoom with the wheel");
  await page.mouse.move(pin.x, pin.y + 1);
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await canvas.camera()).zoom).toBeCloseTo(last.zoom);
});

test("a large graph keeps few cards in the DOM; find, fit and the minimap get around it", async ({ canvas, page }) => {
  const project = mine();
  const sum = (_, i) => ({
    id: `n${i}`,
    type: "data.add",
    x: (i % 50) * 160,
    y: 400 + Math.floor(i / 50) * 100,
    values: { a: `${i}` },
  });
  project.graphs[0].nodes.push(...Array.from({ length: 2000 }, sum));
  await canvas.open("main", project);
  await expect(page.locator(".card")).toHaveCount(0);

  await canvas.press("Control+f");
  await canvas.choose("a: 1777");
  await expect(canvas.selected).toHaveAttribute("data-node", "n1777");
  await canvas.press("-", "-", "-");
  await canvas.frames();
  expect(await page.locator(".card").count()).toBeLessThanOrEqual(300);
  await canvas.press("f");
  await expect(page.locator("#zoom-label")).toHaveText("100%");
  await page.locator("#minimap").click({ position: { x: 14, y: 14 } });
  await expect(canvas.card("start")).toBeVisible();
  await canvas.press("Home");
  await expect(page.locator(".card")).toHaveCount(0);

  await canvas.press("Control+f");
  await canvas.choose("base rate");
  await expect(canvas.selected).toHaveAttribute("data-node", "base");
});

test.describe("on a touch screen", () => {
  // This takes a profile of its own. Emulation switched on by hand would stay on for the tests that follow.
  test.use({ hasTouch: true });

  test("touch pans, zooms, wires and edits", async ({ canvas, page, context }) => {
    await canvas.open();
    const cdp = await context.newCDPSession(page);
    async function touch(...steps) {
      for (const [i, touchPoints] of [...steps, []].entries()) {
        await cdp.send("Input.dispatchTouchEvent", {
          type: i ? (i < steps.length ? "touchMove" : "touchEnd") : "touchStart",
          touchPoints,
        });
      }
      await canvas.frames();
    }
    await touch([await canvas.at("begin.next")], [await canvas.at("delay.in")]);
    expect((await canvas.saved()).wires).toContain("begin.next>delay.in");

    const before = await canvas.camera();
    const { x, y } = await canvas.at([500, 250]);
    await touch([{ x, y }], [{ x: x + 30, y: y - 40 }]);
    expect(await canvas.camera()).toEqual({ ...before, x: before.x + 30, y: before.y - 40 });
    await touch(
      [
        { x: x - 100, y },
        { x: x + 100, y },
      ],
      [
        { x: x - 70, y },
        { x: x + 70, y },
      ],
    );
    expect((await canvas.camera()).zoom).toBeCloseTo(before.zoom * 0.7, 1);

    await touch([await canvas.at(canvas.port("delay.seconds").locator(".value"))]);
    await expect(page.locator("#card-editor textarea")).toBeFocused();
  });
});

test("a game is built and run by keyboard alone", async ({ canvas, page, server }) => {
  const project = mine();
  for (const graph of project.graphs) Object.assign(graph, { nodes: [], wires: [] });
  canvas.id = await server.importProject(project);
  await page.goto(`/p/${canvas.id}`);
  await expect(canvas.area).toHaveAttribute("data-drawn", "main");
  while (await page.evaluate(() => document.activeElement.id !== "canvas")) await canvas.press("Tab");

  const wire = async (port, target) => {
    await canvas.press("w");
    await canvas.choose(port);
    await canvas.choose(target);
  };
  await canvas.press("Tab");
  await canvas.choose("on start");
  await wire("next", "new make world");
  await wire("next", "new begin simulation");
  await canvas.press("Control+ArrowLeft");
  await expect(page.locator("#announcer")).toContainText("Make World selected.");
  await wire("world", "begin simulation · world");

  await canvas.press("PageDown", "Tab");
  await canvas.choose("resource");
  await canvas.press("Enter");
  await page.keyboard.type("Ore");
  await canvas.press("Enter", "Escape");
  await wire("thing", "new income");
  await canvas.saved();
  await canvas.press("Control+Enter");
  await expect(page.locator(".card[data-type='world.resource'] .live")).toHaveText(/^0\.[1-9]|^[1-9]/);

  // Tab opens the search, and Tab again goes on past the canvas.
  await canvas.press("Tab", "Tab");
  await expect(page.getByRole("button", { name: "Add node" })).toBeFocused();
});

test("a shared run is watched on a phone, where the graph cannot be changed", async ({ canvas, page, browser }) => {
  await canvas.open();
  await canvas.press("Control+Enter");
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Create a view link" }).click();
  const link = await page.locator("#link-address").inputValue();
  const before = await canvas.saved();

  const profile = await browser.newContext({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const phone = await profile.newPage();
  await phone.goto(link);
  await expect(phone.locator("#world").getByText("Gold", { exact: true })).toBeInViewport();
  await expect(phone.locator("#world")).toContainText("+5/s");
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await phone.getByRole("button", { name: "Zoom in" }).tap();
  await phone.locator(".card[data-node=make] .card-title").tap();
  await expect(phone.getByLabel("World graph", { exact: true })).toBeDisabled();
  await phone.keyboard.press("Delete");
  await expect(phone.locator(".card[data-node=make]")).toHaveClass(/selected/);
  await profile.close();
  expect(await canvas.saved()).toEqual(before);

  // The owner has more controls, and they too fit on one row.
  await page.setViewportSize({ width: 390, height: 844 });
  const [step, stop] = [await page.locator("#run-step").boundingBox(), await page.locator("#run-stop").boundingBox()];
  expect(stop.y).toBe(step.y);
});

test("the outline reads the graph, and the hints go for good", async ({ canvas, page }) => {
  await canvas.open();
  await showPanel(page, "Outline");
  await page.getByRole("button", { name: /^Begin Simulation.*In comes from Make World · Next/ }).click();
  await expect(canvas.selected).toHaveAttribute("data-node", "begin");
  await page.getByRole("button", { name: "Got it" }).click();
  await page.reload();
  await expect(canvas.card("begin")).toBeVisible();
  await expect(page.locator("#hints")).toBeHidden();
});

for (const colorScheme of ["dark", "light"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ canvas, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const project = mine();
    project.graphs[1].nodes[0].values.cap = "Glod";
    project.graphs[1].frames = [
      { id: "f", title: "Gold\nWhat there is", x: -20, y: -80, w: 300, h: 220, color: "green" },
    ];
    await canvas.open("mine", project);
    await page.evaluate(axe.source);
    async function expectClean() {
      await canvas.frames();
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
    }
    await showPanel(page, "Problems");
    await canvas.click(canvas.port("gold.cap").locator(".value"));
    await page.keyboard.type("g");
    await expect(page.getByRole("option", { name: /Gold/ })).toBeVisible();
    await expectClean();
    await canvas.press("Escape", "Escape", "Tab");
    await expectClean();
    await canvas.press("Escape", "?");
    await expect(page.locator("#keys")).toContainText("Collapse to a functionCtrl+G");
    await expectClean();
  });
}

test("a card lists its uses by name, and shows its name and value from afar", async ({ canvas, page }) => {
  await canvas.open("mine");
  await canvas.click("gold");
  await canvas.inspector
    .getByRole("list", { name: "Used by" })
    .getByRole("button", { name: /Income/ })
    .click();
  await expect(canvas.selected).toHaveAttribute("data-node", "dig");
  await expect(canvas.inspector.getByRole("list", { name: "Reads" })).toContainText("Gold");
  await page.evaluate(() => location.assign("#graph=mine&x=400&y=100&zoom=0.4"));
  await expect(canvas.card("gold").locator(".card-face > *")).toHaveText(["Gold", "Initial 7"]);
  await expect(canvas.port("gold.initial").locator(".value")).toBeHidden();
});
