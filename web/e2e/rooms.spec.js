import { readFileSync } from "node:fs";
import axe from "axe-core";
import { expect, test } from "./fixture.js";
import { Room } from "./room.js";

const example = (name) => JSON.parse(readFileSync(`examples/${name}.json`, "utf8"));
const INPUTS = "**/inputs?*";

test.afterEach(({ browser, context }) =>
  Promise.all(browser.contexts().map((other) => other === context || other.close())),
);

test("two profiles play skirmish to its end, and a third joins late", async ({ page, browser, server }) => {
  test.slow();
  const skirmish = example("skirmish");
  // One army of a thousand, so that the game is short.
  const troops = skirmish.graphs[1].nodes.find(({ id }) => id === "troops");
  troops.values.count = "if(seat = 1, 1000, 3)";
  const ada = await Room.openStrict(page, await server.importProject(skirmish));
  const invitation = await ada.invite();
  const ben = await Room.enter(browser, invitation);
  await ada.sit(1, "Ada");
  await ben.sit(2, "Ben <b>");
  await expect(ben.button("Stop")).toBeHidden();
  await ben.button("Start the game").click();
  await ben.button("Train miner").click();
  await expect(ada.arena.count("Miner")).toContainText("7");
  await ada.agree();

  await test.step("a held input freezes both worlds on one turn, and neither page", async () => {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await ben.page.context().route(INPUTS, (route) => released.then(() => route.continue()));
    for (const room of [ada, ben]) await expect(room.notice).toHaveText("Waiting for Ben <b>…");
    const frozen = [await ada.turn(), await ada.ticks()];
    for (const room of [ada, ben]) {
      await room.page.evaluate(async () => {
        for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      });
      await room.page.getByRole("tab", { name: "Log" }).click();
      await expect(room.page.locator("#log")).toBeVisible();
      expect([await room.turn(), await room.ticks()]).toEqual(frozen);
    }
    release();
    await ben.page.context().unrouteAll({ behavior: "wait" });
    await expect(ada.notice).toBeHidden();
  });

  const cleo = await Room.enter(browser, invitation);
  await expect(ada.page.locator("#room-spectators")).toHaveText("1");
  await expect(cleo.button("Train miner")).toHaveAttribute("aria-disabled", "true");

  await test.step("one small command orders a thousand units", async () => {
    await ada.arena.drag([5, 150], [600, 650]);
    await expect(ada.arena.selected).toContainText(/1,00\d selected/);
    const order = page
      .context()
      .waitForEvent("request", (request) => request.url().includes("/inputs") && request.postData()?.includes("Move"));
    await ada.arena.click([1080, 400], { button: "right" });
    expect((await order).postData().length).toBeLessThan(300);
    await ada.speed("x4");
  });

  for (const room of [ada, ben, cleo]) await expect(room.status).toHaveText("Finished", { timeout: 60_000 });
  const referee = await (await fetch(`${server.url}/api/runs/${ada.id}`)).json();
  expect(referee.records.Winner).toBe("1");
  await cleo.page.reload();
  for (const room of [ada, ben, cleo]) {
    await expect(room.arena.root).toContainText("Winner: Ada (seat 1)");
    await expect(room.seat(2)).toContainText("Ben <b>");
    await expect(room.hash).toHaveText(referee.hash);
    await expect(room.desyncs).toHaveCount(0);
  }
});

