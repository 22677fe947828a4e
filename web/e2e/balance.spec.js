import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { expect, test } from "./canvas.js";
import { showPanel } from "./desks.js";
import { node, projectOf } from "./projects.js";

/** Rich falls after 600 / Rate seconds. */
const mine = (extra = [], wires = []) => ({
  ...projectOf(
    [
      node("rate", "data.parameter", { name: "Rate", value: "1", min: "0", max: "10" }),
      node("share", "data.parameter", { name: "Share", value: "1" }),
      node("gold", "world.resource", { name: "Gold", initial: "0" }),
      node("dig", "world.income", { resource: "Gold", rate: "Rate * Share / Share" }),
      node("rich", "world.milestone", { name: "Rich", when: "Gold >= 600" }),
      node("moon", "world.upgrade", { name: "Moon", currency: "Gold", cost: "1e9" }),
      ...extra,
    ],
    wires,
  ),
  horizon: "1h",
});

/** A world that cannot be skipped, over a horizon that it will not reach. */
const endless = () => ({
  ...mine(
    [node("tick", "gameplay.tick"), node("add", "gameplay.change", { resource: "Gold", amount: "1" })],
    ["tick.next > add.in"],
  ),
  horizon: "36500d",
});

const rich = (panel) => panel.locator('[data-result="milestone:Rich"] td');

async function setRate(panel, value) {
  await panel.getByLabel("Value of Rate").fill(value);
  await panel.getByLabel("Value of Rate").press("Enter");
}

/** Edits the project as another tab would. */
async function edit({ page, id }, ...edits) {
  const data = { id: crypto.randomUUID(), edits: edits.map((each) => ({ graph: "game", ...each })) };
  expect((await page.request.post(`/api/projects/${id}/edits`, { data })).status()).toBe(200);
}

const setting = (id, port, value) => ({ op: "setValue", id, port, value });

/** Keeps the page's requests for a route waiting, until the function that this gives is called. */
async function hold(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(route, (request) => released.then(() => request.continue()));
  return release;
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(".dock"));
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("the forecast follows edits, sliders and dragged numbers, against the run before or a pin", async ({
  page,
  canvas,
}) => {
  await canvas.open("game", mine());
  const panel = await showPanel(page, "Forecast");
  await expect(rich(panel)).toHaveText("10 min");
  await setRate(panel, "2");
  await expect(rich(panel)).toHaveText("5 min 5 min sooner");
  await expectAccessible(page);

  // While the hand is down the forecast moves, and the project does not.
  const slider = await panel.getByRole("slider", { name: "Rate" }).boundingBox();
  const along = (share) => ({ x: slider.x + share * slider.width, y: slider.y + slider.height / 2 });
  const slid = await canvas.oneStep(() =>
    canvas.drag(along(0.2), along(1), {
      async midway() {
        await expect(rich(panel)).toHaveText("1 min 4 min sooner");
        expect((await canvas.saved()).nodes.rate.values.value).toBe("2");
      },
    }),
  );
  expect(slid.nodes.rate.values.value).toBe("10");

  await expect(rich(panel)).toHaveText(/^1 min/);
  await panel.getByRole("button", { name: "Pin baseline" }).click();
  await page.getByRole("button", { name: /fit/i }).first().click();
  const start = await canvas.at(canvas.port("rate.value").locator(".value"));
  const midway = () => expect(rich(panel)).toHaveText("2 min 1 min later");
  const scrubbed = await canvas.oneStep(() => canvas.drag(start, { ...start, x: start.x - 32 }, { midway }));
  expect(scrubbed.nodes.rate).toEqual({ ...slid.nodes.rate, values: { ...slid.nodes.rate.values, value: "5" } });

  const label = await canvas.at(canvas.inspector.locator("label.scrubs", { hasText: "Value" }));
  const further = { ...label, x: label.x - 20 };
  const cancel = async () => {
    await expect(rich(panel)).toHaveText("5 min 4 min later");
    await canvas.press("Escape");
  };
  await canvas.drag(label, further, { midway: cancel });
  await expect(canvas.inspector.getByLabel("Value", { exact: true })).toHaveValue("5");
  expect((await canvas.oneStep(() => canvas.drag(label, further))).nodes.rate.values.value).toBe("2");
  await canvas.press("Control+z");
  expect(await canvas.saved()).toEqual(scrubbed);

  await page.reload();
  await showPanel(page, "Forecast");
  await expect(rich(panel)).toHaveText("2 min 1 min later");
  await setRate(panel, "2 +");
  await expect(panel.getByRole("alert")).toContainText("The project cannot run");
  await setRate(panel, "0");
  await expect(rich(panel)).toHaveText("Not reached was 1 min");
  await expect(panel.getByRole("alert")).toBeHidden();
});

