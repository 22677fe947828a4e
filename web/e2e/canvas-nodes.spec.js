import { expect, mine, test } from "./canvas.js";

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function expectNoOverlaps(canvas, count) {
  await expect(canvas.page.locator(".card")).toHaveCount(count);
  await canvas.frames();
  const rects = await canvas.page
    .locator(".card")
    .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  expect(rects.filter((a) => rects.some((b) => a !== b && overlap(a, b)))).toEqual([]);
}

test("the palette and the search add only what the graph's profile allows", async ({ canvas, page }) => {
  await canvas.open();
  const groups = page.locator("#palette h2");
  await expect(groups).toHaveText(["Idle", "Gameplay", "Data"]);
  await page.getByLabel("Search nodes").fill("generator");
  await expect(page.locator("#palette [data-type='world.generator']")).toHaveCount(0);
  await page.getByLabel("Search nodes").fill("");

  await page.getByRole("tab", { name: "Mine" }).click();
  await expect(groups).toHaveText(["World", "Gameplay", "Data"]);
  await canvas.oneStep(() => page.locator("#palette [data-type='world.resource']").click());
  await page.locator("#palette [data-type='world.resource']").click();
  await expectNoOverlaps(canvas, 7);
  expect((await canvas.saved()).added.map((node) => node.values.name)).toEqual(["Resource", "Resource2"]);

  await page.getByRole("tab", { name: "Main" }).click();
  await canvas.click([300, 200], { clickCount: 2 });
  await canvas.choose("fstfwd");
  await canvas.click([600, 200], { button: "right" });
  await canvas.choose("every");
  const { x, y } = await canvas.at([0, 120]);
  await page.mouse.move(x, y);
  await canvas.press("Tab");
  await canvas.choose("on tick");
  expect((await canvas.saved()).added).toMatchObject([
    { type: "idle.fastForward", x: 300, y: 200 },
    { type: "gameplay.every", x: 600, y: 200 },
    { type: "gameplay.tick", x: 0, y: 120 },
  ]);
});

test("selecting, moving, aligning, duplicating and deleting", async ({ canvas, page }) => {
  await canvas.open();
  await canvas.click("start");
  await canvas.click("delay", { key: "Shift" });
  await expect(canvas.selected).toHaveCount(2);
  await canvas.click("start", { key: "Shift" });
  await expect(canvas.selected).toHaveCount(1);
  await canvas.press("Control+a");
  await expect(canvas.selected).toHaveCount(4);
  await canvas.drag([260, -40], [700, 150]);
  await expect(canvas.selected).toHaveCount(2);

  let { nodes } = await canvas.oneStep(() => canvas.drag([380, 17], [387, 123]));
  expect([nodes.make, nodes.begin]).toMatchObject([
    { x: 300, y: 100 },
    { x: 640, y: 100 },
  ]);
  await canvas.drag([380, 117], [380, 200], { midway: () => canvas.press("Escape") });
  expect((await canvas.saved()).nodes).toEqual(nodes);
  ({ nodes } = await canvas.oneStep(() => canvas.press("ArrowUp", "ArrowUp", "ArrowRight")));
  expect(nodes.make).toMatchObject({ x: 320, y: 60 });

  await canvas.click("start", { key: "Shift" });
  ({ nodes } = await canvas.oneStep(() => canvas.press("Shift+W")));
  expect([nodes.make.y, nodes.begin.y]).toEqual([0, 0]);
  ({ nodes } = await canvas.oneStep(() => page.getByRole("button", { name: "Space across" }).click()));
  expect(nodes.make.x).toBe(310);

  const copy = await canvas.oneStep(() => canvas.press("Control+d"));
  expect([copy.added.length, copy.wires.length]).toEqual([3, 6]);
  await expectNoOverlaps(canvas, 7);
  await canvas.press("Control+z", "Home");
  await canvas.click("begin");
  const { added, wires } = await canvas.oneStep(() => canvas.press("Control+d"));
  expect(wires.slice(3)).toEqual([`make.world>${added[0].id}.world`]);
  await canvas.press("Control+z", "Home");
  await canvas.click("make", { button: "right" });
  const left = await canvas.oneStep(() =>
    page.locator("#context-menu").getByRole("button", { name: "Delete" }).click(),
  );
  expect([Object.keys(left.nodes), left.wires]).toEqual([["start", "begin", "delay"], []]);
});

