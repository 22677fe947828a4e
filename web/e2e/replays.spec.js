import axe from "axe-core";
import { showPanel } from "./desks.js";
import { expect, test } from "./fixture.js";
import { Game } from "./game.js";

const node = (id, type, x, y, values = {}) => ({ id, type, x, y, values });
const wire = (from, to) => ({ from, to });

// Gold grows by 1 a second, and every 10 s a gift of twice the farms owned, plus one, is paid.
const pond = {
  format: 1,
  name: "Pond",
  graphs: [
    {
      id: "pond",
      name: "Pond",
      profile: "world",
      nodes: [
        node("gold", "world.resource", 0, 0, { name: "Gold", initial: "10" }),
        node("farm", "world.generator", 300, 0, {
          name: "Farm",
          currency: "Gold",
          cost: "10",
          produces: "Gold",
          rate: "1",
        }),
        node("every", "gameplay.every", 600, 0, { seconds: "10" }),
        node("gift", "gameplay.change", 900, 0, { resource: "Gold" }),
        node("size", "data.formula", 600, 140, { formula: "2 * Farm.owned + 1" }),
      ],
      wires: [wire("every.next", "gift.in"), wire("size.value", "gift.amount")],
    },
    {
      id: "main",
      name: "Main",
      profile: "idle",
      nodes: [
        node("start", "gameplay.start", 0, 0),
        node("make", "idle.makeWorld", 300, 0, { worldGraph: "pond" }),
        node("begin", "idle.beginSimulation", 600, 0),
        node("pause", "idle.setPlayspeed", 900, 0, { speed: "0" }),
      ],
      wires: [
        wire("start.next", "make.in"),
        wire("make.next", "begin.in"),
        wire("make.world", "begin.world"),
        wire("begin.next", "pause.in"),
      ],
    },
  ],
};

/** Records a run that buys a farm on tick 300 and stops on tick 3,900. */
async function record({ server, request }) {
  const project = await server.importProject(pond);
  const { id } = await (await request.post(`/api/projects/${project}/runs`)).json();
  const commands = [
    { type: "skip", seconds: 5 },
    { type: "buy", item: "Farm" },
    { type: "skip", seconds: 60 },
    { type: "playspeed", speed: 0 },
    { type: "stop" },
  ];
  for (const data of commands) await expect(await request.post(`/api/runs/${id}/commands`, { data })).toBeOK();
  return { project, id };
}

async function goTo(page, tick) {
  await page.getByRole("spinbutton", { name: "Tick" }).fill(String(tick));
  await page.keyboard.press("Enter");
  await onTick(page, tick);
}

const onTick = (page, tick) =>
  expect(page.locator("#run-clock")).toHaveAttribute("title", `Tick ${tick.toLocaleString("en")}`);

async function breakOnGift(page) {
  await page.locator('.card[data-node="gift"]').click({ position: { x: 60, y: 14 } });
  await page.keyboard.press("F9");
  await expect(page.locator('.card[data-node="gift"]')).toContainText("Breakpoint");
}

async function watch(page, formula) {
  await page.getByRole("textbox", { name: "Formula to watch" }).fill(formula);
  await page.keyboard.press("Enter");
  return page.locator("#watches li").last().locator("[data-part=value]");
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run("#timeline, .topbar, .dock"));
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("a run is reopened from its list, scrubbed, stepped and branched", async ({ page, server, request }) => {
  const { project } = await record({ server, request });
  const game = new Game(page);
  await page.goto(`/p/${project}`);
  await showPanel(page, "Runs");
  await expect(page.locator("#run-list tbody tr")).toContainText(["Stopped"]);
  await page.getByRole("link", { name: "Run 1", exact: true }).click();
  await expect(page.locator("#timeline")).toContainText("Hashes agree");
  await onTick(page, 3900);
  await expect(game.part("Gold", "amount")).toHaveText("78");
  await expectAccessible(page);

  await goTo(page, 300);
  await expect(game.part("Farm", "owned")).toHaveText("1");
  await page.getByRole("button", { name: "Step back" }).click();
  await onTick(page, 299);
  await expect(game.part("Farm", "owned")).toHaveText("0");
  await page.getByRole("slider", { name: "Tick" }).fill("1500");
  await expect(game.part("Gold", "amount")).toHaveText("26");
  await page.getByRole("button", { name: "Step forward" }).click();
  await onTick(page, 1501);
  await page.getByRole("combobox", { name: "Speed of playing" }).selectOption("3600");
  await game.button("Play").click();
  await onTick(page, 3900);

  await goTo(page, 299);
  await game.button("Branch from here").click();
  await expect(game.status).toHaveText("Paused");
  await onTick(page, 299);
  await game.button("Step").click();
  await onTick(page, 300);
  await expect(game.part("Farm", "owned")).toHaveText("0");
  await showPanel(page, "Runs");
  await expect(page.locator("#run-list tbody tr")).toContainText(["Branched from run 1 on tick 299", "Stopped"]);
});

