// What a person has typed or done outlasts reloads, other people's edits and a slip of the hand.
import { expectAccessible } from "./accessible.js";
import { expect, mine, test } from "./canvas.js";

const field = (canvas, name) => canvas.inspector.getByRole("textbox", { name });
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Edits the project as a script would. */
async function theirs({ page, id }, ...edits) {
  const data = { edits: edits.map((edit) => ({ graph: "mine", ...edit })) };
  await expect(await page.request.post(`/api/projects/${id}/edits`, { data })).toBeOK();
}

test("text in a field, and undo, outlive a reload", async ({ canvas, page }) => {
  await canvas.open("mine");
  await canvas.click("gold");
  await field(canvas, "Name").fill("Coins");
  await field(canvas, "Initial").fill("123");
  await expect(page.locator("#save-state")).toHaveText("Typing…");
  await page.reload();
  await expect(canvas.port("gold.initial").locator(".value")).toHaveText("123");
  expect((await canvas.saved()).nodes.gold.values).toEqual({ name: "Coins", initial: "123" });
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await canvas.saved();
  await page.reload();
  const { nodes } = await canvas.saved();
  expect([nodes.gold.values, nodes.dig.values.resource]).toEqual([{ name: "Gold", initial: "7" }, "Gold"]);
  await button(page, "Redo").click();
  expect((await canvas.saved()).nodes.dig.values.resource).toBe("Coins");
});

test("text that others' edits overtake as it is typed is merged, or listed until it is settled", async ({
  canvas,
  page,
}) => {
  await canvas.open("mine");
  await canvas.click("twice");
  await field(canvas, "B").fill("Gold * 2");
  await theirs(canvas, { op: "rename", id: "gold", value: "Coins" });
  await expect(canvas.card("gold")).toContainText("Coins");
  await canvas.press("Enter");
  await expect(field(canvas, "B")).toHaveValue("Coins * 2");

  await canvas.click("gold");
  await field(canvas, "Initial").fill("11");
  await theirs(canvas, { op: "setValue", id: "gold", port: "initial", value: "22" });
  await expect(canvas.card("gold")).toContainText("22");
  await canvas.click("more");
  await field(canvas, "B").fill("33");
  await theirs(canvas, { op: "removeNode", id: "more" });
  await expect(page.locator("#unmerged-button")).toContainText("2");

  await page.reload();
  await page.locator("#unmerged-button").click();
  const entries = page.locator("#unmerged-entries > li");
  await expect(entries).toHaveText([/Coins · InitialYours11Now22/, /Add · bYours33/]);
  await expectAccessible(page);
  await entries.last().getByRole("button", { name: "Apply" }).click();
  await entries.first().getByRole("button", { name: "Dismiss" }).click();
  const { nodes } = await canvas.saved();
  expect([nodes.gold.values.initial, nodes.more.values.b]).toEqual(["22", "33"]);
  await page.reload();
  await canvas.saved();
  await expect(page.locator("#unmerged-button")).toBeHidden();
});

test("pasted nodes read each other, and a refused paste adds nothing", async ({ canvas, page }) => {
  const project = mine();
  const [gold, dig] = project.graphs[1].nodes;
  dig.values.rate = "Gold.rate + [Base rate]";
  const frames = [{ id: "f", title: "Money", x: -20, y: -40, w: 900, h: 200 }];
  await canvas.open("mine", project);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify({ nodes: [gold, dig], frames }));
  await canvas.press("Control+v");
  await expect(canvas.selected.first()).toBeVisible();
  expect((await canvas.saved()).added[1].values).toEqual({ resource: "Gold2", rate: "Gold2.rate + [Base rate]" });
  await canvas.press("PageUp", "Control+v");
  await expect(canvas.toasts).toContainText("Not pasted");
  expect((await canvas.saved("main")).frames).toEqual([]);
});

test("a pasted node does not take over time, and one that was cut keeps its name", async ({ canvas, page }) => {
  const project = mine();
  const [gold, dig, , twice] = project.graphs[1].nodes;
  [gold.values.name, dig.values.resource, twice.values.b] = ["Seats", "Seats", "time * Seats"];
  await canvas.open("mine", project);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const nodes = [{ ...gold, values: { name: "Time" } }];
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify({ nodes }));
  await canvas.click("gold");
  await canvas.press("Control+v");
  await expect(page.locator(".card", { hasText: "Time2" })).toBeVisible();
  await canvas.click("gold");
  await canvas.press("Control+x", "Control+v");
  await expect(canvas.selected).toBeVisible();
  expect((await canvas.saved()).added.map(({ values }) => values.name)).toEqual(["Time2", "Seats"]);
});

test("a double click restores once, and opens one room", async ({ canvas, page }) => {
  await canvas.open("mine");
  await button(page, "History").click();
  for (const name of ["First", "Second"]) {
    await page.getByLabel("Name this version").fill(name);
    await canvas.press("Enter");
  }
  await expect(page.locator(".version")).toHaveText([/Second/, /First/]);
  await theirs(canvas, { op: "setName", value: "Later" });
  await page.getByRole("button", { name: "First" }).click();
  await button(page, "Restore this version").dblclick();
  await expect(canvas.toasts).toContainText("Restored “First”.");
  await expect(page.locator(".version")).toHaveText([/Restored “First”/, /Before a restore/, /Second/, /First/]);

  await button(page, "Play together").click();
  await button(page, "Open a room").dblclick();
  await page.waitForURL(/\/rooms\//);
  expect(await (await page.request.get(`/api/projects/${canvas.id}/runs`)).json()).toHaveLength(1);
});

test("a hovered wire says when its value may be an old one", async ({ canvas, page }) => {
  await canvas.open("mine");
  await button(page, "Run").click();
  await expect(button(page, "Restart")).toBeVisible();
  for (const [from, to, text] of [
    ["base.value", "twice.a", "2"],
    ["more.value", "dig.rate", "Last gave 5"],
  ]) {
    const { x, y } = await canvas.between(from, to);
    await page.mouse.move(x, y);
    await expect(page.locator("#probe")).toHaveText(text);
  }
});

test("a file is imported as what it holds, whatever its name", async ({ page }) => {
  await page.goto("/");
  const buffer = Buffer.from(JSON.stringify(mine()));
  await page.locator("#import-file").setInputFiles({ name: "my.replay.test.json", mimeType: "text/json", buffer });
  await expect(page).toHaveTitle(/^Mine/);
  await expect(page).toHaveURL(/\/p\//);
});
