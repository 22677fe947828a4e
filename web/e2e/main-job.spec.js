import { readFile } from "node:fs/promises";
import { expect, test } from "./canvas.js";
import { Game } from "./game.js";
import { FlowMap } from "./map.js";

test("a newcomer designs a graph, runs it, keeps it and shares it", async ({ page, server, canvas, browser }) => {
  test.slow();
  const game = new Game(page);
  const offered = (type) => page.locator(`#palette [data-type="${type}"]`);

  await test.step("open the bakery, and find only what each graph allows", async () => {
    await page.goto("/");
    await game.button("Bakery").click();
    await new FlowMap(page).showCards();
    await page.getByRole("tab", { name: "Main" }).click();
    await expect(canvas.area).toHaveAttribute("data-drawn", "main");
    canvas.id = new URL(page.url()).pathname.split("/")[2];
    await expect(offered("idle.delay")).toBeVisible();
    await expect(offered("world.income")).toBeHidden();
    await page.getByRole("tab", { name: "Bakery" }).click();
    await expect(offered("world.income")).toBeVisible();
    await expect(offered("idle.delay")).toBeHidden();

    for (const [edit, reason] of [
      [{ op: "addNode", value: { id: "x", type: "world.resource" } }, /Idle graph/],
      [{ op: "addWire", value: { from: "make.world", to: "famous.condition" } }, /world/],
    ]) {
      const data = { edits: [{ graph: "main", ...edit }] };
      const refusal = await page.request.post(`/api/projects/${canvas.id}/edits`, { data });
      expect(refusal.status()).toBe(422);
      expect((await refusal.json()).error.message).toMatch(reason);
    }
  });

  await test.step("add, move, wire, edit and delete nodes", async () => {
    const before = await canvas.saved();
    await canvas.area.focus();
    const view = await canvas.camera();
    await page.mouse.move(640, 300);
    await canvas.holding("Control", () => page.mouse.wheel(0, -20));
    await page.mouse.wheel(0, 30);
    await expect.poll(() => canvas.camera()).not.toEqual(view);

    await page.getByPlaceholder("Search nodes").fill("income");
    await offered("world.income").click();
    const tips = Object.keys((await canvas.saved()).nodes).find((id) => !before.nodes[id]);
    await canvas.oneStep(() => canvas.drag(tips, [1280, 0]));
    await canvas.oneStep(() => canvas.drag("coins.thing", `${tips}.resource`));
    await canvas.click(tips);
    await canvas.inspector.getByLabel("Rate", { exact: true }).fill("99");
    await canvas.press("Enter");
    await canvas.click("crowd");
    const { nodes, wires } = await canvas.oneStep(() => canvas.press("Delete"));
    expect(nodes[tips].values.rate).toBe("99");
    expect(wires).toContain(`coins.thing>${tips}.resource`);
    expect(nodes.crowd).toBeUndefined();
  });

  await test.step("run it and play", async () => {
    await game.run();
    await expect(game.part("Coins", "rate")).toHaveText("+100/s");
    await expect.poll(() => game.amount("Coins")).toBeGreaterThan(100);
    await expect(canvas.card("coins").locator(".live")).toHaveText(/^\d{3}|K$/);
    await expect(page.locator("#run-chart canvas")).toBeVisible();
    await expect(page.locator('.chart-legend [data-key="Coins"]')).toHaveText(/Coins\s*(\d{3}|.*K)/);

    await game.speed("x0");
    const [coins, ticks] = [await game.amount("Coins"), await game.ticks()];
    await game.part("Baker", "buy").click();
    await expect(game.part("Baker", "owned")).toHaveText("1");
    await game.button("Knead").click();
    await expect(game.part("Bread", "amount")).toHaveText("1");
    expect(await game.amount("Coins")).toBeCloseTo(coins - 15);
    expect(await game.ticks()).toBe(ticks);
    for (const speed of ["x1", "x2", "x4"]) await game.speed(speed);
    await expect.poll(() => game.ticks()).toBeGreaterThan(ticks + 60);
  });

  await test.step("restart the server, then export and import", async () => {
    const before = await server.exportProject(canvas.id);
    await server.restart();
    await page.reload();
    expect(await server.exportProject(canvas.id)).toEqual(before);
    await expect(game.part("Baker", "owned")).toHaveText("1");

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Export" }).click();
    const buffer = await readFile(await (await download).path());
    const home = await page.context().newPage();
    await home.goto("/");
    await home.locator("#import-file").setInputFiles({ name: "Bakery.json", mimeType: "application/json", buffer });
    await home.waitForURL(/\/p\//);
    expect(await server.exportProject(new URL(home.url()).pathname.split("/")[2])).toEqual(before);
    await home.close();
  });

  const visitor = await (await browser.newContext()).newPage();
  const watched = new Game(visitor);

  await test.step("share it: a visitor watches the same run", async () => {
    await game.speed("x0");
    await game.button("Share").click();
    await page.locator("#links .primary").click();
    await visitor.goto(await page.locator("#link-address").inputValue());
    await canvas.press("Escape");
    await expect(visitor.locator('.card[data-node="make"]')).toBeVisible();
    await expect(watched.status).toHaveText("Paused");
    expect(await watched.ticks()).toBe(await game.ticks());
    await expect(watched.button("Knead")).toBeDisabled();
    await expect(watched.button("Stop")).toBeHidden();
    await game.button("Knead").click();
    await expect(watched.part("Bread", "amount")).toHaveText("2");
  });

  await test.step("stop, and see the ending", async () => {
    const pressed = Date.now();
    await game.button("Stop").click();
    await expect(game.status).toHaveText("Ending");
    await expect(game.panel.locator(".closing")).toBeVisible();
    await expect(game.status).toHaveText("Stopped");
    expect(Date.now() - pressed).toBeGreaterThanOrEqual(2000);
    await expect(watched.status).toHaveText("Stopped");
  });

  await test.step("the visitor forks it, and runs the fork", async () => {
    await visitor.getByRole("button", { name: /Fork/ }).click();
    await watched.run();
    expect(visitor.url()).not.toContain(canvas.id);
    await expect(watched.part("Coins", "rate")).toHaveText("+100/s");
    await visitor.context().close();
  });
});