test("scenarios are overlaid, and a slider changes the one that sets it", async ({ page, canvas, server }) => {
  const shopper = [
    node("gems", "world.resource", { name: "Gems" }),
    node("find", "world.income", { resource: "Gems", rate: "1" }),
    node("hut", "world.generator", { name: "Hut", currency: "Gems", cost: "10", growth: "2" }),
    node("bot", "gameplay.autoBuy", { among: "Hut" }),
  ];
  await canvas.open("game", { ...mine(shopper), scenarios: [{ name: "Keen", values: { rate: "5" } }] });
  const panel = await showPanel(page, "Forecast");
  await panel.getByRole("button", { name: "Own values" }).click();
  await expect(panel.getByText("The longest wait is")).toHaveText([/^Keen: .*saving for/, /^Own values: .*saving for/]);
  await expect(rich(panel)).toHaveText(["2 min", "10 min"]);
  await expect(panel.locator(".chart-legend button")).toContainText([/Gold · Keen/, /Gold · Own values/]);
  await setRate(panel, "10");
  await expect(rich(panel)).toHaveText(["1 min 1 min sooner", "10 min"]);
  expect((await server.exportProject(canvas.id)).scenarios[0].values).toEqual({ rate: "10" });

  await panel.getByRole("button", { name: "Pin baseline" }).click();
  await edit(canvas, { op: "setScenarios", graph: undefined, value: [{ name: "Eager", values: { Rate: "4" } }] });
  await panel.getByRole("button", { name: "Eager" }).click();
  await expect(panel.locator(".faults")).toHaveText(
    "The baseline has no scenario Eager, so it runs with today's values.",
  );
  await expect(rich(panel)).toHaveText(["10 min", "2 min 30 s"]);
  const sweeps = await showPanel(page, "Sweeps");
  await edit(canvas, setting("rate", "min", ""), setting("rate", "max", ""));
  await expect(sweeps.getByLabel("Its values")).toHaveValue("2..8:1");
  await sweeps.getByLabel("Scenario").selectOption("Own values");
  await expect(sweeps.getByLabel("Its values")).toHaveValue("0.5..2:0.1");
});

test("the forecast takes key presses as one change, and never passes old things off as new", async ({
  page,
  canvas,
}) => {
  await canvas.open("game", mine([node("bot", "data.parameter", { name: "Bot", value: "true" })]));
  const panel = await showPanel(page, "Forecast");
  await canvas.oneStep(async () => {
    for (const text of ["5 min 5 min sooner", "3 min 20 s 6 min 40 s sooner"]) {
      await panel.getByRole("slider", { name: "Rate" }).press("ArrowRight");
      await expect(rich(panel)).toHaveText(text);
    }
  });
  await panel.getByLabel("Value of Rate").fill("7");
  await canvas.press("Escape");
  await expect(panel.getByLabel("Value of Rate")).toHaveValue("3");
  await panel.getByRole("slider", { name: "Bot" }).press("ArrowLeft");
  expect((await canvas.saved()).nodes.bot.values.value).toBe("false");

  const release = await hold(page, "**/forecast?*");
  await edit(canvas, setting("rich", "name", "Wealthy"));
  await expect(panel.locator(".moves")).toHaveCSS("opacity", "0.45");
  release();
  await expect(panel.locator('[data-result="milestone:Wealthy"] td')).toHaveText("3 min 20 s");
  await expect(panel.locator(".moves")).toHaveCSS("opacity", "1");

  await edit(canvas, { op: "removeNode", id: "share" });
  await expect(panel.getByRole("alert")).toContainText("The project cannot run");
  await expect(panel.locator(".slider .node-link")).toHaveText(["Rate", "Bot"]);
});

