import { expectAccessible } from "./accessible.js";
import { showPanel } from "./desks.js";
import { expect, test } from "./fixture.js";
import { Game } from "./game.js";
import { node, projectOf } from "./projects.js";

const mine = projectOf([
  node("gold", "world.resource", { name: "Gold", initial: "100" }),
  node("farm", "world.generator", { name: "Farm", currency: "Gold", cost: "10", produces: "Gold", rate: "1" }),
]);

test("a visitor plays a copy, and the owner restarts at the limit and deletes runs", async ({
  page,
  server,
  browser,
}) => {
  server.flags = ["--max-runs", "1"];
  await server.restart();
  await page.goto(`/p/${await server.importProject(mine)}`);
  const game = new Game(page);
  await game.run();
  await game.button("Share").click();
  await game.button("Create a view link").click();
  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(await page.locator("#link-address").inputValue());
  await page.keyboard.press("Escape");

  const copy = new Game(visitor);
  await expect(copy.part("Farm", "buy")).toBeDisabled();
  await expect(await showPanel(visitor, "Outline")).toContainText("Make World");
  await expect(visitor.getByRole("tab", { name: "Palette" })).toBeHidden();
  await copy.button("Run a copy").click();
  await copy.part("Farm", "buy").click();
  await expect(copy.part("Farm", "owned")).toHaveText("1");
  await copy.speed("x4");
  await expectAccessible(visitor);
  await expect(game.part("Farm", "owned")).toHaveText("0");
  await copy.button("Discard").click();
  await expect(copy.part("Farm", "owned")).toHaveText("0");
  await expect(copy.button("Stop")).toBeHidden();
  await visitor.context().close();

  await game.button("Restart").click();
  await showPanel(page, "Runs");
  await game.button("Delete run 2").click();
  await game.button("Delete").click();
  await game.button("Delete run 1").click();
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await game.button("Delete run 1").click();
  await game.button("Delete").click();
  await expect(page.locator("#runs")).toContainText("No runs yet");
  await game.run();

  await game.button("History").click();
  await game.button("Clear the history").click();
  await game.button("Delete").click();
  await expect(page.locator("#versions .version")).toHaveText([/History cleared/]);
});
