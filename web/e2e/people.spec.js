import { expect, test } from "./canvas.js";
import { Game } from "./game.js";
import { node, projectOf } from "./projects.js";

test("workers are assigned, a player goes away, and interest is offered a Precision node", async ({ page, canvas }) => {
  const nodes = [
    node("people", "world.resource", { name: "People", initial: "3" }),
    node("wood", "world.resource", { name: "Wood" }),
    node("gold", "world.resource", { name: "Gold", initial: "100" }),
    node("interest", "world.income", { resource: "Gold", rate: "Gold / 1d" }),
    node("cutter", "world.job", { name: "Cutter", workers: "People", produces: "Wood", rate: "2", max: "2" }),
    node("barn", "world.store", { name: "Barn", resources: "Wood, Gold", cap: "5000" }),
    node("player", "world.player", { name: "Player", offlineRate: "0.5" }),
    node("pile", "world.milestone", { name: "Pile", when: "Wood >= 100" }),
  ];
  await canvas.open("game", projectOf(nodes, []));
  const game = new Game(page);
  await game.run();
  await game.speed("x0");
  await game.button("Assign a Cutter").click({ modifiers: ["Shift"] });
  await expect(game.part("Cutter", "about")).toHaveText("4 Wood/s, at its max");
  await game.button("Go away").click();
  await game.skip("1 minute");
  await expect(game.part("Wood", "amount")).toHaveText("120");
  await expect(page.locator("#game-player")).toContainText("Player is away");
  await expect(game.part("Barn", "amount")).toHaveText(/^220/);

  await game.button("Add a Precision node").click();
  await expect(page.locator(".card", { hasText: "Precision" })).toBeVisible();
  await expect(game.button("Add a Precision node")).toBeHidden();
});
