import assert from "node:assert/strict";
import { test } from "node:test";
import { brief, settingChanges, tableChanges } from "../../static/js/project/changes.js";

const table = (text) => text.split("; ").map((row) => row.split(" "));

test("a table's changes are told by row and column, wherever the rows have moved", () => {
  assert.deepEqual(
    tableChanges(table("Name Cost; Mine 10; Mint 20; Bank 30"), table("Name Cost; Farm 5; Mine 10; Bank 45")),
    ["Farm: added", "Bank · Cost: 30 → 45", "Mint: removed"],
  );
  assert.deepEqual(tableChanges(table("a; 1; 2"), table("a b; 1; 2 3")), ["Row 2 · b: empty → 3"]);
  assert.deepEqual(tableChanges(table("name; A; B"), table("name; B; A")), ["in another order"]);
  assert.equal(brief(tableChanges(undefined, table(`a${"; 1".repeat(30)}`))).at(-1), "and 19 more");
});

test("a scenario's changes are told by parameter", () => {
  const casual = (values) => ({ scenarios: [{ name: "Casual", values }] });
  assert.deepEqual(settingChanges("scenarios", casual({ Visits: "4", Ads: "1" }), casual({ Visits: "6" })), [
    "Casual · Visits: 4 → 6",
    "Casual · Ads: 1 → default",
  ]);
  assert.deepEqual(settingChanges("scenarios", { scenarios: null }, casual({})), ["Casual: added"]);
});
