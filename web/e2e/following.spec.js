import { expect, test } from "./canvas.js";
import { showPanel } from "./desks.js";
import { Game } from "./game.js";
import { node, projectOf } from "./projects.js";

const mine = () =>
  projectOf(
    [
      node("gold", "world.resource", { name: "Gold", initial: "10" }),
      node("gems", "world.resource", { name: "Gems", initial: "3" }),
      node("mine", "world.generator", { name: "Mine", currency: "Gold", cost: "10", produces: "Gold", rate: "1" }),
    ],
    [],
  );

async function edit(page, ...edits) {
  const project = await page.evaluate(() => document.querySelector("[data-project]")?.dataset.project ?? location.pathname.split("/")[2]);
  const data = { edits: edits.map((each) => ({ graph: "game", ...each })) };
  expect((await page.request.post(new URL(`/api/projects/${project}/edits`, page.url()).href, { data })).ok()).toBe(true);
}
const setRate = (value) => ({ op: "setValue", id: "mine", port: "rate", value });

test("a run follows edits, a forecast starts from it, and its replay shows each graph", async ({ page, canvas }) => {
  await canvas.open("game", mine());
  const game = new Game(page);
  await game.run();
  await game.speed("x0");
  await game.button("Buy Mine").click();
  await game.skip("1 minute");
  await expect(game.part("Gold", "amount")).toHaveText("60");

  await edit(page, setRate("5"), { op: "removeNode", id: "gems" });
  await expect(canvas.toasts).toContainText("Gems is no longer in the project");
  await edit(page, setRate("Nothing"));
  await expect(page.getByText("The run goes on as it was: the project has problems.")).toBeVisible();
  await game.skip("1 minute");
  await expect(game.part("Gold", "amount")).toHaveText("360");

  await page.getByRole("button", { name: "Scenarios" }).click();
  await page.getByRole("button", { name: "Follow edits" }).click();
  await edit(page, setRate("2"));
  await game.button("Apply the edits").click();
  await expect(game.part("Gold", "rate")).toHaveText("+2/s");

  const forecast = await showPanel(page, "Forecast");
  await forecast.getByLabel("Horizon").selectOption("10min");
  await forecast.getByRole("button", { name: "From the run" }).click();
  await expect(forecast.locator('[data-result="amount:Gold"] td span').first()).toHaveText("1.56K");

  await (await showPanel(page, "Runs")).getByRole("link").first().click();
  await expect(page.locator("#game")).toContainText("360");
  await expect(canvas.card("gems")).toBeHidden();
  await page.getByRole("slider").first().press("Home");
  await expect(canvas.card("gems")).toBeAttached();
});
