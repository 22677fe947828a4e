// Team mode, on plain HTTP under a name that is not localhost, where a page has no locks and no clipboard.
import { expectAccessible } from "./accessible.js";
import { expect, test } from "./fixture.js";
import { node, projectOf } from "./projects.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function enter(page, name, action) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill("a long password");
  await button(page, action).click();
}

test("a team signs up, invites, edits through a link and revokes it", async ({ page, server, browser }) => {
  const id = await server.importProject(projectOf([node("gold", "world.resource", { name: "Gold" })]));
  const site = server.url.replace("127.0.0.1", "loom.test");
  server.flags = ["--public-url", site];
  await server.restart();
  await expect.poll(() => server.log).toContain("/join/");
  await page.goto(server.log.match(/\S+\/join\/\w+/)[0]);
  expect(await page.evaluate(() => "locks" in navigator)).toBe(false);
  await expectAccessible(page);
  await enter(page, "Owner", "Make the account");

  await button(page, "Owner").click();
  await page.getByRole("link", { name: "Account and invitations" }).click();
  await page.getByLabel("Who is it for?").fill("Second");
  await button(page, "Create an invitation").click();
  await button(page, "Copy").click();
  await expect(page.locator("#toasts")).toContainText("copy it with the keyboard");
  await expect(page.getByLabel("Who is it for?")).toBeEmpty();
  await expectAccessible(page);
  const second = await (await browser.newContext()).newPage();
  await second.goto(await page.getByLabel("Invitation", { exact: true }).inputValue());
  await enter(second, "Second", "Make the account");
  await expect(second.getByText("No projects yet")).toBeVisible();

  await button(page, "Owner").click();
  await button(page, "Sign out").click();
  await expect(page).toHaveURL(`${site}/signin`);
  await page.goto(`${site}/p/${id}`);
  await enter(page, "Owner", "Sign in");
  await button(page, "Share").click();
  await button(page, "Create an edit link").click();
  await second.goto(await page.getByLabel("Edit link").inputValue());
  await expect(button(second, "Share")).toHaveCount(0);
  await second.locator('.card[data-node="begin"]').click({ position: { x: 80, y: 14 } });
  await second.keyboard.press("Delete");
  await expect(page.locator('.card[data-node="begin"]')).toHaveCount(0);
  await expect(second.locator("#save-state")).toHaveText("Saved");

  await button(page, "Revoke").click();
  await expect(second.locator("#toasts")).toContainText("revoked");
  await second.context().close();

  await page.context().clearCookies();
  await server.restart();
  await expect(page.locator("#link-state").getByRole("link")).toHaveText("Signed out: sign in");
});
