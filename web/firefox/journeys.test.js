// The main journeys, in Firefox. The Chromium tests in web/e2e cover the rest.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import build from "../e2e/build.js";
import { mine } from "../e2e/canvas.js";
import { Server } from "../e2e/fixture.js";
import { launchFirefox, Tab } from "./tab.js";

const folder = await mkdtemp(join(tmpdir(), "tickloom-"));
const server = new Server(join(folder, "tickloom.db"));
let firefox;

before(async () => {
  build();
  await server.start();
  firefox = await launchFirefox();
});

after(async () => {
  await firefox?.close();
  await server.stop();
  await rm(folder, { recursive: true });
});

/** A journey opens its pages in profiles of their own, and fails if one throws. */
function journey(name, travel) {
  test(name, async (t) => {
    const tabs = [];
    await travel(async (path) => {
      const profile = await firefox.createBrowserContext();
      t.after(() => profile.close());
      tabs.push(await Tab.open(profile, new URL(path, server.url).href));
      return tabs.at(-1);
    });
    assert.deepEqual(
      tabs.flatMap((tab) => tab.uncaught),
      [],
    );
  });
}

const card = (id, part) => `.card[data-node="${id}"] ${part}`;
const row = (name, part) => `#game li[data-key="${name}"] [data-part="${part}"]`;

journey("a graph is edited, and is there after a reload", async (open) => {
  const project = await server.importProject(mine());
  const tab = await open(`/p/${project}#graph=mine`);
  const { keyboard } = tab.page;
  const title = await tab.find(card("base", ".card-title"));
  await tab.drag(title, { x: title.x, y: title.y + 60 });
  const pin = (id, port) => tab.find(card(id, `[data-port="${port}"] .pin`));
  await tab.drag(await pin("base", "value"), await pin("more", "b"));

  await tab.click(card("gold", ".card-title"));
  await tab.type('#inspector [data-port="initial"] :is(input, textarea)', "1e309");
  await keyboard.press("Enter");
  await tab.click(card("twice", ".card-title"));
  await keyboard.press("Delete");
  await tab.shortcut("z");
  await tab.click(card("twice", ".card-title"));
  await tab.shortcut("c");
  await tab.shortcut("v");
  await tab.find(`.card.selected:not([data-node="twice"])`);
  await tab.type('[placeholder^="Search nodes"]', "milestone");
  await tab.click("#palette [data-type]");
  await tab.find("#save-state", /^Saved$/);

  await tab.page.reload();
  await tab.find(card("gold", '[data-port="initial"] .value'), /^1e309$/);
  const { nodes, wires } = (await server.exportProject(project)).graphs[1];
  assert.equal(nodes.length, 7);
  assert.ok(nodes.find(({ id }) => id === "base").y > 200);
  assert.ok(wires.some(({ from, to }) => from === "base.value" && to === "more.b"));
});

journey("an example is forecast, played, shared, replayed and branched", async (open) => {
  const tab = await open("/");
  await tab.follow("Bakery");
  await tab.press("Balance desk");
  await tab.find("#forecast canvas");
  await tab.press("Run");
  await tab.find("#run-status", /Running/);
  await tab.press("Skip ahead");
  await tab.press("1 hour");
  await tab.find("#run-clock", /1:00:/);
  await tab.press("x0");
  await tab.click(row("Baker", "buy"));
  await tab.find(row("Baker", "owned"), /^[1-9]/);

  await tab.press("Share");
  await tab.click("#links .primary");
  await tab.find("#link-address");
  const visitor = await open(await tab.page.$eval("#link-address", ({ value }) => value));
  await visitor.find(row("Baker", "owned"), /^[1-9]/);
  await tab.page.bringToFront();
  await tab.page.keyboard.press("Escape");

  await tab.click("#runs-tab");
  await tab.follow("Run 1");
  await tab.find('#timeline [data-part="check"]', /Hashes agree/);
  await tab.type("#timeline [type=number]", "600");
  await tab.page.keyboard.press("Enter");
  await tab.find("#run-clock", /00:10/);
  await tab.follow("Branch from here");
  await tab.find("#run-status", /Paused/);
});

journey("two players give orders in a room, and stay in step", async (open) => {
  const project = await server.importProject(await readFile("examples/skirmish.json", "utf8"));
  const ada = await open(`/p/${project}`);
  await ada.press("Play together");
  await ada.follow("Open a room");
  await ada.press("Take seat 1");
  await ada.press("Invite");
  const invitation = await ada.page.waitForFunction(() => document.querySelector("#invitation").value);
  await ada.page.keyboard.press("Escape");

  const ben = await open(await invitation.jsonValue());
  await ben.press("Take seat 2");
  await ben.press("Start the game");
  await ben.find("#run-status", /Running/);
  const middle = await ben.find(".arena canvas");
  await ben.drag({ x: middle.x, y: middle.y - 200 }, { x: middle.x + 370, y: middle.y + 200 });
  await ben.find('.arena [data-part="selected"]', /\d selected/);
  await ben.page.mouse.click(middle.x, middle.y, { button: "right" });
  for (const tab of [ada, ben]) await tab.find("#room-hashes", /Agree on turn (?!10$)/);
  assert.equal(await ben.page.$("#desyncs li"), null);
});