test("the clipboard works across projects, with fresh ids and inner wires, and refuses by name", async ({
  canvas,
  page,
}) => {
  await canvas.open();
  await canvas.press("Control+a", "Control+c");
  await canvas.oneStep(() => canvas.press("Control+v"));
  await canvas.press("Control+v");
  const twice = await canvas.saved();
  expect([twice.added.length, twice.wires.length]).toEqual([8, 9]);
  expect(new Set(twice.added.map(({ x, y }) => `${x},${y}`)).size).toBe(8);

  await canvas.open("mine");
  await canvas.press("Control+v");
  await expect(canvas.toasts).toContainText("Not pasted: Make World, Begin Simulation, Delay.");
  expect((await canvas.saved()).added).toMatchObject([{ type: "gameplay.start" }]);

  await canvas.press("Control+z");
  await canvas.click("gold");
  expect((await canvas.oneStep(() => canvas.press("Control+x"))).nodes.gold).toBeUndefined();
  await canvas.press("Control+v", "Control+v");
  const before = await canvas.saved();
  expect(before.added.map((node) => node.values.name)).toEqual(["Gold", "Gold2"]);

  await canvas.click("base");
  await canvas.press("Control+c", "PageUp", "Control+v");
  expect((await canvas.saved("main")).added).toMatchObject([{ values: { name: "Base rate2" } }]);
  await canvas.press("PageDown", "Control+z");
  await expect(canvas.area).toHaveAttribute("data-drawn", "main");
  await canvas.press("PageDown");

  for (const text of ["a shopping list", '{"nodes": [{"id": 1}]}', "null"]) {
    await page.getByLabel("Search nodes").fill(text);
    await canvas.press("Control+a", "Control+x");
    await canvas.area.focus();
    await canvas.press("Control+v");
    await expect(canvas.toasts).toContainText("The clipboard does not hold nodes.");
  }
  expect(await canvas.saved()).toEqual(before);
});

test("a comment frame carries its nodes, and keeps them through auto-layout", async ({ canvas, page }) => {
  await canvas.open();
  await canvas.drag([260, -40], [700, 150]);
  await canvas.oneStep(() => canvas.press("c"));
  await canvas.press("Control+z");
  await canvas.drag([260, -40], [700, 150]);
  await canvas.press("c");
  await page.keyboard.type("Set-up");
  await canvas.press("Shift+Enter");
  await page.keyboard.insertText("Makes the world");
  await canvas.press("Enter", "F2", "x");
  await expect(canvas.inspector.getByRole("textbox")).toHaveValue("x");
  await canvas.press("Escape");
  await expect(page.locator(".frame p")).toHaveText("Makes the world");
  await canvas.click(page.locator(".frame strong"), { clickCount: 2 });
  await expect(canvas.inspector.getByRole("textbox")).toBeFocused();

  // A select keeps its plain keys, and lets undo through.
  const colour = canvas.inspector.getByLabel("Colour");
  await colour.focus();
  await canvas.press("ArrowDown", "Backspace");
  await expect(colour).toHaveValue("violet");
  await canvas.press("Control+z");
  await expect(colour).toHaveValue("gray");

  let graph = await canvas.oneStep(() => canvas.drag([400, -40], [400, 60]));
  expect(graph.nodes).toMatchObject({ start: { y: 0 }, make: { y: 100 }, begin: { y: 100 } });
  graph = await canvas.oneStep(() => canvas.drag(page.locator(".frame-grip"), [860, 300]));
  expect(graph.frames).toMatchObject([{ title: "Set-up\nMakes the world", x: 280, y: 40, w: 580, h: 260 }]);

  await canvas.press("Escape");
  const {
    frames: [frame],
    nodes,
  } = await canvas.oneStep(() => canvas.press("Shift+L"));
  const inside = ({ x, y }) => x > frame.x && y > frame.y && x < frame.x + frame.w && y < frame.y + frame.h;
  expect(
    Object.values(nodes)
      .filter(inside)
      .map((node) => node.id),
  ).toEqual(["make", "begin"]);
  await expectNoOverlaps(canvas, 4);
});

test("a file with no positions is laid out, and an unknown node is shown and kept", async ({ canvas, page }) => {
  const project = mine();
  const alien = { id: "alien", type: "future.thing", values: { size: "3" } };
  project.graphs[1].nodes = [...project.graphs[1].nodes.map(({ x, y, ...node }) => node), alien];
  await canvas.open("mine", project);
  await expectNoOverlaps(canvas, 6);
  expect((await canvas.at("base")).x).toBeLessThan((await canvas.at("twice")).x);
  await expect(canvas.card("alien")).toContainText("1 problem");
  expect((await canvas.saved()).nodes.alien).toEqual(alien);

  const place = await canvas.card("more").evaluate((card) => card.style.left);
  await canvas.click("twice");
  await canvas.press("Delete");
  await canvas.saved();
  await page.reload();
  await expect(canvas.card("more")).toHaveCSS("left", place);
});

