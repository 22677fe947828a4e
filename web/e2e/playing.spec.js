import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { expect, test } from "./canvas.js";
import { showPanel } from "./desks.js";
import { Game } from "./game.js";
import { node, projectOf } from "./projects.js";

const shop = { currency: "Gold", produces: "Gold" };

const economy = () =>
  projectOf(
    [
      node("bank", "data.parameter", { name: "Bank", value: "70" }),
      node("gold", "world.resource", { name: "Gold", initial: "Bank" }),
      node("farm", "world.generator", { name: "Farm", cost: "10", growth: "2", rate: "1", ...shop }),
      node("mill", "world.generator", { name: "Mill", cost: "100", rate: "50", cycle: "120", ...shop }),
      node("plough", "world.upgrade", {
        name: "Plough",
        currency: "Gold",
        cost: "1",
        requires: "Farm.owned >= 3",
        target: "Farm",
        factor: "2",
      }),
      node("chips", "world.resource", { name: "Chips" }),
      node("ascend", "world.prestige", { name: "Ascend", gives: "Chips", gain: "Farm.owned", resets: "Gold, Farm" }),
      node("rich", "world.milestone", { name: "Rich", when: "Gold >= 36000" }),
      node("dig", "gameplay.action", { name: "Dig", key: "f" }),
      node("find", "gameplay.change", { resource: "Gold", amount: "1" }),
      node("note", "gameplay.log", { message: "<b>dug</b>", value: "Gold" }),
    ],
    ["dig.next > find.in", "find.next > note.in"],
  );

async function startPaused({ page, canvas }, project = economy()) {
  await canvas.open("game", project);
  const game = new Game(page);
  await game.run();
  await game.speed("x0");
  return game;
}

test("the rows of a long list that are out of sight catch up, though no more frames come", async ({ page, canvas }) => {
  const goods = Array.from({ length: 40 }, (_, i) => node(`r${i}`, "world.resource", { name: `Good${i}` }));
  const pay = (i) => node(`pay${i}`, "gameplay.change", { resource: `Good${i}`, amount: "7" });
  const nodes = [...goods, node("dig", "gameplay.action", { name: "Dig", key: "f" }), pay(0), pay(39)];
  const game = await startPaused({ page, canvas }, projectOf(nodes, ["dig.next > pay0.in", "pay0.next > pay39.in"]));
  await expect(game.part("Good39", "amount")).not.toBeInViewport();
  await page.keyboard.press("f");
  await expect(game.part("Good0", "amount")).toHaveText("7");
  await expect(game.part("Good39", "amount")).toHaveText("7");
});

test("the world panel plays as an idle game", async ({ page, canvas }) => {
  const game = await startPaused({ page, canvas });
  await expect(game.part("Plough", "buy")).toBeHidden();
  await game.button("10").click();
  await expect(game.part("Farm", "price")).toHaveText("10.3K Gold");
  await expect(game.part("Farm", "buy")).toBeDisabled();
  await game.panel.getByRole("button", { name: "Max" }).click();
  await expect(game.part("Farm", "verb")).toHaveText("Buy ×3");
  await game.part("Farm", "buy").click();
  await expect(game.part("Gold", "amount")).toHaveText("0");
  await expect(game.part("Mill", "verb")).toHaveText("in 33 s");

  await page.keyboard.press("f");
  await game.part("Plough", "buy").click();
  await game.part("Gold", "rate").click();
  await expect(game.part("Gold", "breakdown")).toContainText(/Farm\s*\+6\/s\s*1 × 3 owned × 2 \(Plough\)/);
  await showPanel(page, "Log");
  await expect(page.locator("#log-rows li")).toHaveText([/<b>dug<\/b>\s*1$/]);

  const ticks = await game.ticks();
  await game.skip("To the next milestone");
  await expect(game.part("Gold", "amount")).toHaveText("36.0K");
  expect(await game.ticks()).toBe(ticks + 360_000);
  await showPanel(page, "Milestones");
  await expect(page.locator("#milestone-rows tr")).toHaveText([/Rich\s*1 h 40 min/]);
  await expect(page.locator("#gap-rows tr").first()).toHaveText(/1 h 40 min.*Still waiting/);

  await game.button("1").click();
  await game.part("Mill", "buy").click();
  await game.skip("1 minute");
  await expect(game.part("Mill", "cycle")).toHaveCSS("--fill", "0.5000");
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() => window.axe.run("#game, #run-controls, .dock"));
    expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact))).toEqual([]);
  }
  await game.button("Ascend").click();
  await expect(game.part("Chips", "amount")).toHaveText("3");
  await expect(game.part("Farm", "owned")).toHaveText("0");
});

