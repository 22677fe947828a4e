import { expect, test } from "./canvas.js";
import { Game } from "./game.js";

test("the desks are a key apart, and a page opens on the one that its visitor came for", async ({ canvas, page }) => {
  const shown = page.locator("[role=tabpanel]:visible");
  const expectPanels = (...ids) => expect.poll(() => shown.evaluateAll((all) => all.map(({ id }) => id))).toEqual(ids);
  const asked = [];
  page.on("request", (request) => /\/p\/\w+\/forecast/.test(request.url()) && asked.push(request));
  await page.setViewportSize({ width: 1280, height: 720 });
  await canvas.open("mine");
  await expectPanels("palette", "stage", "inspector", "problems");
  const { width, height } = await canvas.area.boundingBox();
  expect(width * height).toBeGreaterThan((1280 * 720) / 2);
  // Bringing something into view must not shift the whole window.
  await page.locator(".editor").evaluate((all) => all.scrollBy(0, 9));
  await expect(page.locator(".editor")).toHaveJSProperty("scrollTop", 0);

  const game = new Game(page);
  await game.run();
  await expectPanels("stage", "charts", "world");
  await canvas.click("gold");
  await game.button("Fold the results away").click();
  await expectPanels("stage", "world", "inspector");
  expect(asked).toEqual([]);

  await canvas.press("3");
  await expect(page.locator("#forecast .slider")).toBeVisible();
  expect(asked).not.toEqual([]);
  await page.reload();
  await expectPanels("stage", "inspector", "forecast");

  await page.goto("/");
  await page.setViewportSize({ width: 844, height: 390 });
  await page.goto(`/p/${canvas.id}`);
  await expect(game.part("Gold", "amount")).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(844);
});
