import { expect, test } from "./canvas.js";
import { showPanel } from "./desks.js";
import { Game } from "./game.js";
import { node, projectOf } from "./projects.js";
import { Room } from "./room.js";

const mine = () =>
  projectOf(
    [
      node("gold", "world.resource", { name: "Gold", initial: "10" }),
      node("gems", "world.resource", { name: "Gems", initial: "3" }),
      node("mine", "world.generator", { name: "Mine", currency: "Gold", cost: "10", produces: "Gold", rate: "1" }),
    ],
    [],
  );

async function edit({ page, id }, ...edits) {
  const data = { edits: edits.map((each) => ({ graph: "game", ...each })) };
  expect((await page.request.post(`/api/projects/${id}/edits`, { data })).ok()).toBe(true);
}
const setRate = (value) => ({ op: "setValue", id: "mine", port: "rate", value });

test("a run follows edits, a forecast starts from it, and its replay shows each graph", async ({ page, canvas }) => {
  await canvas.open("game", mine());
  const game = new Game(page);
  await game.run();
  await game.speed("x0");
  await game.part("Mine", "verb").click();
  await game.skip("1 minute");
  await expect(game.part("Gold", "amount")).toHaveText("60");

  await edit(canvas, setRate("5"), { op: "removeNode", id: "gems" });
  await expect(canvas.toasts).toContainText("Gems is no longer in the project");
  await edit(canvas, setRate("Nothing"));
  await expect(page.getByText("The run goes on as it was: the project has problems.")).toBeVisible();
  await game.skip("1 minute");
  await expect(game.part("Gold", "amount")).toHaveText("360");

  await page.getByRole("button", { name: "Scenarios" }).click();
  await page.getByRole("button", { name: "Follow edits" }).click();
  await edit(canvas, setRate("2"));
  await game.button("Apply the edits").click();
  await expect(game.part("Gold", "rate")).toHaveText("+2/s");

  const forecast = await showPanel(page, "Forecast");
  await forecast.getByLabel("Horizon").selectOption("10min");
  await forecast.getByRole("button", { name: "From the run" }).click();
  await expect(forecast.locator('[data-result="amount:Gold"] td span').first()).toHaveText("1.56K");

  await (await showPanel(page, "Runs")).getByRole("link", { name: "Run 1", exact: true }).click();
  await expect(page.locator("#game")).toContainText("360");
  await page.getByRole("tab", { name: "Game" }).click();
  await expect(canvas.card("mine")).toBeAttached();
  await expect(canvas.card("gems")).not.toBeAttached();
  await page.getByRole("slider", { name: "Tick" }).fill("1500");
  await expect(canvas.card("gems")).toBeAttached();
});

test("an update reaches a room's players, who keep their seats", async ({ page, server }) => {
  const id = await server.importProject(mine());
  const room = await Room.open(page, id);
  await room.sit(1, "Ada");
  await room.button("Start the game").click();
  await room.part("Mine", "verb").click();
  await expect(room.part("Gold", "rate")).toHaveText("+1/s");
  await edit({ page, id }, setRate("7"));
  await page.request.post(`/api/runs/${room.id}/commands`, { data: { type: "update" } });
  await expect(room.part("Gold", "rate")).toHaveText("+7/s");
  await expect(room.seat(1)).toContainText("Ada (you)");
  await room.agree();
});
