import { expect, mine, test } from "./canvas.js";
import { showPanel } from "./desks.js";

test("a formula field completes names, shows its value and underlines its error", async ({ canvas, page }) => {
  await canvas.open("mine");
  const editor = page.locator("#card-editor");
  await canvas.click(canvas.port("gold.cap").locator(".value"));
  await page.keyboard.type("1.5k * ba");
  await expect(editor.getByRole("option")).toHaveText(["Base rateParameter"]);
  await canvas.press("Enter");
  await expect(editor.getByRole("textbox")).toHaveValue("1.5k * [Base rate]");
  await expect(editor.locator("output")).toHaveText("= 3000");

  await page.keyboard.type(" + Gold.li");
  await canvas.press("Tab");
  await expect(editor.getByRole("textbox")).toHaveValue(/Gold\.lifetime$/);
  for (const [text, offered] of [
    ["10 mi", false],
    ["1.5 B", false],
    ["1.5 * B", true],
    ["[Base r", true],
  ]) {
    await editor.getByRole("textbox").fill(text);
    await expect(editor.getByRole("listbox")).toBeVisible({ visible: offered });
  }
  await editor.getByRole("textbox").fill("2 × 3 + Glod");
  await expect(editor.locator("mark")).toHaveCount(1);
  await editor.getByRole("textbox").fill("[Base rate] + Золото + 1");
  await expect(editor.locator("mark")).toHaveText("Золото");
  await canvas.press("Enter");

  // The problem shows on its node and port, and the list leads back to it.
  await expect(canvas.port("gold.cap")).toHaveClass(/wrong/);
  await page.getByRole("tab", { name: "Main" }).click();
  await showPanel(page, "Problems");
  await page.getByRole("button", { name: /Mine › Gold › Cap/ }).click();
  await expect(canvas.selected).toHaveAttribute("data-node", "gold");
  await canvas.inspector.getByRole("textbox", { name: "Cap" }).fill("100");
  await canvas.press("Escape");
  expect((await canvas.saved()).nodes.gold.values.cap).toBe("[Base rate] + Золото + 1");
  await canvas.inspector.getByRole("textbox", { name: "Cap" }).fill("100");
  await canvas.click("base");
  await expect(page.getByText("No problems")).toBeVisible();
});

test("renaming rewrites formulas, and a name stays text everywhere", async ({ canvas, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await canvas.open("mine");
  await canvas.click("gold");
  await canvas.press("F2", "Backspace", "Enter");
  await expect(canvas.toasts).toContainText("Gold is used by name, so its name cannot be empty.");
  const { nodes } = await canvas.oneStep(async () => {
    await canvas.click("gold", { clickCount: 2 });
    await page.keyboard.insertText(name);
    await canvas.press("Enter");
  });
  expect(nodes.dig.values.resource).toContain(name);
  await expect(canvas.card("gold").locator(".card-title")).toHaveText(name);
  await showPanel(page, "Outline");
  await expect(page.locator("#outline")).toContainText(name);
  await canvas.press("Control+f");
  await expect(canvas.options.filter({ hasText: name })).toHaveCount(2);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("renaming a unit's field rewrites the formulas that read it", async ({ canvas, page }) => {
  const project = mine();
  project.graphs[1].nodes = [
    { id: "ant", type: "world.unitKind", x: 0, y: 0, values: { name: "Ant", fields: "hp = 5" } },
    { id: "gold", type: "world.resource", x: 400, y: 0, values: { name: "Gold", cap: "Boss.hp" } },
  ];
  project.graphs[1].wires = [];
  await canvas.open("mine", project);
  const { nodes } = await canvas.oneStep(async () => {
    await canvas.click(canvas.port("ant.fields").locator(".value"));
    await canvas.press("Control+a");
    await page.keyboard.insertText("life = 5");
    await canvas.press("Enter");
  });
  expect([nodes.ant.values.fields, nodes.gold.values.cap]).toEqual(["life = 5", "Boss.life"]);
});

test("Korean is typed with Enter and Backspace, with no doubled syllable and no deleted node", async ({
  canvas,
  page,
  context,
}) => {
  await canvas.open("mine");
  await canvas.click("gold");
  await canvas.press("F2");
  const cdp = await context.newCDPSession(page);
  const compose = (text) => cdp.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  const key = (name) =>
    cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: name, code: name, windowsVirtualKeyCode: 229 });
  await compose("금");
  await key("Backspace");
  await compose("그");
  await compose("금");
  await key("Enter");
  await expect(page.locator("#card-editor")).toBeVisible();
  await cdp.send("Input.insertText", { text: "금" });
  await page.keyboard.insertText("화x");
  await canvas.press("Backspace", "Enter");
  expect((await canvas.saved()).nodes.gold.values.name).toBe("금화");
});

test("Ctrl+C, Ctrl+V and Ctrl+Z work on a Russian layout", async ({ canvas, page, context }) => {
  await canvas.open();
  const cdp = await context.newCDPSession(page);
  const control = (key, latin) =>
    cdp.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      modifiers: 2,
      key,
      code: `Key${latin}`,
      windowsVirtualKeyCode: latin.charCodeAt(0),
    });
  await canvas.click("delay");
  await control("с", "C");
  await control("м", "V");
  await expect(page.locator(".card")).toHaveCount(5);
  await control("я", "Z");
  await expect(page.locator(".card")).toHaveCount(4);
});

test("typing into a node that someone deletes says so, and keeps the text on show", async ({
  canvas,
  page,
  context,
}) => {
  await canvas.open("mine", mine());
  await canvas.click("base");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".card[data-node=base] .peer")).toBeVisible();

  await canvas.inspector.getByRole("textbox", { name: "Value" }).fill("12345");
  await other.locator(".card[data-node=base] .card-title").click();
  await other.keyboard.press("Delete");
  await expect(canvas.toasts).toContainText("It is kept under Not merged.");
  await page.getByRole("button", { name: "Not merged" }).click();
  await expect(page.locator("#unmerged")).toContainText("12345");
});

test("a dragged parameter stops at its bounds, and a covered canvas takes no keys", async ({ canvas, page }) => {
  const project = mine();
  Object.assign(project.graphs[1].nodes[2].values, { min: "1", max: "4" });
  await canvas.open("mine", project);
  const dragBy = async (target, dx) => {
    const from = await canvas.at(target);
    await canvas.drag(from, { ...from, x: from.x + dx });
    return (await canvas.saved()).nodes.base.values;
  };
  expect((await dragBy(canvas.port("base.value").locator(".value"), 90)).value).toBe("4");
  expect((await dragBy(canvas.inspector.locator("label.scrubs", { hasText: "Value" }), -90)).value).toBe("1");
  expect((await dragBy(canvas.port("base.max").locator(".value"), -90)).max).toBe("1");
  await canvas.press("Control+z");

  const before = await canvas.saved();
  await showPanel(page, "Forecast");
  await page.locator("#tools").getByRole("button", { name: "Fill the window" }).click();
  await canvas.press("Backspace", "Control+x", "Control+d", "c");
  await page.getByRole("slider", { name: "Base rate" }).press("End");
  expect((await canvas.saved()).nodes.base.values.value).toBe("4");
  await canvas.press("Control+z");
  expect(await canvas.saved()).toEqual(before);
});
