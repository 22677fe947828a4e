import assert from "node:assert/strict";
import { test } from "node:test";
import { readProject } from "../../static/js/document/model.js";
import { inTitles } from "../../static/js/document/wording.js";

const types = [
  { id: "data.add", title: "Add" },
  { id: "world.resource", title: "Resource" },
];
const project = readProject({
  graphs: [
    { id: "main", name: "Main", nodes: [{ id: "n1", type: "data.add" }] },
    { id: "g7", name: "Mine", nodes: [{ id: "n1", type: "world.resource", values: { name: "Gold" } }] },
  ],
});

for (const [message, want] of [
  ['too low (read by node "n1")', "too low (read by the Add)"],
  ['taken, by node "n1" in graph "g7"; choose another', 'taken, by the Resource "Gold" in Mine; choose another'],
  ["data wires form a cycle: n1 → n1; break one", "data wires form a cycle: Add → Add; break one"],
  ['names the node "gone", which does not exist', 'names the node "gone", which does not exist'],
]) {
  test(`a problem reads: ${want}`, () => assert.equal(inTitles({ message, graph: "main" }, project, types), want));
}
