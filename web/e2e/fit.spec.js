import { expectAccessible } from "./accessible.js";
import { expect, test } from "./canvas.js";
import { showPanel } from "./desks.js";
import { node, projectOf } from "./projects.js";

/** Each milestone falls after as many seconds as its row costs. */
const shop = () => ({
  ...projectOf(
    [
      node("gold", "world.resource", { name: "Gold" }),
      node("dig", "world.income", { resource: "Gold", rate: "1" }),
      {
        ...node("shop", "data.table", { name: "Shop" }),
        table: [
          ["name", "cost"],
          ["Hut", "60"],
          ["Mill", "300"],
        ],
      },
      node("goal", "world.milestone", { when: "Gold >= row.cost" }),
    ],
    ["shop.rows > goal.rows"],
  ),
  horizon: "1h",
});

test("targets are dragged on the timeline, and a fit meets them in one undo step", async ({ page, canvas }) => {
  await canvas.open("game", shop());
  const fit = await showPanel(page, "Fit");
  await fit.getByRole("button", { name: "Meet the targets" }).click();
  await expect(fit.getByRole("alert")).toContainText("No Milestone has a target");
  await fit.getByRole("button", { name: "Set the targets" }).click();

  const forecast = page.locator("#forecast");
  const [hut, mill] = ["Hut", "Mill"].map((name) => forecast.locator(`.pacing li[data-key=${name}]`));
  const dot = await hut.locator("i").boundingBox();
  const tenMinutes = await forecast.locator(".pacing-axis").getByText("10 min").boundingBox();
  await page.mouse.move(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await page.mouse.down();
  await page.mouse.move(tenMinutes.x + tenMinutes.width / 2, dot.y, { steps: 3 });
  await page.mouse.up();
  await expect(hut).toContainText("9 min early");
  await mill.getByRole("textbox").fill("20 minutes");
  await mill.getByRole("textbox").press("Enter");
  await expect(mill).toContainText("15 min early");
  await expectAccessible(page);

  await showPanel(page, "Fit");
  await fit.getByRole("button", { name: "Meet the targets" }).click();
  const apply = fit.getByRole("button", { name: "Apply 2 changes" });
  await expect(apply).toBeVisible();
  await expect(fit.locator("[data-part=changes] tr")).toHaveText(["Shop[Hut].cost60600", "Shop[Mill].cost3001200"]);
  await expectAccessible(page);
  await apply.click();
  await expect(fit.getByRole("status")).toHaveText("2 of 2 targets metApplied");

  await showPanel(page, "Forecast");
  await forecast.getByRole("button", { name: "Chart", exact: true }).click();
  await expect(forecast.locator(".aimed")).toHaveText(["on target", "on target"]);
  await canvas.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(forecast.locator(".aimed")).toHaveText(["early: target 10 min", "early: target 20 min"]);
});