test("a slow forecast draws as it goes, and ends with a newer edit or when it is out of view", async ({
  page,
  canvas,
}) => {
  const open = new Set();
  page.on("request", (request) => request.url().includes("/forecast?") && open.add(request));
  for (const event of ["requestfinished", "requestfailed"]) page.on(event, (request) => open.delete(request));
  await canvas.open("game", endless());
  const panel = await showPanel(page, "Forecast");
  await expect(panel.locator("[data-part=status]")).toContainText("Running, at");
  await expect(rich(panel)).toHaveText("9.8 s");
  await setRate(panel, "10");
  await expect(rich(panel)).toHaveText("8.6 s");
  await expect.poll(() => open.size).toBe(1);
  await showPanel(page, "Log");
  await expect.poll(() => open.size).toBe(0);
});

test("a sweep shows each way, exports, and opens a row at its own revision", async ({ page, canvas, server }) => {
  await canvas.open("game", mine());
  const panel = await showPanel(page, "Sweeps");
  const sweep = panel.getByRole("button", { name: "Sweep", exact: true });
  await panel.getByLabel("Its values").fill("1..3:0");
  await sweep.click();
  await expect(panel.getByRole("alert")).toHaveText("Rate: the step is zero.");
  await panel.getByLabel("Its values").fill("1..3");
  await panel.getByRole("button", { name: "Vary another" }).click();
  await panel.getByLabel("Its values").last().fill("1, 0");
  await panel.getByLabel("Seeds").fill("2");
  await sweep.click();
  await expect(panel.locator(".on-cell")).toHaveText(["10 min", "Failed", "5 min", "Failed", "3 min 20 s", "Failed"]);
  await panel.getByRole("button", { name: "Line" }).click();
  await expect(panel.locator(".dot:not(.missing)")).toHaveText([/Rate 1: 10 min/, /Rate 2: 5 min/, /Rate 3: 3 min/]);
  await expect(panel.locator(".band")).toHaveCount(2);
  await expect(panel.locator(".cross")).toHaveText([/Rate 1: Failed/, /Rate 2: Failed/, /Rate 3: Failed/]);
  await panel.getByRole("button", { name: "Histogram" }).click();
  await panel.getByLabel("Hold Rate at").selectOption("2");
  await expect(panel.locator(".figure")).toContainText("Median: 5 min");
  await expect(panel.locator(".bin")).toHaveText([/: 2 seeds/]);

  await panel.getByRole("button", { name: "More about this sweep" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), panel.getByText("Export as CSV").click()]);
  const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
  expect(lines).toHaveLength(13);
  expect(lines[3]).toMatch(/^1,0,0,failed,.*division by zero/);

  await edit(canvas, setting("dig", "rate", "99"), setting("rate", "name", "Pace"), { op: "removeNode", id: "share" });
  await expect(panel.locator(".varied option:checked")).toHaveText(["Pace", "Share (deleted)"]);
  await expect(panel.getByLabel("Its values").first()).toHaveValue("1..3");
  await server.restart();
  await page.reload();
  await showPanel(page, "Sweeps");
  await expect(panel.getByText("Edited since")).toBeVisible();
  await panel.getByRole("button", { name: "Table" }).click();
  await panel.getByRole("button", { name: "Rich" }).click();
  await expect(panel.locator("tbody tr").first()).toContainText("3 min 20 s");
  await expectAccessible(page);
  await panel
    .getByRole("button", { name: /as a live run/ })
    .first()
    .click();
  await expect(page.locator('#game li[data-key="Gold"] [data-part=rate]').first()).toContainText("+3");
});

