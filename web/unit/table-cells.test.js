import assert from "node:assert/strict";
import { test } from "node:test";
import { columnOf, matchingOf, spell } from "../../static/js/document/columns.js";
import { clear, place, reshapes, tabbed } from "../../static/js/table/cells.js";

const read = (text) => text.split("/").map((row) => row.split(","));
const area = (top, left, bottom = top, right = left) => ({ top, left, bottom, right });
const rows = read("name,cost/Farm,15/Mine,100");

test("a pasted block grows the table, and repeats over an area that it fits", () => {
  assert.deepEqual(place(rows, area(2, 1), read("1,2/3,4")), read("name,cost,/Farm,15,/Mine,1,2/,3,4"));
  assert.deepEqual(place(rows, area(1, 1, 2), read("7")), read("name,cost/Farm,7/Mine,7"));
});

test("clearing never grows the table, and deleting rows spares the header", () => {
  assert.deepEqual(clear(rows, area(2, 1, 3, 2)), read("name,cost/Farm,15/Mine,"));
  assert.deepEqual(reshapes.deleteRows(rows, area(0, 0, 1)), read("name,cost/Mine,100"));
});

test("rows and columns go in and out at the selection", () => {
  assert.deepEqual(reshapes.insertRow(rows, area(0, 0)), read("name,cost/,/Farm,15/Mine,100"));
  assert.deepEqual(reshapes.insertColumn(rows, area(1, 1)), read("name,,cost/Farm,,15/Mine,,100"));
  assert.deepEqual(reshapes.deleteColumns(rows, area(1, 0)), read("cost/15/100"));
  assert.deepEqual(reshapes.fillDown(rows, area(1, 1, 2)), read("name,cost/Farm,15/Mine,15"));
});

test("copied cells start no formula in a spreadsheet", () => {
  assert.equal(tabbed([["=1+1", "-5", "-Gold", "a\t@b"]]), "'=1+1\t-5\t'-Gold\ta @b");
});

test("a matching is read and spelt as the server has it", () => {
  const columns = 'cost: Base cost (gold), name: "A, \\"B\\"", rate: ""';
  const matching = matchingOf({ values: { columns } });
  const header = ["rate", 'A, "B"', "BASE  cost (gold)", "growth"];
  assert.deepEqual(
    ["cost", "name", "rate", "growth"].map((input) => columnOf(header, input, matching)),
    [2, 1, -1, 3],
  );
  assert.equal(spell(matching), columns);
});