test("the same commands replay on the edited graph", async ({ page, server, request }) => {
  const { project, id } = await record({ server, request });
  const edits = [{ op: "setValue", graph: "pond", id: "farm", port: "cost", value: "11" }];
  await request.post(`/api/projects/${project}/edits`, { data: { edits } });
  await page.goto(`/runs/${id}`);
  await expect(page.locator('.card[data-node="farm"]')).not.toContainText("11");
  await page.getByRole("button", { name: "Replay on the edited graph" }).click();
  await expect(page.locator("#timeline")).toContainText("Refused: 1 of 4, the first on tick 300, cannot afford Farm");
  await expect(new Game(page).part("Gold", "amount")).toHaveText("16");
});

test("a replay is downloaded, imported and shared, and says where it parts ways", async ({
  page,
  server,
  request,
  browser,
}) => {
  const { id } = await record({ server, request });
  await page.goto(`/runs/${id}`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download run 1" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("Pond run 1.replay");
  const file = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  const upload = (text) =>
    page
      .locator("#import-file")
      .setInputFiles({ name: "Pond.replay", mimeType: "application/json", buffer: Buffer.from(text) });

  await page.goto("/");
  await upload(file.slice(0, -30));
  await expect(page.locator("#import-error")).toContainText(/line \d+: the file is cut short/);
  await upload(file.replace(/"engine": \d+/, '"engine": 0').replace("2 * Farm.owned", "3 * Farm.owned"));
  await expect(page.locator("#timeline").getByRole("alert")).toContainText(
    /parts ways on tick 3900.*last agreed on tick 300/,
  );

  await goTo(page, 777);
  await page.getByRole("button", { name: "Share this replay" }).click();
  await page.getByRole("button", { name: "Create and copy a link" }).click();
  await expect(page.locator("#run-link")).toHaveValue(/tick=777/);
  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(await page.locator("#run-link").inputValue());
  await onTick(visitor, 777);
  await expect(visitor.getByRole("button", { name: "Branch from here" })).toHaveCount(0);
  await visitor.context().close();
});

test("a breakpoint halts a live run with its wires' values, and is found again in the replay", async ({
  page,
  server,
}) => {
  const game = new Game(page);
  await page.goto(`/p/${await server.importProject(pond)}`);
  await breakOnGift(page);
  await game.button("Run").click();
  await expect(game.status).toHaveText("Paused");
  await game.skip("1 minute");
  await expect(game.status).toHaveText("At a breakpoint");
  await onTick(page, 600);
  await expect(page.locator("#hits")).toContainText(/Change Resource\s*Amount\s*1\s*← Formula\s*1/);
  await expect(page.locator('.card[data-node="size"]')).toContainText("→ 1");
  await expect(await watch(page, "Glod")).toContainText('"Gold"');
  const doubled = await watch(page, "Gold * 2");
  await expect(doubled).toHaveText("22");
  await expectAccessible(page);

  await game.button("Step").click();
  await onTick(page, 601);
  await game.button("Continue").click();
  await onTick(page, 1200);
  await expect(doubled).toHaveText("24");
  await game.button("Stop").click();

  await showPanel(page, "Runs");
  await page.getByRole("link", { name: "Run 1", exact: true }).click();
  await showPanel(page, "Debug");
  await goTo(page, 0);
  await expect(doubled).toHaveText("20");
  await game.button("Next hit").click();
  await onTick(page, 600);
  await expect(page.locator("#hits")).toContainText("Change Resource");
  await expect(doubled).toHaveText("22");
  await page.getByRole("button", { name: "Remove the breakpoint" }).click();
  await expect(page.locator("#hits")).toBeEmpty();
});

test("an earlier run is opened, and Next hit stays put when none is left", async ({ page, server, request }) => {
  const { project, id } = await record({ server, request });
  await page.goto(`/runs/${id}?tick=3700`);
  await onTick(page, 3700);
  await breakOnGift(page);
  await page.keyboard.press("F8");
  await expect(page.locator("#toasts")).toContainText("No breakpoint is hit after tick 3,700.");
  await expect(page.getByRole("spinbutton", { name: "Tick" })).toHaveValue("3700");

  for (const tick of [100, 200]) await request.post(`/api/runs/${id}/branch`, { data: { tick } });
  await page.goto(`/p/${project}`);
  await onTick(page, 200);
  await showPanel(page, "Runs");
  await page.getByRole("link", { name: "Open the run" }).last().click();
  await onTick(page, 100);
  await new Game(page).button("Restart").click();
  await onTick(page, 0);
  await expect(page.getByText("You opened this run")).toBeHidden();
  await showPanel(page, "Runs");
  await page.getByRole("button", { name: "Stop run 3" }).click();
  await expect(page.getByRole("row", { name: /Run 3/ })).toContainText("Stopped");
});