test("a client that diverges is announced, restored and reported", async ({ page, server }) => {
  const room = await Room.open(page, await server.importProject(example("skirmish")));
  await room.sit(1, "Ada");
  await room.button("Start the game").click();
  await room.agree();
  await page.workers()[0].evaluate(() => {
    const { receive } = tickloomEngine;
    tickloomEngine.receive = (event, data) => {
      tickloomEngine.receive = receive;
      const commands = [{ type: "action", name: "Train soldier", seat: 1 }];
      return receive(event, JSON.stringify({ ...JSON.parse(data), commands }));
    };
  });
  await expect(room.desyncs).toContainText(/Ada was out of step on turn \d+, and was restored \(1 of 3\)/);
  await expect(room.desyncs).toContainText(/First to differ\s*Gold\[1\]/);
  await room.agree();
  await expect(room.desyncs).toHaveCount(1);

  await page.evaluate(axe.source);
  expect((await page.evaluate(() => axe.run())).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual(
    [],
  );
});

test("a room outlasts a skip, a reload, a proxy's 500 and a crash", async ({ page, server }) => {
  const room = await Room.open(page, await server.importProject(example("bakery")));
  await room.sit(1, "Ada");
  await room.button("Start the game").click();
  await room.skip("1 hour");
  await expect(room.clock).toContainText("1:00:");
  await room.agree();

  let failed = false;
  await page.context().route("**/api/rooms/*/events?*", (route) => {
    if (failed) return route.continue();
    failed = true;
    return route.fulfill({ status: 500, body: "Bad gateway" });
  });
  await page.reload();
  await room.loaded();
  await expect(room.seat(1)).toContainText("Ada (you)");
  expect(failed).toBe(true);
  await expect(page.locator("#run-chart")).toBeVisible();
  await room.speed("x2");

  await server.restart("SIGKILL");
  // A command that the crash catches on its way is not sent twice, so the player presses again.
  await expect(async () => {
    await room.button("x4").click();
    await expect(room.button("x4")).toHaveAttribute("aria-pressed", "true", { timeout: 2000 });
  }).toPass();
  await room.agree();
  await expect(room.clock).toContainText("1:00:");
  await expect(room.desyncs).toHaveCount(0);

  await room.button("Stop").click();
  await room.button("Cancel").click();
  await room.agree();
  await room.button("Stop").click();
  await room.button("Stop the game").click();
  await expect(room.status).toHaveText("Stopped");
  await page.reload();
  await expect(room.status).toHaveText("Stopped");
});

test("a seventh tab plays, a host with no seat skips, and a revoked guest is told", async ({
  page,
  browser,
  server,
}) => {
  const project = await server.importProject(example("bakery"));
  const host = await Room.open(page, project);
  const invitation = await host.invite();
  const profile = await browser.newContext();
  const { pathname } = new URL(page.url());
  const first = await profile.newPage();
  await first.goto(invitation);
  await new Room(first).loaded();
  // These stand for five more tabs, whose engines would only slow the test.
  await first.evaluate(async (id) => {
    const { Subscription } = await import("/static/js/document/events.js");
    for (let tab = 0; tab < 5; tab++) {
      const address = () => `/api/rooms/${id}/events?player=one-more-spectator-${tab}`;
      await new Promise((linked) => new Subscription({ address, linked, receive() {} }).open());
    }
  }, host.id);
  const guest = new Room(await profile.newPage());
  await guest.page.goto(server.url + pathname);
  await guest.loaded();
  await guest.sit(1, "Ada");
  await guest.button("Start the game").click();
  await guest.agree();
  await expect(page.locator("#room-spectators")).toHaveText("7");
  await host.skip("1 hour");
  await expect(guest.clock).toContainText("1:00:");
  await guest.agree();

  const links = await (await page.request.get(`/p/${project}/links`)).text();
  await page.request.delete(links.match(/\/p\/\w+\/links\/\w+/)[0]);
  await expect(guest.status).toHaveText("No access");
  expect(await host.invite()).not.toBe(invitation);
  await page.request.delete(`/api/projects/${project}/runs/${host.id}`);
  await expect(host.status).toHaveText("Deleted");
});

test("on a phone held sideways the arena has most of the width", async ({ page, server }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  const room = await Room.open(page, await server.importProject(example("skirmish")));
  await expect.poll(async () => (await room.arena.canvas.boundingBox())?.width).toBeGreaterThan(550);
  await room.sit(1, "Ada");
  await room.button("Start the game").click();
  await expect(room.arena.canvas).toBeInViewport({ ratio: 0.9 });
});
