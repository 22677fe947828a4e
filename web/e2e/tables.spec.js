import { readFile } from "node:fs/promises";
import { expectAccessible } from "./accessible.js";
import { showDesk, showPanel } from "./desks.js";
import { expect, test } from "./fixture.js";
import { node, projectOf } from "./projects.js";

const costs = [
  ["name", "cost", "rate"],
  ["Farm", "15", "0.1"],
  ["Mine", "1100", "8"],
];

/** Opens the grid on a table of generators, and returns a function that reads its cells from the server. */
async function openTable(page, server, table) {
  const id = await server.importProject(
    projectOf(
      [
        { ...node("costs", "data.table", { name: "Costs" }), table },
        node("shop", "world.generator", { currency: "Gold", produces: "Gold" }),
        node("gold", "world.resource", { name: "Gold" }),
      ],
      ["costs.rows > shop.rows"],
    ),
  );
  await page.goto(`/p/${id}`);
  await page.getByRole("tab", { name: "Game" }).click();
  await page.locator(".card[data-node=costs]").getByText("Edit table").click();
  await expect(page.locator(".sheet input")).toBeFocused();
  return async () => (await server.exportProject(id)).graphs[1].nodes[0].table;
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a table is filled by keyboard, and a problem shows on its row", async ({ page, server }) => {
  const cells = await openTable(page, server, costs);
  await press(page, "ArrowDown", "ArrowDown");
  await page.keyboard.type("Bank");
  await press(page, "Tab", "-", "5", "Tab", "9", "Enter");
  await expect.poll(cells).toEqual([...costs, ["Bank", "-5", "9"]]);
  await expect(page.locator(".sheet .wrong")).toHaveCount(1);
  await expect(page.locator(".sheet .wrong")).toContainText(/^3Bank.*negative/);

  await press(page, "ArrowUp", "ArrowRight", "F2", "Home", "Delete", "Enter");
  await expect(page.locator(".sheet .wrong")).toHaveCount(0);
  await press(page, "x", "Escape");
  await expect(page.locator("#table-editor")).toBeVisible();
  await press(page, "ArrowUp", "Shift+ArrowUp", "Delete");
  await expect.poll(cells).toEqual([costs[0], costs[1], ["Mine", "", "8"], ["Bank", "", "9"]]);
  await press(page, "ControlOrMeta+z");
  await expect.poll(cells).toEqual([...costs, ["Bank", "5", "9"]]);
});

test("a paste from a spreadsheet replaces the table, and asks about an unclear number", async ({ page, server }) => {
  const cells = await openTable(page, server, [["name"], ["Farm"]]);
  await paste(page, "Costs\t\t\r\n\r\nname\tcost\trate\r\nFarm\t15 €\t0,1\r\nMine\t1.100 €\t8\r\n");
  await expect.poll(cells).toEqual(costs);
  await expect(page.locator("#toasts")).toContainText("Line 1, above the header, is left out: Costs");

  await press(page, "ArrowRight");
  await paste(page, "1,500\r\n12,000\r\n");
  await expect(page.locator(".import-question")).toContainText("What does 1,500 on line 1 mean?");
  await expect(page.getByRole("button", { name: "1.5 Decimal comma" })).toBeVisible();
  await page.getByRole("button", { name: "1500 Decimal point" }).click();
  await page.getByRole("button", { name: "Import 2 rows" }).click();
  await expect.poll(async () => (await cells()).map((row) => row[1])).toEqual(["cost", "1500", "12000"]);
});

