import { readFile } from "node:fs/promises";
import { expectAccessible } from "./accessible.js";
import { expect, test } from "./fixture.js";
import { Game } from "./game.js";
import { FlowMap } from "./map.js";
import { node, projectOf } from "./projects.js";

test("Workshop's bottleneck is named, and one drag fixes it in the running game", async ({ page, context }) => {
  const [game, map] = [new Game(page), new FlowMap(page)];
  await page.goto("/");
  await game.button("Workshop").click();
  await expect(map.verdict).toHaveText(/^Bottleneck: Miner\./);
  await game.run();
  await expect(map.moment).toHaveText(/^Live/);
  await expect(map.box("smelter")).toContainText("50% · short of Ore");
  await expect.poll(() => map.moves()).toBe(true);
  await game.skip("1 hour");
  await expect(map.moment).toHaveText(/^Live · 01:/);
  await expect(map.box("logs")).toHaveAttribute("data-state", "full");
  const other = new FlowMap(await context.newPage());
  await other.page.goto(page.url());
  await page.bringToFront();

  await map.drag(map.label("miner makes ore"), [70, 0]);
  await expect(map.verdict).toHaveText(/^Bottleneck: Cartwright\./);
  await expect(map.label("cartwright makes carts")).toHaveText("0.2/s");
  await expect(map.moment).toHaveText(/^Live · 01:/);
  await expect(other.label("cartwright makes carts")).toHaveText("0.2/s");
  await page.keyboard.press("Control+z");
  await expect(map.label("miner makes ore")).toHaveText("0.5/s");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.speed("x1");
  await expect.poll(() => map.moves()).toBe(false);
  await game.button("Stop").click();
  const [run] = await (
    await page.request.get(`/api${new URL(page.url()).pathname.replace("/p/", "/projects/")}/runs`)
  ).json();
  await page.goto(`/runs/${run.id}`);
  await expect(map.moment).toHaveText(/^Replay/);
});

test("a newcomer builds an economy without leaving the Map", async ({ page, server }) => {
  const [game, map] = [new Game(page), new FlowMap(page)];
  const id = await server.importProject(await readFile("examples/starter.json", "utf8"));
  const named = (name) =>
    map.view.locator("[data-box]", { has: page.locator(".fm-name").getByText(name, { exact: true }) });
  const choose = (title) => page.getByRole("option", { name: title }).first().click();
  const saved = async (name) =>
    (await server.exportProject(id)).graphs[1].nodes.find(({ values }) => values?.name === name);
  const add = async (kind, name) => {
    await game.button(`Add a ${kind}`).click();
    await expect(page.locator("#inspector textarea:focus")).toHaveValue(kind);
    await page.keyboard.insertText(name);
    await page.keyboard.press("Enter");
    await expect(named(name)).toBeVisible();
    await map.detail.getByRole("button", { name: "Close" }).click();
  };
  const join = (from, to) => map.drag(named(from).locator(".fm-name"), named(to));
  await page.goto(`/p/${id}#view=map`);
  await expect(map.label("income makes gold")).toHaveText("1/s");

  await add("Resource", "Bar");
  await add("Generator", "Forge");
  await join("Forge", "Bar");
  await expect(named("Forge")).toHaveAttribute("aria-description", /Makes Bar/);
  await join("Gold", "Forge");
  await expect(named("Forge")).toHaveAttribute("aria-description", /Takes Gold/);
  expect((await saved("Forge")).values).toMatchObject({
    produces: "Bar",
    consumes: "Gold",
    use: "1",
    currency: "Gold",
  });
  await join("Bar", "Mine");
  await choose("Mine is paid for in Bar In place of Gold");
  await expect(named("Mine")).toContainText("10 Bar");

  await add("Recipe", "Melt");
  await join("Bar", "Melt");
  await expect(named("Melt")).toHaveAttribute("aria-description", /Takes Bar/);
  await map.drag(map.view.locator('[data-label^="n"][data-label*=" feeds "]'), [140, 0]);
  await expect.poll(async () => (await saved("Melt")).values.takes).toBe("Bar: 4");

  await named("Mine").locator(".fm-name").click();
  await game.button("Make a table").click();
  await expect(page.locator("#table-editor")).toContainText("0.5");
  await page.keyboard.press("Escape");
  await map.box("mine#1").locator(".fm-name").click();
  await expect(map.detail).toContainText("Table, row 1");
  await map.detail.getByLabel("Rate").fill("3");
  await page.keyboard.press("Enter");
  await expect(map.label("mine#1 makes gold")).toHaveText("3 each");
  await page.keyboard.press("Escape");
  await map.drag(map.view.locator('[data-arrow="mine#1 makes gold"] .fm-head'), named("Bar"));
  await expect
    .poll(async () => (await saved("Table")).table)
    .toEqual([
      ["name", "cost", "rate", "produces"],
      ["Mine", "10", "3", "Bar"],
    ]);

  await map.label("income makes gold").click();
  await page.keyboard.press("Delete");
  await expect(map.box("income")).toHaveClass(/troubled/);
  await expect(map.moment).toHaveText(/problems/);
  await page.keyboard.press("Control+z");
  await expect(map.moment).toHaveText("At the start");
});

