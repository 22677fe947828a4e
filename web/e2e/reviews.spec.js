import { readFile } from "node:fs/promises";
import { expectAccessible } from "./accessible.js";
import { expect, test } from "./canvas.js";
import { showPanel } from "./desks.js";
import { node, projectOf } from "./projects.js";

/** Luck sets the income from 1 to 2, so Rich falls after 5 to 10 minutes. Nothing uses the feathers. */
const lottery = () => ({
  ...projectOf([
    node("luck", "data.variable", { name: "Luck", initial: "random(1, 2)" }),
    node("gold", "world.resource", { name: "Gold" }),
    node("dig", "world.income", { resource: "Gold", rate: "Luck" }),
    node("rich", "world.milestone", { name: "Rich", when: "Gold >= 600" }),
    node("feathers", "world.resource", { name: "<i>Feathers" }),
    node("moult", "world.income", { resource: "[<i>Feathers]", rate: "1" }),
  ]),
  horizon: "8min",
});

test("a forecast does not wait for its edit to be saved, and is not run again once it is", async ({ page, canvas }) => {
  const rate = node("rate", "data.parameter", { name: "Rate", value: "1" });
  const income = node("dig", "world.income", { resource: "Gold", rate: "Rate" });
  await canvas.open("game", {
    ...projectOf([rate, node("gold", "world.resource", { name: "Gold" }), income]),
    horizon: "1min",
  });
  const panel = await showPanel(page, "Forecast");
  const gold = panel.locator('[data-result="amount:Gold"] td');
  await expect(gold).toHaveText("60");
  let save;
  const held = new Promise((resolve) => (save = resolve));
  await page.route("**/edits", (route) => held.then(() => route.continue()));
  let forecasts = 0;
  page.on("request", (request) => request.url().includes("/forecast?") && forecasts++);
  await panel.getByLabel("Value of Rate").fill("5");
  await panel.getByLabel("Value of Rate").press("Enter");
  await expect(gold).toContainText("300");
  save();
  await expect(panel.getByRole("slider", { name: "Rate" })).toHaveValue("5");
  expect(forecasts).toBe(1);
});

test("luck fills in the forecast and the players' table, and a finding leads to its node and into a report", async ({
  page,
  canvas,
}) => {
  await canvas.open("game", lottery());
  const forecast = await showPanel(page, "Forecast");
  await expect(forecast.locator(".balance-status")).toContainText("p10 to p90 of 30 seeds,");
  await expect(forecast.locator('[data-result="milestone:Rich"] .spread')).toHaveText(
    /^p50 [67] min.*5 min.* – never\)$/,
  );

  const players = await showPanel(page, "Players");
  const cells = players.locator('[data-result="milestone:Rich"] td');
  await expect(players.locator(".balance-status")).toHaveText("30 seeds each, over 8 min");
  await expect(cells).toHaveText([/^5 min/, /^[67] min/, "–", /^[678]\d%$/]);

  const findings = await showPanel(page, "Findings");
  await expect(findings.getByRole("heading")).toHaveText("<i>Feathers only piles up");
  await expectAccessible(page);
  await findings.getByRole("button", { name: "Show <i>Feathers" }).click();
  await expect(page.locator('[data-node="feathers"].selected')).toBeVisible();

  await findings.getByRole("button", { name: "Report…" }).click();
  const saved = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "Download" }).click();
  expect(await readFile(await (await saved).path(), "utf8")).toContain("&lt;i&gt;Feathers only piles up");
  await expect(page.getByRole("dialog")).toBeHidden();
});