test("a scenario starts a run at 1e309, which the page and the chart keep", async ({ page, server, canvas }) => {
  await canvas.open("game", economy());
  const game = new Game(page);
  await game.button("Scenarios").click();
  await game.button("Edit scenarios…").click();
  await game.button("Add scenario").click();
  await page.keyboard.type("Whale");
  await page.getByLabel("Bank in scenario 1").fill("1e309");
  await game.button("Done").click();
  await game.button("Scenarios").click();
  await game.button("Whale").click();
  await expect(game.part("Gold", "amount")).toHaveText("1.00e309");
  await expect(game.part("Gold", "amount")).toHaveAttribute("title", "1e309");
  expect((await server.exportProject(canvas.id)).scenarios).toEqual([{ name: "Whale", values: { Bank: "1e309" } }]);

  await expect(game.part("Mill", "price")).toHaveText("100 Gold");
  await game.button("10").click();
  await game.button("Number format").click();
  await page.getByRole("button", { name: "Scientific" }).click();
  await expect(game.part("Mill", "price")).toHaveText("1.00e3 Gold");

  const exported = async (name) => {
    const download = page.waitForEvent("download");
    await game.button("Export the chart").click();
    await game.button(name).click();
    return readFile(await (await download).path());
  };
  expect(String(await exported("Values as CSV"))).toMatch(/tick,seconds,"Gold","Chips"\n\d+,[\d.]+,1e309,0\n/);
  expect((await exported("Picture as PNG")).toString("latin1", 1, 4)).toBe("PNG");
});

test("a fault names its node and goes there, and a project with problems does not run", async ({ page, canvas }) => {
  const project = economy();
  project.graphs[1].nodes.find(({ id }) => id === "find").values.amount = "1 / Farm.owned";
  const game = await startPaused({ page, canvas }, project);
  await page.getByRole("tab", { name: "Main" }).click();
  await game.button("Dig").click();
  await expect(game.status).toHaveText("Failed");
  await expect(game.panel.getByRole("alert")).toContainText("division by zero");
  await game.button("Change Resource").and(game.panel.locator("button")).click();
  await expect(canvas.selected).toHaveAttribute("data-node", "find");

  await canvas.inspector.getByLabel("Amount", { exact: true }).fill("Gould");
  await canvas.press("Enter");
  await game.button("Run").click();
  await expect(page.locator("#problems")).toBeVisible();
  await expect(page.locator("#problems")).toContainText("Gould");
});

test("a skip that must step says why, shows progress and can be cancelled", async ({ page, canvas }) => {
  const nodes = [
    node("tick", "gameplay.tick"),
    node("loop", "gameplay.repeat", { count: "1000" }),
    node("add", "gameplay.change", { resource: "Gold", amount: "Step" }),
    node("gold", "world.resource", { name: "Gold" }),
    node("step", "data.formula", { name: "Step", formula: "1000 + 234.5" }),
    node("drip", "world.income", { resource: "Gold" }),
    node("open", "gameplay.start"),
    node("nap", "gameplay.wait", { seconds: "30d" }),
  ];
  const wires = ["tick.next > loop.in", "loop.body > add.in", "step.value > drip.rate", "open.next > nap.in"];
  const game = await startPaused({ page, canvas }, projectOf(nodes, wires));
  await expect(game.panel.locator("[data-part=stepping] .node-link")).toHaveText("On Tick");
  await expect(canvas.card("nap")).toContainText("Waiting");
  const pin = await canvas.at("step.value");
  await page.mouse.move(pin.x, pin.y);
  await expect(page.getByText("1,234.5")).toBeVisible();

  await game.skip("1 week");
  await expect(game.panel.locator("[data-part=progress]")).toContainText(/Skipping: .* of 7 d/);
  await game.button("Cancel").click();
  await expect(game.status).toHaveText("Paused");
  expect(await game.ticks()).toBeLessThan(7 * 86400 * 60);
});