test("a sweep opens on a result that moves, until another is picked", async ({ page, canvas }) => {
  const note = node("note", "gameplay.record", { name: "Noted", value: "Share * 7" });
  await canvas.open("game", mine([node("born", "gameplay.start"), note], ["born.next > note.in"]));
  const panel = await showPanel(page, "Sweeps");
  await panel.locator("form select").first().selectOption("Share");
  await panel.getByLabel("Its values").fill("1, 2");
  await panel.getByRole("button", { name: "Sweep", exact: true }).click();
  await expect(panel.locator(".dot")).toHaveText([/Share 1: 7/, /Share 2: 14/]);
  await panel.locator("select[name=result]").selectOption("milestone:Rich");
  await expect(panel.locator(".dot")).toHaveText([/Share 1: 10 min/, /Share 2: 10 min/]);
});

test("a sweep carries on after a crash, and can be cancelled", async ({ page, canvas, server }) => {
  await canvas.open("game", { ...endless(), horizon: "1h" });
  const panel = await showPanel(page, "Sweeps");
  const done = async () => Number((await panel.locator(".stored small").textContent()).split(" ")[0].replace(",", ""));
  await panel.getByLabel("Its values").fill("1");
  await panel.getByLabel("Seeds").fill("20000");
  await panel.getByRole("button", { name: "Sweep", exact: true }).click();
  await expect.poll(done).toBeGreaterThan(0);
  await server.restart("SIGKILL");
  const [{ done: before }] = await (await page.request.get(`/p/${canvas.id}/sweeps`)).json();
  await expect.poll(done).toBeGreaterThan(before);
  await panel.getByRole("button", { name: "Cancel" }).click();
  await expect(panel.locator(".stored small")).toContainText("cancelled");
});

test("goal seek finds a value, what matters ranks it, and compare shows the change", async ({ page, canvas }) => {
  await canvas.open("game", mine());
  const sendOutline = await hold(page, "**/outline?*");
  const seek = await showPanel(page, "Goal seek");
  await seek.getByLabel("comes to").fill("1");
  await seek.getByLabel("comes to").blur();
  await expect(seek.getByText("Add a Parameter node")).toBeHidden();
  sendOutline();
  const find = async (target) => {
    await seek.getByLabel("comes to").fill(target);
    await seek.getByRole("button", { name: "Find the value" }).click();
  };
  await seek.getByLabel("Aim").selectOption("least");
  await seek.getByRole("button", { name: "Find the value" }).click();
  await expect(seek.getByRole("status")).toContainText("Rate = 10Rich: 1 min, the least found from 0 to 10.");
  await seek.getByLabel("Aim").selectOption("");
  await find("10 s");
  await expect(seek.getByRole("status")).toContainText("No value of Rate from 0 to 10 gives 10 s");
  const sendAnswer = await hold(page, "**/seek?*");
  await find("4 min");
  await showPanel(page, "Log");
  await showPanel(page, "Goal seek");
  sendAnswer();
  await expect(seek.getByRole("status")).toContainText("Rate = 2.5");
  await expectAccessible(page);
  await seek.getByRole("button", { name: "Use 2.5" }).click();
  await expect(seek.getByRole("status")).toContainText("Edited since");
  await expect(seek.getByRole("button", { name: "Use 2.5" })).toBeHidden();

  const matters = await showPanel(page, "What matters");
  await expect(matters.locator("tbody tr")).toHaveText(["Rate 2.527 s later22 s sooner", "Share 1No changeNo change"]);
  await expect(matters.locator(".flags")).toHaveText("1 thing never boughtAmong no Auto Buy's itemsMoon");
  await matters.getByLabel("Allow waits of").selectOption("30 min");
  await expect(matters.locator(".flags")).toContainText("1 h from 0 s, to the end");
  await expectAccessible(page);

  const compare = await showPanel(page, "Compare");
  await expect(rich(compare)).toHaveText("4 min 6 min sooner");
  await expect(compare.locator(".difference")).toHaveText([/Ratevalue: 1 → 2.5/]);
  await expectAccessible(page);
});

