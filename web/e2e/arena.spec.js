import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { Arena } from "./arena.js";
import { expect, test } from "./canvas.js";
import { Game } from "./game.js";
import { node, projectOf } from "./projects.js";

const [WEST, EAST, ENEMY] = [
  [300, 400],
  [600, 400],
  [900, 400],
];

/** Two guards of seat 1 and one of seat 2. An order puts the selected ones at its point, and hurts them. */
const parade = (extras = 0) => {
  const spawn = (id, [x, y], owner, count = "1") =>
    node(id, "gameplay.spawn", { kind: "Guard", pos: `vec(${x}, ${y})`, owner, count });
  return projectOf(
    [
      node("field", "world.arena", { width: "1200", height: "800" }),
      node("seats", "world.seats", { count: "2" }),
      node("gold", "world.resource", { name: "Gold", initial: "seat * 11", perSeat: "true" }),
      node("guard", "world.unitKind", { name: "Guard", fields: "hp = 100", health: "hp", size: "80" }),
      node("muster", "gameplay.start"),
      spawn("west", WEST, "1"),
      spawn("east", EAST, "1"),
      spawn("enemy", ENEMY, "2"),
      spawn("extras", [100, 100], "0", String(extras)),
      node("move", "gameplay.action", { name: "Move", takes: "point" }),
      node("chosen", "gameplay.eachUnit", { kind: "Guard", whose: "selected" }),
      node("go", "gameplay.setField", { field: "pos" }),
      node("tire", "gameplay.setField", { field: "hp", value: "unit.hp - 50" }),
    ],
    [
      ...["muster.next > west.in", "west.next > east.in", "east.next > enemy.in", "enemy.next > extras.in"],
      ...["move.next > chosen.in", "chosen.body > go.in", "move.point > go.value", "go.next > tire.in"],
    ],
  );
};

async function start({ page, server }, project = parade()) {
  await page.goto(`/p/${await server.importProject(project)}`);
  const game = new Game(page);
  await game.run();
  const arena = new Arena(page);
  await expect(arena.canvas).toBeVisible();
  return { game, arena };
}

/** Waits until a point is painted in a design token's colour. */
async function expectColor(arena, point, token) {
  const at = await arena.place(point);
  const matches = async (canvas, [[x, y], token]) => {
    const { color } = await import("/static/js/page/theme.js");
    const box = canvas.getBoundingClientRect();
    const [red, green, blue] = canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data;
    return `rgb(${red}, ${green}, ${blue})` === color(token);
  };
  await expect.poll(() => arena.canvas.evaluate(matches, [at, token]), `${token} at ${point}`).toBe(true);
}

test("a mouse selects, orders, inspects, zooms and pans", async ({ page, server }) => {
  const { game, arena } = await start({ page, server });
  await expect(arena.seat).toHaveText("You play seat 1");
  expect(await game.amount("Gold")).toBe(11);
  await game.button("Fill the window").click();
  await expectColor(arena, WEST, "seat-1");
  await expectColor(arena, ENEMY, "seat-2");

  await arena.drag([1000, 500], [200, 300]);
  await expect(arena.selected).toHaveText("2 selected");
  await arena.click(ENEMY);
  await expect(arena.field("owner")).toHaveText("2");
  await arena.click(EAST);
  await expect(arena.selected).toHaveText("1 selected");
  await expect(arena.field("hp")).toHaveText("100");
  await arena.click([620, 620], { button: "right" });
  await expect(arena.field("hp")).toHaveText("50");
  await expectColor(arena, [620, 620], "seat-1");
  await expectColor(arena, [600, 565], "unit-yellow");
  await expectColor(arena, [620, 420], "arena-ground");

  await game.button("Switch theme").click();
  await expectColor(arena, ENEMY, "seat-2");
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run(".arena"))).violations).toEqual([]);

  await arena.drag(ENEMY, [900, 200], { button: "right" });
  await expectColor(arena, [900, 200], "seat-2");
  await game.button("Show the whole arena").click();
  await page.mouse.move(...(await arena.place(ENEMY)));
  await page.mouse.wheel(0, -400);
  await expectColor(arena, [943, 400], "seat-2");
  await expect(arena.field("hp"), "a right-drag gives no order").toHaveText("50");

  await game.button("Stop").click();
  await expect(game.status).toHaveText("Stopped");
  await page.reload();
  await expectColor(arena, [620, 620], "seat-1");
});

test("the keyboard alone plays", async ({ page, server }) => {
  const { game, arena } = await start({ page, server });
  await arena.canvas.press("Control+a");
  await expect(arena.selected).toHaveText("2 selected");
  await arena.canvas.press("Escape");
  await expect(arena.selected).toBeHidden();

  for (const key of ["ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await page.keyboard.down("Shift");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await page.keyboard.up("Shift");
  await expect(arena.selected).toHaveText("1 selected");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.press("PageDown");
  await expect(arena.field("hp")).toHaveText("100");
  await page.keyboard.press("PageDown");
  await expect(arena.field("hp")).toHaveText("50");

  await game.button("Move").press("Enter");
  await expect(arena.root).toContainText("Move: choose a point");
  await page.keyboard.press("Enter");
  await expect(arena.field("hp")).toHaveText("0");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("fingers select, order and pinch", async ({ page, server }) => {
    const { game, arena } = await start({ page, server });
    const device = await page.context().newCDPSession(page);
    let timestamp = Date.now() / 1000;
    async function touch(type, ...points) {
      const places = [];
      for (const point of points) places.push(await arena.place(point));
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      await device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    }
    await game.button("Drag to select").tap();
    await touch("touchStart", [200, 300]);
    await touch("touchMove", [700, 500]);
    await touch("touchEnd");
    await expect(arena.selected).toHaveText("2 selected");

    await touch("touchStart", [620, 220]);
    timestamp += 1;
    await touch("touchEnd");
    await expectColor(arena, [620, 220], "seat-1");
    await game.button("Move").tap();
    await page.touchscreen.tap(...(await arena.place([420, 220])));
    await expectColor(arena, [420, 220], "seat-1");

    await touch("touchStart", [500, 400], [700, 400]);
    await touch("touchMove", [450, 400], [750, 400]);
    await touch("touchEnd");
    await expectColor(arena, [1050, 400], "seat-2");
    await page.touchscreen.tap(...(await arena.place([1050, 400])));
    await expect(arena.field("owner")).toHaveText("2");
  });
});

test("a sample says that it is one", async ({ page, server }) => {
  const { arena } = await start({ page, server }, parade(49_997));
  await expect(arena.count("Guard")).toHaveText("50,000");
  await expect(arena.root).toContainText(/Showing a sample: (19,\d+|20,000) of 50,000 units/);
});

test("the predators example charts its populations in the units' colours", async ({ page, server }) => {
  const { arena } = await start({ page, server }, await readFile("examples/predators.json", "utf8"));
  for (const kind of ["Hare", "Fox"]) {
    const color = await arena.count(kind).evaluate((count) => getComputedStyle(count).getPropertyValue("--color"));
    await expect(page.locator(`#run-chart [data-key=${kind}]`)).toHaveCSS("--series", color);
  }
});
