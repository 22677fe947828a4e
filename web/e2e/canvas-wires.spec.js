import { expect, test } from "./canvas.js";

test("wires are drawn from either end, and a refused drop says why", async ({ canvas }) => {
  await canvas.open();
  const midway = async () => {
    await expect(canvas.port("delay.in")).toHaveClass(/\bfits/);
    await expect(canvas.port("delay.seconds")).toHaveClass(/misfits/);
  };
  expect((await canvas.oneStep(() => canvas.drag("begin.next", "delay.in", { midway }))).wires).toContain(
    "begin.next>delay.in",
  );

  // A flow output has one wire, so the new one takes the old one's place.
  const { wires } = await canvas.oneStep(() => canvas.drag("delay.in", "start.next"));
  expect(wires).toContain("start.next>delay.in");
  expect(wires).not.toContain("start.next>make.in");

  await canvas.drag("make.world", "delay.seconds");
  await expect(canvas.toasts).toContainText("Make World · World gives world, but Delay · Seconds takes number.");
  await canvas.drag("start.next", "make.next");
  await expect(canvas.toasts).toContainText("both outputs");
  expect((await canvas.saved()).wires).toEqual(wires);
});

test("wires are moved, broken, selected and rerouted", async ({ canvas }) => {
  await canvas.open();
  let graph = await canvas.oneStep(() => canvas.drag("make.in", "delay.in", { key: "Control" }));
  expect(graph.wires).toEqual(["make.next>begin.in", "make.world>begin.world", "start.next>delay.in"]);
  graph = await canvas.oneStep(() => canvas.click("delay.in", { key: "Alt" }));
  expect(graph.wires).toEqual(["make.next>begin.in", "make.world>begin.world"]);

  const middle = await canvas.between("make.next", "begin.in");
  graph = await canvas.oneStep(() => canvas.click(middle, { clickCount: 2 }));
  expect(graph.via).toHaveLength(1);
  graph = await canvas.oneStep(() => canvas.drag(middle, [580, -60]));
  expect(graph.via).toEqual([[580, -60]]);
  graph = await canvas.oneStep(() => canvas.click([580, -60], { key: "Alt" }));
  expect(graph.via).toEqual([]);

  graph = await canvas.oneStep(() => canvas.click(middle, { key: "Alt" }));
  expect(graph.wires).toEqual(["make.world>begin.world"]);
  await canvas.click(await canvas.between("make.world", "begin.world"));
  expect((await canvas.oneStep(() => canvas.press("Delete"))).wires).toEqual([]);
});

test("a node dropped on a wire is spliced in, and one undo restores the wire", async ({ canvas, page }) => {
  await canvas.open();
  let graph = await canvas.oneStep(async () => canvas.drag("delay", await canvas.between("start.next", "make.in")));
  expect(graph.wires).toEqual(expect.arrayContaining(["start.next>delay.in", "delay.next>make.in"]));
  expect(graph.wires).not.toContain("start.next>make.in");
  await canvas.press("Control+z");

  const entry = page.locator("#palette").getByRole("button", { name: "Set Playspeed" });
  graph = await canvas.oneStep(async () => canvas.drag(entry, await canvas.between("make.next", "begin.in")));
  const [{ id }] = graph.added;
  expect(graph.wires).toEqual(expect.arrayContaining([`make.next>${id}.in`, `${id}.next>begin.in`]));
});

test("a wire dropped on empty canvas offers the nodes that fit, and on a card its hidden ports", async ({
  canvas,
  page,
}) => {
  await canvas.open();
  const { added, wires } = await canvas.oneStep(async () => {
    await canvas.drag("make.world", [600, 220]);
    await expect(canvas.options.locator("strong")).toHaveText(["Begin Simulation", "Dispose World"]);
    await canvas.choose("dispose");
  });
  expect(wires).toContain(`make.world>${added[0].id}.world`);

  await page.getByRole("tab", { name: "Mine" }).click();
  await canvas.area.focus();
  await canvas.press("Tab");
  await canvas.choose("generator");
  const [{ id }] = (await canvas.saved()).added;
  await canvas.press("Home");
  await expect(canvas.port(`${id}.cycle`)).toHaveCount(0);
  await canvas.drag("base.value", id);
  await canvas.choose("cycle");
  await expect(canvas.port(`${id}.cycle`)).toHaveClass(/wired/);
  expect((await canvas.saved()).wires).toContain(`base.value>${id}.cycle`);
});
