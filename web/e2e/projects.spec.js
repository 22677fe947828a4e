// The home page, share links and history.
import { readFile } from "node:fs/promises";
import { expectAccessible } from "./accessible.js";
import { expect, mine, test } from "./canvas.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the home page starts, renames, duplicates, finds, deletes and brings back projects", async ({ page }) => {
  const names = page.getByRole("list", { name: "Your projects" }).getByRole("link");
  const act = async (project, action) => {
    await button(page, `Actions for ${project}`).click();
    await button(page, action).click();
  };
  await page.goto("/");
  await expectAccessible(page);
  await button(page, "Dismiss the hints").click();
  await button(page, "New project").click();
  await expect(page.locator('.card[data-node="make"]')).toBeVisible();
  await page.goto("/");
  await expect(page.locator("#welcome")).toBeHidden();

  const name = "<img onerror=x> Café";
  await act("New project", "Rename");
  await page.keyboard.insertText(name);
  await page.keyboard.press("Enter");
  await act(name, "Duplicate");
  await expect(names).toHaveText([`${name} (copy)`, name]);
  await expect(page.locator(".tile img").first()).not.toHaveJSProperty("naturalWidth", 0);
  await page.getByRole("searchbox").fill("CAFÉ (");
  await expect(names).toHaveText([`${name} (copy)`]);

  await act(`${name} (copy)`, "Delete");
  await expect(names).toHaveText([name]);
  await page.getByText("Deleted projects").click();
  await expectAccessible(page);
  await button(page, "Bring back").click();
  await act(`${name} (copy)`, "Delete");
  await page.getByText("Deleted projects").click();
  await button(page.locator(".deleted"), "Delete for good").click();
  await button(page.getByRole("dialog"), "Delete for good").click();
  await expect(page.getByText("Deleted projects")).toHaveCount(0);
  await expect(names).toHaveText([name]);
});

test("a file is imported, or says what is wrong, and exports whole", async ({ page }) => {
  const choose = (text) =>
    page.locator("#import-file").setInputFiles({ name: "game.json", mimeType: "text/json", buffer: Buffer.from(text) });
  const project = mine();
  const unknown = { id: "later", type: "future.node", x: 300, y: 220, values: { curve: [1, 2] }, pinned: true };
  project.graphs[0].nodes.push(unknown);
  await page.goto("/");
  await choose(JSON.stringify(project).replace('"x":640', '"x":"far"'));
  await expect(page.getByRole("alert")).toContainText(/game.json: line 1, column \d+, graph "main", node "begin"/);

  await choose(`\ufeff${JSON.stringify(project)}`);
  await expect(page.locator("#problems")).toContainText(/unknown node type "future.node"/i);
  await page.locator('.card[data-node="later"] .card-title').click();
  await page.keyboard.press("Delete");
  await expect(page.locator("#problems")).not.toContainText("future.node");
  await page.keyboard.press("Control+z");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#export").click()]);
  expect(download.suggestedFilename()).toBe("Mine.json");
  expect(JSON.parse(await readFile(await download.path(), "utf8"))).toEqual(project);
});

test("a share link lets another profile view and fork, until it is revoked", async ({ canvas, page, browser }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await canvas.open();
  await button(page, "Share").click();
  await page.getByLabel("Who is it for?").fill("The <b>publisher");
  await button(page, "Create a view link").click();
  await expect(button(page, "Copy link")).toBeFocused();
  await expectAccessible(page);
  await button(page, "Copy link").click();
  await expect(canvas.toasts).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const profile = await browser.newContext();
  const visitor = await profile.newPage();
  await visitor.goto(link);
  await expect(visitor.locator("#save-state")).toHaveText("View only");
  await button(visitor, "Fork").click();
  await expect(visitor).toHaveTitle(/^Mine \(fork\)/);
  await visitor.waitForLoadState();
  await expect(visitor.locator("#save-state")).toHaveText("Saved");

  await visitor.goto(link);
  await expect(visitor.locator("#peers .face")).toHaveCount(1);
  await expect(page.locator("#links li")).toContainText("The <b>publisher");
  await button(page, "Revoke").click();
  await expect(visitor.locator("#toasts")).toContainText("revoked");
  await expect(visitor.locator("#link-state")).toHaveText("No access");
  // The focus went with the button, and the editor's keys must not take over behind the dialog.
  await expect(page.locator("#links li")).toHaveCount(0);
  const before = await canvas.saved();
  await canvas.press("Control+a");
  await canvas.press("Delete");
  expect(await canvas.saved()).toEqual(before);
  await visitor.reload();
  await expect(visitor.getByRole("heading")).toHaveText("No access");
  await expectAccessible(visitor);
  await profile.close();
});

test("history names a version, shows what has changed since, and restores it", async ({ canvas, page }) => {
  await canvas.open("mine");
  const before = await canvas.saved();
  await button(page, "History").click();
  await page.getByLabel("Name this version").fill("First balance");
  await canvas.press("Enter");
  const version = page.getByRole("button", { name: "First balance" });
  await version.click();
  await expect(page.locator("#difference-counts")).toHaveText("The project is the same as then.");

  const graph = "mine";
  const edits = [
    { op: "setValue", graph, id: "gold", port: "initial", value: "9" },
    { op: "addNode", graph, value: { id: "gem", type: "world.resource", x: 300, y: 0, values: { name: "Gem" } } },
    { op: "removeNode", graph, id: "dig" },
  ];
  await page.request.post(`/api/projects/${canvas.id}/edits`, { data: { edits } });
  await expect(page.locator(".difference")).toHaveText([/Goldinitial: 7 → 9/, /Gem/, /Income/, /Add → Income/]);
  await expect(canvas.card("gold").locator(".card-flags")).toHaveText("changed");
  await expect(canvas.card("gem").locator(".card-flags")).toHaveText("added");
  await expectAccessible(page);

  await button(page, "Restore this version").click();
  await expect(canvas.card("gem")).toHaveCount(0);
  expect(await canvas.saved()).toEqual(before);
  await page.getByRole("button", { name: "Before a restore" }).click();
  await button(page, "Restore this version").click();
  await expect(canvas.card("gem")).toBeVisible();
});
