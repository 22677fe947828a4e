import { execFileSync } from "node:child_process";
import { readFile, stat, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expectAccessible } from "./accessible.js";
import { binary } from "./build.js";
import { expect, test } from "./fixture.js";
import { HOUR, newPhone, Visit } from "./phone.js";

const LANTERN = "examples/lantern-road.json";

test("the idle RPG is played from a file on a phone, and eight hours later is where the server has it", async ({
  page,
  server,
  browser,
}, info) => {
  await page.goto(`/p/${await server.importProject(await readFile(LANTERN, "utf8"))}`);
  await page.getByRole("button", { name: "Ship" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export the game" }).click(),
  ]);
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  expect((await stat(file)).size).toBeLessThan(4_000_000);

  const [phone, address, requests] = [await newPhone(browser), pathToFileURL(file).href, new Set()];
  phone.on("request", (request) => requests.add(request.url()));
  const first = await Visit.open(phone, address);
  await first.buy("Lamplighter");
  await first.button("Light the lantern").tap();
  await first.setClock(10_000);
  await expect(first.part("Damage", "amount")).toHaveText("30");
  await expectAccessible(first.page);
  await first.page.close({ runBeforeUnload: true });

  const later = await Visit.open(phone, address, 8 * HOUR + 10_000);
  const welcome = later.page.getByRole("dialog", { name: "Welcome back" });
  await expect(welcome).toContainText("You were away for 8 h. Production ran at 50% for 2 h, which is its limit.");
  // Half of 2 hours at 150 a day, and 40 for each of four foes.
  await expect(welcome.locator("[data-key=Gems]")).toContainText("+166.2");
  await expect(welcome).toContainText("The old ford");
  await later.button("Continue").tap();

  const imported = await fetch(`${server.url}/api/replays`, { method: "POST", body: await later.exportSave() });
  const computed = await (await fetch(`${server.url}/api/runs/${(await imported.json()).id}`)).json();
  expect(computed.ticks).toBe((8 * 3600 + 10) * 60);
  for (const name of ["Gold", "Gems", "Damage", "Oil", "Stage"])
    expect((await later.part(name, "amount").getAttribute("title")).replaceAll(",", "")).toBe(computed.values[name]);
  expect([...requests]).toEqual([address]);

  const edited = info.outputPath("edited.json");
  await writeFile(
    edited,
    (await readFile(LANTERN, "utf8")).replace('"Lamplighter", "10", "1"', '"Lamplighter", "10", "7"'),
  );
  execFileSync(binary, ["export", edited, "--as", "game", "-o", file]);
  const updated = await Visit.open(phone, address, 8 * HOUR + 10_000);
  await expect(updated.part("Damage", "rate")).toHaveText("+7/s");
  await expect(updated.part("Stage", "amount")).toHaveText("5");

  // The tab that was left open has the older game.
  await later.button("Play here").tap();
  await later.button("Reload for the latest").tap();
  await expect(later.part("Damage", "rate")).toHaveText("+7/s");
  await later.page.setViewportSize({ width: 740, height: 360 });
  await expect(later.part("Archer", "buy")).toBeInViewport({ ratio: 1 });
  await phone.close();
});

test("two tabs, a clock set back, full storage and a damaged save lose nothing", async ({ browser }, info) => {
  const file = info.outputPath("game.html");
  execFileSync(binary, ["export", LANTERN, "--as", "game", "-o", file]);
  const [phone, address] = [await newPhone(browser), pathToFileURL(file).href];
  const first = await Visit.open(phone, address, HOUR);
  await first.buy("Lamplighter");

  const second = await Visit.open(phone, address, 0);
  await expect(second.part("Lamplighter", "owned")).toHaveText("1");
  await expect(first.curtain).toContainText("another tab");
  await first.page.close({ runBeforeUnload: true });
  const gold = await second.amount("Gold");
  await second.setClock(15_000);
  await expect.poll(() => second.amount("Gold")).toBeCloseTo(gold + 15);

  await second.page.evaluate(() => {
    for (let size = 1 << 23, n = 0; size; ) {
      try {
        localStorage.setItem(`filler ${n++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await second.button("Light the lantern").tap();
  await expect(second.page.getByRole("alert")).toContainText("storage is full");
  const rescued = await second.download("Export save");
  await second.page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith("filler")) localStorage.removeItem(key);
    localStorage.setItem('tickloom.game."Lantern road"', '{"save":1,"checksum":"0');
  });

  await second.page.reload();
  await expect(second.curtain).toContainText("the save is damaged");
  const [chooser] = await Promise.all([second.page.waitForEvent("filechooser"), second.button("Import another").tap()]);
  await chooser.setFiles({ name: "rescued.save", mimeType: "text/plain", buffer: Buffer.from(rescued) });
  await expect(second.part("Damage", "rate")).toHaveText("+3/s");
  await second.button("Menu").tap();
  expect(await second.download("Export: A save that did not open")).toBe('{"save":1,"checksum":"0');
  await phone.close();
});

test("a tester plays through a link, and the designer sees how far they got and their replay", async ({
  page,
  server,
  browser,
}) => {
  await page.goto(`/p/${await server.importProject(await readFile(LANTERN, "utf8"))}`);
  await page.getByRole("button", { name: "Balance desk" }).click();
  await page.getByRole("tab", { name: "Playtests" }).click();
  await page.getByRole("button", { name: "New playtest link" }).click();
  const address = await page.getByLabel("Playtest link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");

  const phone = await newPhone(browser);
  const visit = await Visit.open(phone, address);
  await expect(visit.curtain).toContainText("is recorded");
  await visit.button("Play").tap();
  await visit.buy("Lamplighter");
  await visit.setClock(HOUR);
  await visit.button("Continue").tap();

  const panel = page.locator("#playtests");
  await expect(panel.getByRole("row", { name: "Tester 1" })).toContainText("1 h in, past The old ford", {
    timeout: 60_000,
  });
  const strip = panel.locator(".strip", { hasText: "The old ford" });
  await expect(strip.locator(".dot")).toHaveAttribute("title", "Tester 1, 6 min");
  await expect(strip.locator(".bot")).toHaveCount(2);
  await expectAccessible(page);

  // The run lasts even if the browser forgets all but its cookie.
  await visit.page.addInitScript(() => localStorage.clear());
  await visit.page.reload();
  await expect(visit.part("Lamplighter", "owned")).toHaveText("1");
  await visit.page.close({ runBeforeUnload: true });

  const testers = page.url().replace(/\/p\/(\w+).*/, "/api/projects/$1/testers");
  await panel.getByRole("button", { name: "Replay tester 1" }).click();
  await expect(page.locator('#game [data-key="Lamplighter"] [data-part="owned"]')).toHaveText("1");

  // If the server's copy does not open, the new game takes its place there.
  await phone.addInitScript(() =>
    document.addEventListener("readystatechange", () => {
      const boot = document.querySelector("#boot");
      if (!boot?.textContent.includes("checksum")) return;
      boot.textContent = boot.textContent.replace("checksum", "damaged");
      localStorage.clear();
    }),
  );
  await (await Visit.open(phone, address)).button("Start a new game").tap();
  await expect.poll(async () => (await (await fetch(testers)).json())[0].progress.milestones).toEqual([]);
  await phone.close();
});