test("edits on a table's rows change those rows and nothing else", async ({ page, server }) => {
  const map = new FlowMap(page);
  const table = [
    ["name", "rate"],
    ["Mine", "1,500"],
    ["Forge", "2"],
  ];
  const nodes = [
    node("gold", "world.resource", { name: "Gold" }),
    node("coal", "world.resource", { name: "Coal", cap: "50" }),
    { ...node("list", "data.table", { name: "Works" }), table },
    node("works", "world.generator", { currency: "Gold", cost: "10", produces: "Gold" }),
  ];
  const id = await server.importProject(projectOf(nodes, ["list.rows > works.rows"]));
  const saved = async () => (await server.exportProject(id)).graphs[1].nodes;
  const rows = async () => (await saved())[2].table.map(String);
  await page.goto(`/p/${id}#view=map`);

  await map.drag(map.label("works#1 makes gold"), [70, 0]);
  await expect(map.label("works#1 makes gold")).toHaveText("3K each");
  await map.drag(map.box("coal").locator(".fm-note"), map.box("works#2"));
  await page.getByRole("option", { name: "Forge consumes Coal" }).click();
  await expect.poll(rows).toEqual(["name,rate,use,consumes", "Mine,3000,,", "Forge,2,1,Coal"]);
  expect((await saved())[1].values.cap).toBe("50");

  await expect(map.label("coal feeds works#2")).toBeVisible();
  await map.box("works#1").locator(".fm-name").click();
  await expect(map.detail).toContainText("Cost all rows");
  await page.keyboard.press("Delete");
  await expect(map.box("works#1")).toContainText("Forge");
  await expect(map.detail).toBeHidden();

  for (const [key, name] of Object.entries({ "works#1": "Kiln", works: "Shops" })) {
    await map.box(key).locator(".fm-name").click();
    await map.detail.getByLabel("Name").fill(name);
    await page.keyboard.press("Enter");
    await expect(map.box(key)).toContainText(name);
    await page.keyboard.press("Escape");
  }
});

test("the Map shows a forecast's moment, explains it, and leaves as words or a file", async ({ page, server }) => {
  const [game, map] = [new Game(page), new FlowMap(page)];
  const id = await server.importProject(await readFile("examples/tycoon.json", "utf8"));
  await page.goto(`/p/${id}#view=map&desk=balance`);
  await expect(map.moment).toHaveText("At the start");
  await expect(page.locator("#forecast [data-result='amount:Cash']")).not.toContainText("…");
  await page.locator("#forecast .u-over").hover();
  await expect(map.moment).toHaveText(/^Forecast · .+ · \d/);
  await map.label("boat#1 makes cash").click();
  await expect(map.detail).toContainText("Fleet size, on speed");
  await expect(map.detail).toContainText("Fleet, row 1");

  await game.button("The Map in words").click();
  await expect(page.locator("#map-outline")).toContainText(/Rowboat \(generator\) ×\d+, .+\/s to Cash\. Makes Cash\./);
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await game.button("Export the Map as SVG").click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /data-label="boat#1 makes cash" data-moving="true"/,
  );

  await game.button("The Map in words").click();
  await map.detail.getByRole("button", { name: "Close" }).click();
  await game.button("Build desk").click();
  await expect(map.moment).toHaveText("At the start");
  await map.view.locator('[data-box="refit"] .fm-fold').click();
  await expect(map.box("refit#24")).toBeAttached();
  await map.showCards();
  await page.reload();
  await expect(page.locator(".card").first()).toBeVisible();
});