test("a selection collapses into a function, which opens, changes and expands again", async ({ canvas, page }) => {
  await canvas.open("mine");
  await canvas.click("twice");
  await canvas.click("more", { key: "Shift" });
  const {
    added: [call],
    wires,
  } = await canvas.oneStep(() => canvas.press("Control+g"));
  expect([call.type, wires.length]).toEqual(["gameplay.call", 2]);

  await canvas.click(call.id, { clickCount: 2 });
  await expect(page.getByRole("tab", { name: "Function 1" })).toHaveAttribute("aria-selected", "true");
  await canvas.click(page.locator(".card[data-type='gameplay.input'] .card-title"));
  await page.getByLabel("Port name").fill("dropped");
  await canvas.press("Escape");
  await expect(page.getByLabel("Port name")).toHaveValue("a");
  await page.getByLabel("Port name").fill("amount");
  await canvas.press("Enter");
  expect((await canvas.saved("mine")).wires).toContain(`base.value>${call.id}.amount`);
  await page.getByRole("button", { name: "Add a port" }).click();
  await page.getByLabel("Port type").nth(1).selectOption("bool");

  await page.getByRole("tab", { name: "Main" }).click();
  await page.locator("#palette").getByRole("button", { name: "Function 1" }).click();
  await expect(canvas.selected.locator("[data-side=in] .pin")).toHaveCount(2);
  await expect(canvas.selected.locator(".pin[data-type=bool]")).toHaveCount(1);

  await page.getByRole("tab", { name: "Mine" }).click();
  await canvas.press("Shift+L");
  await canvas.click(call.id);
  await canvas.press("F2");
  await page.keyboard.insertText("Double");
  await canvas.press("Enter");
  await expect(canvas.card(call.id).locator(".card-title")).toHaveText("Double");
  const expanded = await canvas.oneStep(() => canvas.press("Control+Shift+g"));
  expect(Object.values(expanded.nodes).map((node) => node.type)).toEqual(
    expect.arrayContaining(["data.multiply", "data.add"]),
  );
  expect(expanded.wires).toHaveLength(3);
  await canvas.press("Home");
  await expectNoOverlaps(canvas, 5);
});

test("pasted calls bring the functions that the project lacks, nested ones too", async ({ canvas, page, server }) => {
  const graphs = async () => (await server.exportProject(canvas.id)).graphs.map(({ name }) => name);
  await canvas.open("mine");
  await canvas.click("twice");
  await canvas.click("more", { key: "Shift" });
  for (const name of ["Function 1", "Function 2"]) {
    await canvas.press("Control+g");
    await expect(canvas.selected).toHaveText([new RegExp(name)]);
  }
  await canvas.press("Control+a", "Control+c");

  // Here another function has the inner one's id and name.
  const [, , inner] = (await server.exportProject(canvas.id)).graphs;
  const project = mine();
  Object.assign(project.graphs[1], { nodes: [], wires: [] });
  const ends = inner.nodes.filter(({ type }) => type.startsWith("gameplay."));
  project.graphs.push({ ...inner, nodes: ends, wires: [] });
  await canvas.open("mine", project);
  expect((await canvas.oneStep(() => canvas.press("Control+v"))).wires).toHaveLength(2);
  await canvas.press("Control+Enter");
  await expect(page.locator("#world")).toContainText("+5/s");
  await canvas.press("Control+v");
  expect((await canvas.saved()).wires).toHaveLength(4);
  expect(await graphs()).toEqual(["Main", "Mine", "Function 1", "Function 2", "Function 3"]);
  await canvas.press("Control+z", "Control+z");
  await canvas.saved();
  expect(await graphs()).toEqual(["Main", "Mine", "Function 1"]);
});

test("a second World graph is added, renamed, chosen and deleted", async ({ canvas, page }) => {
  await canvas.open();
  await page.getByRole("button", { name: "New graph" }).click();
  await page.getByRole("button", { name: "New World graph" }).click();
  await expect(page.getByText("This graph is empty")).toBeVisible();
  for (const [label, name] of [
    ["Graph name", "World 1"],
    ["Project name", "Mine"],
  ]) {
    await page.getByLabel(label).fill("Dropped");
    await canvas.press("Escape");
    await expect(page.getByLabel(label)).toHaveValue(name);
  }
  await page.getByLabel("Graph name").fill("Moon");
  await canvas.press("Enter");
  await page.getByRole("tab", { name: "Main" }).click();
  await canvas.click(canvas.port("make.worldGraph").locator(".value"));
  await canvas.choose("moon");
  await canvas.click("make", { clickCount: 2 });
  await page.getByRole("button", { name: "Delete this graph" }).click();
  await expect(canvas.card("make")).toContainText("1 problem");
  await expect(canvas.port("make.worldGraph")).toContainText("Missing graph");
  await canvas.press("Control+z");
  await expect(page.getByRole("tab", { name: "Moon" })).toHaveAttribute("aria-selected", "true");
  await page.getByRole("tab", { name: "Main" }).click();
  await expect(canvas.port("make.worldGraph")).toContainText("Moon");
});
