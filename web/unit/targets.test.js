import assert from "node:assert/strict";
import { test } from "node:test";
import { columnsOf } from "../../static/js/balance/fit/movable.js";
import { axisOf, editOf, homeOf, homesOf, obstacleOf, roundTime } from "../../static/js/balance/forecast/targets.js";
import { Graph } from "../../static/js/document/model.js";

/** A table, given as "a,b/c,d", that is wired to a Milestone and perhaps to more. */
function graphOf(rows, ...others) {
  const table = rows.split("/").map((row) => row.split(","));
  const users = ["world.milestone", ...others].map((type, at) => ({ id: `u${at}`, type, values: {} }));
  const nodes = [
    { id: "t", type: "data.table", values: { name: "T" }, table },
    { id: "lone", type: "world.milestone", values: { name: "Rich" } },
    ...users,
  ];
  const wires = users.map(({ id }) => ({ from: "t.rows", to: `${id}.rows` }));
  return new Graph({ id: "w", name: "W", profile: "world", nodes, wires });
}

const home = (name, ...table) => homeOf(homesOf([graphOf(...table)]), name);

test("a target goes on the card, in its cell, or in a new column", () => {
  const card = { op: "setValue", graph: "w", id: "lone", port: "target" };
  assert.deepEqual(editOf(home("rich[2]", "name"), "target", "2h"), { ...card, value: "2h" });
  assert.deepEqual(editOf(home("Rich", "name"), "target", ""), { ...card, value: null });
  const cell = { op: "setCell", graph: "w", id: "t", row: 3, column: 1, value: "2h" };
  assert.deepEqual(editOf(home("B", "/Name,Target/A,1h/B,"), "target", "2h"), cell);
  const written = (rows) => editOf(home("B", rows), "target", "2h").value.join("/");
  assert.equal(written("name,when/A,x,note/B"), "name,when,,target/A,x,note,/B,,,2h");
  assert.equal(written("name,target/A,1h/B"), "name,target/A,1h/B,2h");
});

test("a column that means something else is never written over", () => {
  const blocked = (known, ...table) =>
    Boolean(
      obstacleOf(
        home("B", ...table),
        (name) => name === known,
        (type) => type === "world.upgrade",
      ),
    );
  assert.equal(blocked("", "name,target/A,/B,"), false);
  assert.equal(blocked("A", "name,target/A,1h/B,"), false);
  assert.equal(blocked("", "name,target/A,500/B,900"), true);
  assert.equal(blocked("", "name/B", "world.upgrade"), true);
});

test("a drag gives round times, on an axis with room at both ends", () => {
  const texts = [0.1, 47, 100, 1187, 7000, 9100, 200_000, 1_800_000].map((seconds) => roundTime(seconds * 60).text);
  assert.deepEqual(texts, ["0.5s", "45s", "100s", "20min", "115min", "2.5h", "2.5d", "21d"]);
  const axis = axisOf([3600, 7 * 86400 * 60]);
  assert.deepEqual([axis.marks[0], axis.marks.at(-1)], [600, 30 * 86400 * 60]);
  assert.equal(Math.round(axis.timeAt(axis.placeOf(72_000))), 72_000);
  assert.deepEqual([axis.placeOf(0), axis.placeOf(Infinity)], [0, 1]);
});

test("a fit is offered the columns and cells that hold numbers", () => {
  const columns = columnsOf([graphOf("name,cost,when,target/A,1.5M,x > 1,1h//B,2 * n,,/A,2e-3,,")]);
  const cells = [
    ["T[1].cost", "1"],
    ["T[3].cost", "3"],
  ];
  assert.deepEqual(columns, [{ name: "T.cost", group: "T", cells }]);
});
