import assert from "node:assert/strict";
import { test } from "node:test";
import { readProject } from "../../static/js/document/model.js";
import { linksByName } from "../../static/js/rules/uses.js";

const port = (key, field, more) => ({ key, label: key, field, ...more });
const name = port("name", "name");
const types = {
  "world.resource": [name, port("cap", "formula")],
  "world.generator": [name, port("cost", "formula", { locals: ["item"] }), port("description", "text"), port("rows")],
  "world.recipe": [name, port("takes", "amounts")],
  "data.parameter": [name],
  "data.table": [name],
  "gameplay.signal": [port("name", "text")],
  "gameplay.onSignal": [port("name", "text")],
  "gameplay.branch": [port("condition", "formula")],
};
const typeOf = (id) => ({ id, inputs: types[id], outputs: [] });
const node = (id, type, values, table) => ({ id, type, values, table });

const project = readProject({
  graphs: [
    {
      id: "main",
      profile: "idle",
      nodes: [
        node("rich", "gameplay.branch", { condition: "gold.rate > Farm.owned + Mill.owned" }),
        node("hear", "gameplay.onSignal", { name: "done" }),
      ],
    },
    {
      id: "earth",
      profile: "world",
      nodes: [
        node("gold", "world.resource", { name: "Gold", cap: "Gold * Pace" }),
        node("item", "world.resource", { name: "Item" }),
        node("pace", "data.parameter", { name: "Pace" }),
        node("mint", "world.recipe", { name: "Mint", takes: "Gold: 2 * Pace" }),
        node("wired", "world.resource", { name: "Wired", cap: "Gold" }),
        node("maker", "world.generator", { cost: "item.cost" }),
        node("makers", "data.table", { name: "Makers" }, [
          ["name", "cost", "description"],
          ["Farm", "10", "Gold"],
          ["Mill", "Pace * 5", ""],
        ]),
        node("tell", "gameplay.signal", { name: "Done" }),
      ],
      wires: [
        { from: "makers.rows", to: "maker.rows" },
        { from: "pace.value", to: "wired.cap" },
      ],
    },
    { id: "moon", profile: "world", nodes: [node("dust", "world.resource", { name: "Gold", cap: "Gold + Pace" })] },
  ],
});

function linksOf(graph, id) {
  const home = project.graphs.get(graph);
  const { reads, readers } = linksByName(project, typeOf, home, home.nodes.get(id));
  const told = (uses) => uses.map(({ node, label, row, names }) => `${node.id}.${label}${row ?? ""} ${names}`);
  return [told(reads), told(readers)];
}

test("a name links to what reads it, but not to itself, a namesake, plain text or what a wire replaces", () => {
  assert.deepEqual(linksOf("earth", "gold"), [["pace.cap Pace"], ["rich.condition Gold", "mint.takes Gold"]]);
  assert.deepEqual(linksOf("moon", "dust"), [["pace.cap Pace"], []]);
  assert.deepEqual(linksOf("earth", "item"), [[], []]);
});

test("a parameter is read from every graph, and from amounts and cells", () => {
  const readers = ["gold.cap Pace", "mint.takes Pace", "makers.cost2 Pace", "dust.cap Pace"];
  assert.deepEqual(linksOf("earth", "pace"), [[], readers]);
});

test("a table's rows belong to it and to their maker", () => {
  for (const id of ["makers", "maker"]) assert.deepEqual(linksOf("earth", id)[1], ["rich.condition Farm,Mill"]);
  assert.deepEqual(linksOf("main", "rich")[0], ["gold.condition Gold", "makers.condition Farm,Mill"]);
});

test("a signal links its sender to its listeners", () => {
  assert.deepEqual(linksOf("earth", "tell"), [[], ["hear.Signal Done"]]);
  assert.deepEqual(linksOf("main", "hear"), [["tell.Signal done"], []]);
});
