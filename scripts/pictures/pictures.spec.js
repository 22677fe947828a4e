// One picture for each screen that the guide describes.
import { HOUR, newPhone, Visit } from "../../web/e2e/phone.js";
import { Room } from "../../web/e2e/room.js";
import { expect, test } from "./studio.js";

const TUTORIAL = "docs/guide/tutorial.json";
const CLICKER = "examples/clicker.json";
const skip = (seconds) => ({ type: "skip", seconds });
const growth = (value) => ({ op: "setValue", graph: "world", id: "nb1ipkz0a", port: "value", value });
const treasury = (value) => ({ op: "setCell", graph: "world", id: "n0jp43inu", row: 6, column: 1, value });

test("home", async ({ page, studio }) => {
  for (const file of [TUTORIAL, CLICKER]) await studio.import(file);
  await page.setViewportSize({ width: 1200, height: 820 });
  await page.goto("/");
  await studio.take("home");
});

test("editor", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1600, height: 1000 });
  await studio.open(CLICKER, "garden", "&x=1000&y=600&zoom=0.52");
  await studio.play("Keen", skip(9 * 3600));
  await expect(await studio.show("Milestones")).toContainText("First hive");
  await studio.show("Charts");
  await studio.take("editor");

  await page.setViewportSize({ width: 1200, height: 760 });
  await page.locator("#game").getByRole("button", { name: "Fill the window" }).click();
  await studio.take("playing");
});

test("map", async ({ page, studio }) => {
  await studio.import("examples/workshop.json");
  await page.goto(`/p/${studio.id}#view=map&desk=play`);
  await studio.button("Fold the results away").click();
  await studio.play("", skip(603));
  await expect(page.locator("#map-moment")).toHaveText(/^Live · 00:10/);
  await studio.take("map");
});

test("cards", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1440, height: 600 });
  await studio.open(TUTORIAL, "world");
  await studio.edit(growth("1.15"));
  await studio.fitGraph();
  await studio.take("tutorial-graph", page.locator("[data-drawn]"));

  await page.locator('.card[data-node="mine"]').click({ position: { x: 40, y: 10 } });
  await studio.edit({ op: "setValue", graph: "world", id: "income", port: "rate", value: "Glod / 100" });
  await expect(await studio.show("Problems")).toContainText("Glod");
  await studio.take("problems");

  await page.getByText("Edit table").first().click();
  await page.setViewportSize({ width: 1100, height: 540 });
  await studio.take("table", studio.dialog);
  await page.keyboard.press("Escape");

  await studio.button("Scenarios").click();
  await studio.button("Edit scenarios…").click();
  await studio.take("scenarios", studio.dialog);
  await studio.button("Done").click();

  await studio.button("Share").click();
  await studio.take("share", studio.dialog);
});

test("flow", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1440, height: 600 });
  await studio.open("examples/bakery.json", "main");
  await studio.fitGraph();
  await studio.take("flow", page.locator("[data-drawn]"));
});

test("history", async ({ page, studio }) => {
  await studio.open(TUTORIAL, "world");
  await studio.fitGraph();
  await studio.button("History").click();
  await page.getByLabel("Name this version").fill("First balance");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "First balance" }).click();
  await studio.edit(growth("1.1"), treasury("800M"));
  await expect(page.locator(".difference")).toHaveCount(2);
  await studio.take("history");
});

test("tutorial", async ({ studio }) => {
  await studio.open(TUTORIAL, "world");
  await studio.edit(growth("1.15"), treasury("5000000"));
  await studio.play("Casual", skip(7 * 86400));
  await expect(await studio.show("Milestones")).toContainText("1 d 23 h");
  await studio.take("tutorial-milestones", studio.dock);
  await studio.raiseDock(380);
  await studio.show("Charts");
  await studio.take("charts", studio.dock);

  const forecast = await studio.show("Forecast");
  await studio.raiseDock(380);
  await expect(forecast).toContainText("1 d 23 h");
  await studio.button("Pin baseline").click();
  await studio.edit(growth("1.08"), treasury("500M"));
  await expect(forecast).toContainText("6 h shorter");
  await studio.take("tutorial-forecast", studio.dock);
});

test("balancing", async ({ studio }) => {
  await studio.open(TUTORIAL, "world");
  const sweeps = await studio.show("Sweeps");
  await studio.raiseDock(380);
  await sweeps.getByLabel("Its values").fill("1.05..1.12:0.01");
  await studio.button("Sweep").click();
  await expect(sweeps.locator(".dot")).toHaveCount(8);
  await sweeps.locator("select[name=result]").selectOption("milestone:Rich");
  await studio.take("sweep", studio.dock);

  const seek = await studio.show("Goal seek");
  await seek.locator("select[name=result]").selectOption("milestone:Rich");
  await seek.getByLabel("comes to").fill("5 d");
  await studio.button("Find the value").click();
  await expect(seek.getByRole("status")).toContainText(/Growth =|No value/);
  await studio.take("goal-seek", studio.dock);

  const matters = await studio.show("What matters");
  await matters.locator("select[name=result]").selectOption("milestone:Rich");
  await expect(matters.locator("tbody tr")).toHaveCount(2);
  await studio.take("what-matters", studio.dock);

  await studio.edit(growth("1.12"));
  await expect(await studio.show("Compare")).toContainText("later");
  await studio.take("compare", studio.dock);
});

