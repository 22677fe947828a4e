import { expect, test } from "./fixture.js";

test("a page runs no inline script, and the fixture notices the attempt", async ({ page, uncaught }) => {
  await page.goto("/");
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", `<p onclick="this.remove()">Still here</p>`));
  await page.getByText("Still here").click();
  await expect.poll(() => uncaught.join()).toContain("script-src-attr blocked inline");
  await expect(page.getByText("Still here")).toBeVisible();
  uncaught.length = 0;
});