test("a full table exports and imports unchanged, and a longer one is refused", async ({ page, server }) => {
  const rows = Array.from({ length: 9998 }, (_, at) => [`Item${at}`, String(at + 1), at ? "1" : "-Gold * 0"]);
  const cells = await openTable(page, server, [...costs, ...rows]);
  await press(page, "ControlOrMeta+End");
  await expect(page.locator(".sheet [role=row]", { hasText: "Item9997" })).toBeInViewport();
  expect(await page.locator(".sheet [role=row]").count()).toBeLessThan(60);

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  const buffer = await readFile(await (await download).path());
  expect(buffer.toString()).toContain("\nItem0,1,'-Gold * 0\n");
  await page.getByRole("button", { name: "Delete rows" }).click();
  await expect(page.locator("#table-size")).toHaveText("9,999 × 3");

  const choose = (content) =>
    page.locator("#table-file").setInputFiles({ name: "costs.csv", mimeType: "text/csv", buffer: content });
  await choose(Buffer.concat([buffer, Buffer.from("One more,1,1\n")]));
  await expect(page.locator("#toasts")).toContainText("A table holds at most 10000 rows. Nothing was changed.");
  await choose(buffer);
  await page.getByRole("button", { name: "Import 10,000 rows" }).click();
  await expect.poll(async () => JSON.stringify(await cells())).toBe(JSON.stringify([...costs, ...rows]));
});

test("a row's problem names its reader by title, and opens the table at that row", async ({ page, server }) => {
  await openTable(page, server, [costs[0], ["Farm", "-1", "1"], ["Mine", "-2", "1"]]);
  await press(page, "Escape");
  await showPanel(page, "Problems");
  await page.getByRole("button", { name: /row 2.*read by the Generator/ }).click();
  await expect(page.getByRole("textbox", { name: "name, row 2: Mine" })).toBeFocused();
  await press(page, "Escape");

  await page.locator("#canvas").press("ControlOrMeta+\\");
  await expect(page.locator("#inspector")).toBeHidden();
  await press(page, "Home");
  await page.locator('.card[data-type="world.generator"] .card-title').click();
  await press(page, "ControlOrMeta+\\");
  await expect(page.locator('#inspector [data-port="cost"]').getByPlaceholder("from the table")).toBeVisible();
});

test("typing goes on as before after a paste's question is answered with the mouse", async ({ page, server }) => {
  const cells = await openTable(page, server, costs);
  await paste(page, "name\tcost\nFarm\t10\nMine\t1,500");
  await page.getByRole("button", { name: "Decimal point" }).click();
  await page.getByRole("button", { name: "Import 2 rows" }).click();
  await expect(page.locator("#table-size")).toHaveText("2 × 2");
  await press(page, "ArrowRight", ..."15", "Enter", ..."150", "Enter");
  await expect.poll(async () => (await cells()).join(" ")).toBe("name,cost Farm,15 Mine,150");
});

test("a workbook becomes a project, and a newer sheet shows its effect and is one undo step", async ({
  page,
  server,
}) => {
  await page.goto("/");
  await page.locator("#import-file").setInputFiles("internal/intake/testdata/studio.xlsx");
  await expect(page.getByLabel("What Base cost fills")).toHaveValue("cost");
  await page.getByLabel("What Cycle fills").selectOption("");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create project" }).click();
  await page.waitForURL(/\/p\//);
  const id = new URL(page.url()).pathname.split("/")[2];
  const table = async () => (await server.exportProject(id)).graphs[1].nodes[0];
  const before = await table();
  expect(before.values.columns).toContain('cycle: ""');

  await expect(page.getByText("First Boat").locator("visible=true").first()).toBeVisible();
  await showDesk(page, "build");
  await page.locator(".card[data-node=table1]").getByText("Edit table").click();
  await expect(page.locator(".sheet [role=columnheader].unread")).toHaveText(["ID", "Cycle", "Payback"]);
  const newer =
    "ID,Building,Price,Cost growth,Revenue,Cycle\nb1,Net,4,7%,1,1s\nb2,Boat,600,15%,30,30s\nb3,Fleet,1B,1.125,5B,1h";
  await page
    .locator("#table-file")
    .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(newer) });
  await expect(page.locator("#import-cells")).toContainText("Boat · Price60 → 600");
  await expect(page.locator("#import-milestones")).toContainText(/First Boat.* → /);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import 3 rows" }).click();
  await expect.poll(async () => (await table()).values.columns).toMatch(/cost: Price, cycle: ""/);
  await press(page, "ControlOrMeta+z");
  await expect.poll(table).toEqual(before);
});
