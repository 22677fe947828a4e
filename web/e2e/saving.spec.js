// Edits reach the database and the other tabs, whatever the network does.
import { execFileSync } from "node:child_process";
import { binary } from "./build.js";
import { expect, test } from "./canvas.js";

const type = async (page, node, port, text) => {
  await page.locator(`.card[data-node="${node}"] .card-title`).click();
  const field = page.locator("#inspector").getByRole("textbox", { name: port });
  await field.fill(text);
  await field.press("Enter");
};
const shown = (page, node, port) => page.locator(`.card[data-node="${node}"] [data-port="${port}"] .value`);
const undo = async (page) => {
  await page.locator("#canvas").focus();
  await page.keyboard.press("Control+z");
};

async function openTab(context, url) {
  const tab = await context.newPage();
  await tab.goto(url);
  await expect(tab.locator("#canvas")).toHaveAttribute("data-drawn", "mine");
  return tab;
}

test("two tabs see each other's edits and selections, and undo only their own", async ({ canvas, page, context }) => {
  await canvas.open("mine");
  const other = await openTab(context, page.url());
  await type(page, "gold", "initial", "11");
  await type(other, "base", "value", "22");
  for (const tab of [page, other]) {
    await expect(shown(tab, "gold", "initial")).toHaveText("11");
    await expect(shown(tab, "base", "value")).toHaveText("22");
  }
  const selections = () =>
    page.evaluate(async () => (await import("/static/js/editor/api.js")).doc.peers.map((peer) => peer.nodes));
  await expect.poll(selections).toEqual([["base"]]);

  await undo(page);
  await expect(shown(other, "gold", "initial")).toHaveText("7");
  await expect(shown(page, "base", "value")).toHaveText("22");

  await type(page, "base", "value", "33");
  await expect(shown(other, "base", "value")).toHaveText("33");
  await undo(other);
  await expect(other.locator("#toasts")).toContainText("Cannot undo: someone has changed it since.");
  expect((await canvas.saved()).nodes.base.values.value).toBe("33");
});

test("an edit to a node that someone has deleted is refused, and the next is saved", async ({
  canvas,
  page,
  server,
}) => {
  await canvas.open("mine");
  let release;
  const deleted = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/edits", (route) => deleted.then(() => route.continue()));
  await type(page, "gold", "initial", "11");
  await type(page, "base", "value", "22");
  await page.request.post(`${server.url}/api/projects/${canvas.id}/edits`, {
    data: { edits: [{ op: "removeNode", graph: "mine", id: "gold" }] },
  });
  release();
  await expect(canvas.toasts).toContainText('the node "Gold" is not in the graph "Mine"; it may have been deleted');
  await expect(canvas.card("gold")).toHaveCount(0);
  expect((await canvas.saved()).nodes.base.values.value).toBe("22");
});

test("with the server away, edits queue, outlive a reload, and are saved once", async ({ canvas, page, server }) => {
  await canvas.open("mine");
  await type(page, "gold", "initial", "11");
  await canvas.saved();
  await server.stop("SIGKILL");
  await type(page, "base", "value", "22");
  await expect(page.locator("#save-state")).toHaveText("Not saved");
  await expect(canvas.toasts).toContainText("The server is away.");

  await page.route("**/edits", (route) => route.abort());
  await server.start();
  await page.reload();
  await expect(shown(page, "base", "value")).toHaveText("22");
  await expect(page.locator("#save-state")).toHaveText("Not saved");
  await page.unrouteAll();
  const { nodes } = await canvas.saved();
  expect([nodes.gold.values.initial, nodes.base.values.value]).toEqual(["11", "22"]);
  expect(await (await page.request.get("/api/projects")).json()).toMatchObject([{ revision: 2 }]);
});

test("an open tab follows a backup that has been put in place", async ({ canvas, page, server }) => {
  await canvas.open("mine");
  const { database } = server;
  server.database += "-backup";
  execFileSync(binary, ["backup", server.database, "--db", database]);
  await type(page, "gold", "initial", "11");
  await canvas.saved();
  await server.stop();
  await type(page, "base", "value", "22");
  await server.start();
  await expect(shown(page, "gold", "initial")).not.toHaveText("11");
  expect((await canvas.saved()).nodes.base.values.value).toBe("22");
  await expect(shown(page, "base", "value")).toHaveText("22");
});

test("the stream comes back after a 500", async ({ canvas, page }) => {
  await page.route("**/events?*", (route) => route.fulfill({ status: 500, body: "Bad gateway" }));
  await canvas.open("mine");
  await expect(page.locator("#link-state")).toHaveText("Reconnecting…");
  await page.request.post(`/api/projects/${canvas.id}/edits`, {
    data: { edits: [{ op: "setValue", graph: "mine", id: "gold", port: "initial", value: "1e309" }] },
  });
  await page.unrouteAll();
  await expect(shown(page, "gold", "initial")).toHaveText("1e309");
  await expect(page.locator("#link-state")).toBeHidden();
});

test("eight visible tabs all load, save and follow each other", async ({ canvas, page, context }) => {
  await canvas.open("mine");
  const tabs = [page];
  while (tabs.length < 8) tabs.push(await openTab(context, page.url()));
  for (const [index, tab] of tabs.entries()) {
    const state = await tab.evaluate(async (index) => {
      const { doc } = await import("/static/js/editor/api.js");
      const value = { id: `tab${index}`, type: "data.add", x: 70 * index, y: 120 };
      doc.apply([{ op: "addNode", graph: "mine", value }]);
      await doc.saved();
      return document.visibilityState;
    }, index);
    expect(state).toBe("visible");
  }
  await page.request.post(`/api/projects/${canvas.id}/edits`, { data: { edits: [{ op: "setName", value: "Seen" }] } });
  for (const tab of tabs) {
    await expect(tab).toHaveTitle(/^Seen/);
    await expect(tab.locator(".card[data-node^=tab]")).toHaveCount(8);
  }
});