test("the page stays the same size over hours of world time", async ({ page, canvas }) => {
  const nodes = [
    node("gold", "world.resource", { name: "Gold", initial: "1" }),
    node("farm", "world.generator", { name: "Farm", cost: "1", growth: "1.01", rate: "1", ...shop }),
    node("bot", "gameplay.autoBuy", { among: "Farm" }),
    node("every", "gameplay.every", { seconds: "1" }),
    node("note", "gameplay.log", { message: "Gold", value: "Gold" }),
  ];
  const game = await startPaused({ page, canvas }, projectOf(nodes, ["every.next > note.in"]));
  await game.speed("x4");
  const devtools = await page.context().newCDPSession(page);
  let hours = 0;
  async function sizeAfter(more) {
    for (const end = hours + more; hours < end; ) {
      await showPanel(page, hours % 2 ? "Charts" : "Log");
      await game.skip("1 hour");
      await expect(game.clock).toHaveText(new RegExp(`^0?${++hours}:`));
    }
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    return { usedSize, ...(await devtools.send("Memory.getDOMCounters")) };
  }
  const [early, late] = [await sizeAfter(2), await sizeAfter(4)];
  expect(late.nodes).toBeLessThan(early.nodes * 1.1);
  expect(late.jsEventListeners).toBeLessThan(early.jsEventListeners * 1.1);
  expect(late.usedSize).toBeLessThan(early.usedSize * 1.3);
});

test("a phone shows the game without scrolling sideways, and it outlives a crash", async ({ page, server, canvas }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  const game = await startPaused({ page, canvas });
  await game.part("Farm", "buy").click();
  await expect(game.part("Farm", "owned")).toHaveText("1");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

  const ticks = await game.ticks();
  await server.stop("SIGKILL");
  await expect(game.status).toHaveText("Reconnecting");
  await server.start();
  await expect(game.status).toHaveText("Paused");
  await game.part("Farm", "buy").click();
  await expect(game.part("Farm", "owned")).toHaveText("2");
  expect(await game.ticks()).toBe(ticks);
});

test("a player sells, crafts and draws", async ({ page, canvas }) => {
  const drops = [
    ["name", "weight", "gives", "amount", "pity"],
    ["Coins", "9", "Gold", "50", ""],
    ["Golden farm", "1", "Farm", "1", "10"],
  ];
  const farm = { name: "Farm", cost: "30", growth: "2", rate: "1", refund: "0.5", ...shop };
  const project = projectOf(
    [
      node("gold", "world.resource", { name: "Gold", initial: "90" }),
      node("wood", "world.resource", {
        name: "Wood",
        initial: "30",
        section: "Materials",
        description: "From the hills",
      }),
      node("plank", "world.resource", { name: "Plank", section: "Materials" }),
      node("farm", "world.generator", { ...farm, icon: "★", section: "Land", description: "Grows coins on stalks" }),
      node("saw", "world.recipe", { name: "Saw", takes: "Wood: 3, Gold: 1", gives: "Plank: 2", seconds: "100" }),
      node("chest", "world.loot", { name: "Chest", takes: "Wood: 5" }),
      { ...node("drops", "data.table", { name: "Drops" }), table: drops },
    ],
    ["drops.rows > chest.rows"],
  );
  const game = await startPaused({ page, canvas }, project);
  await expect(game.part("Farm", "adds")).toHaveText("Next: +1 Gold/s");
  await game.part("Farm", "buy").click();
  await game.part("Farm", "sell").click();
  await expect(game.part("Gold", "amount")).toHaveText("75");
  await game.part("Saw", "buy").click();
  await expect(game.part("Saw", "adds")).toHaveText("1 queued");
  await game.part("Chest", "buy").click();
  await expect(game.part("Wood", "amount")).toHaveText("22");
  await expect(game.panel.getByRole("row", { name: "Golden farm" })).toContainText(/10%\s*15.4%/);
});