test("goal seek's Undo takes back its own edit, and not a later one", async ({ page, canvas }) => {
  await canvas.open("game", mine());
  const seek = await showPanel(page, "Goal seek");
  await seek.getByLabel("comes to").fill("4 min");
  await seek.getByRole("button", { name: "Find the value" }).click();
  await seek.getByRole("button", { name: "Use 2.5" }).click();
  await page.getByLabel("Project name").fill("Later");
  await canvas.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(canvas.port("rate.value").locator(".value")).toHaveText("1");
  await expect(page).toHaveTitle(/^Later/);
});

test("a double click makes one sweep, and Restart keeps an opened row's values", async ({ page, canvas }) => {
  await canvas.open("game", mine());
  const panel = await showPanel(page, "Sweeps");
  await panel.getByRole("button", { name: "Sweep", exact: true }).dblclick({ delay: 60 });
  await panel.getByRole("button", { name: "Table" }).click();
  await panel.locator("tbody tr").last().getByRole("button").click();
  await page.getByRole("button", { name: "Restart" }).click();
  await expect(canvas.toasts).toContainText("Restarted with Rate = 10.");
  expect(await (await page.request.get(`/p/${canvas.id}/sweeps`)).json()).toHaveLength(1);
  const [{ id }] = await (await page.request.get(`/api/projects/${canvas.id}/runs`)).json();
  expect((await (await page.request.get(`/api/runs/${id}/replay`)).json()).parameters).toEqual({ Rate: "10" });
});

test("a visitor's sliders change the forecast and not the project", async ({ page, canvas, server, browser }) => {
  await canvas.open("game", mine());
  const [link] = /\/s\/\w+/.exec(await (await page.request.post(`/p/${canvas.id}/links`)).text());
  const visitor = await browser.newPage();
  await visitor.goto(server.url + link);
  const panel = await showPanel(visitor, "Forecast");
  await expect(rich(panel)).toHaveText("10 min");
  await setRate(panel, "2");
  await expect(rich(panel)).toHaveText("5 min 5 min sooner");
  expect((await canvas.saved()).nodes.rate.values.value).toBe("1");
  await visitor.close();
});

test("a long value shows whole, and goal seek says when its answer lies past the horizon", async ({ page, canvas }) => {
  await canvas.open("game", mine([node("price", "data.parameter", { name: "Price", value: "123450000000" })]));
  const box = (await showPanel(page, "Forecast")).getByLabel("Value of Price");
  await expect(box).toHaveValue("123.45B");
  expect(await box.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
  await expect(await showPanel(page, "What matters")).toContainText("Price 123.45B");

  const seek = await showPanel(page, "Goal seek");
  await seek.getByLabel("comes to").fill("100 min");
  await seek.getByRole("button", { name: "Find the value" }).click();
  await expect(seek.getByRole("status")).toContainText("That is past the horizon of 1 h");
});

test("the bot says what it is saving for, and why it never bought a thing", async ({ page, canvas }) => {
  await canvas.open("game", mine([node("bot", "gameplay.autoBuy", { among: "Moon" })]));
  await expect(await showPanel(page, "Forecast")).toContainText("saving for Moon. Short of Gold for 31 y 259 d");
  await expect(await showPanel(page, "What matters")).toContainText("Too dearMoon");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator("#game-saving")).toContainText(/Moon\s*Short of Gold/);
});
