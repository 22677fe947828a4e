import assert from "node:assert/strict";
import { test } from "node:test";
import { readProject } from "../../static/js/document/model.js";
import { inTitles } from "../../static/js/document/wording.js";

const types = [
  { id: "data.add", title: "Add", inputs: [{ key: "a", label: "A" }], outputs: [{ key: "value", label: "Value" }] },
  { id: "gameplay.input", title: "Function Input" },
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
  ["the function has no gameplay.input node; add one", "the function has no Function Input node; add one"],
  [
    'no graph has the id "g8"; did you mean "g7"?',
    "the graph that this node uses is not in the project; choose another",
  ],
  ['graph "g7" is not a function', 'the graph "Mine" is not a function'],
  ["the calls form a cycle: g7 → main → g7", "the calls form a cycle: Mine → Main → Mine"],
  ["Function Input (gameplay.input) can stand only in a function", "Function Input can stand only in a function"],
  [
    "a wire of type vec from n1.value does not fit n1.a, which",
    "a wire of type vec from Add · Value does not fit Add · A, which",
  ],
  ["the input n1.a takes only one wire", "the input Add · A takes only one wire"],
  ["n1.a is typed on the card", "Add · A is typed on the card"],
  ["n1.a is not a number", "n1.a is not a number"],
]) {
  test(`a problem reads: ${want}`, () => assert.equal(inTitles({ message, graph: "main" }, project, types), want));
}