test("fit", async ({ studio }) => {
  await studio.open(TUTORIAL, "world");
  const forecast = await studio.show("Forecast");
  await studio.raiseDock(380);
  await studio.button("Timeline").click();
  for (const [name, time] of Object.entries({ "First treasury": "1 d", Rich: "5 d" })) {
    const row = forecast.locator(`.pacing li[data-key="${name}"]`);
    await row.getByRole("textbox").fill(time);
    await row.getByRole("textbox").press("Enter");
    await expect(row).toContainText(/early|late/);
  }
  await studio.take("timeline", studio.dock);

  const fit = await studio.show("Fit");
  await studio.button("Meet the targets").click();
  await expect(fit.getByRole("button", { name: /^Apply/ })).toBeVisible();
  await studio.take("fit", studio.dock);
});

test("players", async ({ studio }) => {
  await studio.open("examples/lantern-road.json", "road");
  const players = await studio.show("Players");
  await studio.raiseDock(300);
  await expect(players).toContainText("30 seeds each", { timeout: 60_000 });
  await studio.take("players", studio.dock);
});

test("replay", async ({ page, studio }) => {
  await studio.open(TUTORIAL, "world");
  const buy = { type: "buy", item: "Mine" };
  await studio.play("Casual", skip(86400), { type: "stop" });
  await studio.play("", buy, skip(20), buy, skip(30), buy, skip(40), { type: "stop" });
  await page.reload();
  await expect(await studio.show("Runs")).toContainText("Run 2");
  await studio.take("runs", studio.dock);

  await page.getByRole("link", { name: "Run 2", exact: true }).click();
  await expect(page.locator("#timeline")).toContainText("Hashes agree");
  await page.getByRole("tab", { name: "World", exact: true }).first().click();
  await page.getByRole("slider", { name: "Tick" }).fill("2400");
  await studio.show("Debug");
  for (const formula of ["Gold.rate", "Mine.price / Gold.rate"]) {
    await page.getByRole("textbox", { name: "Formula to watch" }).fill(formula);
    await page.keyboard.press("Enter");
  }
  await studio.fitGraph();
  await studio.take("replay");
});

test("arena", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1200, height: 760 });
  await studio.open("examples/gatherers.json", "meadow");
  await studio.play("", skip(20));
  await studio.button("Play desk").click();
  await expect(studio.status).toHaveText("Running");
  await page.locator("#game").getByRole("button", { name: "Fill the window" }).click();
  await studio.take("arena");
});

test("room", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1200, height: 760 });
  await studio.import("examples/skirmish.json");
  const room = await Room.open(page, studio.id);
  await room.sit(1, "Ada");
  await room.button("Start the game").click();
  await room.agree();
  await studio.take("room");
});

test("proposal", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1100, height: 1000 });
  await page.goto("/");
  await page.locator("#import-file").setInputFiles("internal/intake/testdata/studio.xlsx");
  await expect(page.locator("#proposal")).toBeVisible();
  await studio.take("proposal", page.locator("#proposal"));
});

test("shipping", async ({ studio, browser }) => {
  await studio.open("examples/lantern-road.json", "road");
  const { url } = await studio.post(`/api/projects/${studio.id}/playtests?label=Friends`);
  for (const returns of [[0.2], [1, 30], [8, 20, 44]]) {
    const phone = await newPhone(browser);
    const visit = await Visit.open(phone, url);
    await visit.button("Play").tap();
    await visit.buy("Lamplighter");
    await visit.button("Max").first().tap();
    for (const hours of returns) {
      await visit.setClock(hours * HOUR);
      await expect(visit.button("Continue")).toBeVisible();
      if (hours === 8) await visit.page.screenshot({ path: "docs/images/game.png", animations: "disabled" });
      await visit.button("Continue").tap();
      await visit.buy(hours < 1 ? "Lamplighter" : hours < 10 ? "Archer" : "Hedge witch");
      await visit.setClock(hours * HOUR + 25_000);
      await visit.page.waitForTimeout(300);
    }
    await visit.page.request.put(url, { data: await visit.exportSave() });
    await phone.close();
  }
  await expect((await studio.show("Playtests")).locator(".strip .bot").first()).toBeVisible();
  await studio.take("playtests", studio.dock);
});
