import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readProject } from "../../static/js/document/model.js";
import { isPlainNumber } from "../../static/js/editor/scrubbing.js";
import { afterDot, rowsOf } from "../../static/js/rules/members.js";
import { realPorts } from "../../static/js/rules/ports.js";
import { readable, taken } from "../../static/js/rules/scope.js";
import { fold, isOneNumber, namesInFormula, namesInList, quote, typedAtEnd } from "../../static/js/rules/tokens.js";

// The server is held to the same file.
const { types, tokens, ports, scopes } = JSON.parse(
  readFileSync(new URL("../../graph/testdata/rules.json", import.meta.url)),
);
const typeOf = (id) => types.find((type) => type.id === id);

test("names are the same, and are spelt, as on the server", () => {
  for (const [a, b] of tokens.same) assert.equal(fold(a), fold(b));
  for (const [a, b] of tokens.different) assert.notEqual(fold(a), fold(b));
  for (const [name, want] of Object.entries(tokens.spelt)) assert.equal(quote(name), want);
});

for (const [cases, namesIn] of [
  [tokens.formulas, namesInFormula],
  [tokens.lists, namesInList],
]) {
  for (const { text, reads, ignores } of cases) {
    test(`the names in ${text}`, () => {
      const found = namesIn(text).map(fold);
      assert.deepEqual(
        [...reads, ...ignores].filter((name) => found.includes(fold(name))),
        reads,
      );
    });
  }
}

test("only what the server takes for a number can be dragged", () => {
  assert.deepEqual([...tokens.numbers, ...tokens.notNumbers].filter(isPlainNumber), tokens.numbers);
});

test("a table's rows are completed in its brackets, and its columns after them", () => {
  assert.deepEqual(typedAtEnd("Stages[Fo"), { typed: "Fo", within: "Stages" });
  assert.deepEqual(typedAtEnd("Stages[[Dark c"), { typed: "[Dark c", within: "Stages" });
  assert.deepEqual(typedAtEnd("Stages[1 + Le"), { typed: "Le" });
  assert.deepEqual(typedAtEnd("not [Big w"), { typed: "[Big w" });
  for (const text of ["Stages[Stage].h", "Stages[Shop[1].n + 1].h", "2 * Stages[seat][3].h"]) {
    assert.deepEqual(typedAtEnd(text), { typed: "h", owner: "Stages" });
  }
  const made = { title: "Generator", reads: ["owned", "price"] };
  const table = [
    ["name", "max hp", "Price"],
    ["Dark cave", "5", "1"],
  ];
  const names = [{ name: "Stages", type: typeOf("data.table"), table, named: 0, made }];
  const texts = (options) => options.map(({ text }) => text);
  for (const owner of ["stages", "item"]) {
    assert.deepEqual(texts(afterDot(names, [made], owner)), ["owned", "price", "[max hp]"]);
  }
  assert.deepEqual(texts(afterDot(names, [made], "row")), ["[max hp]", "Price"]);
  assert.deepEqual(texts(rowsOf(names, "Stages")), ["[Dark cave]"]);
});

test("a name or a field is completed, and a number's suffix is not", () => {
  assert.deepEqual(typedAtEnd("2 * Go"), { typed: "Go" });
  assert.deepEqual(typedAtEnd("2 * [Wizard t"), { typed: "[Wizard t" });
  assert.deepEqual(typedAtEnd("[Wizard tower].ow"), { typed: "ow", owner: "Wizard tower" });
  for (const text of ["2k", "2 h", "1e5."]) assert.deepEqual(typedAtEnd(text), { typed: "" });
});

for (const { node: address, inputs, outputs } of ports.cases) {
  test(`the ports of ${address}`, () => {
    const project = readProject(ports.project);
    const [graph, id] = address.split("/");
    const node = project.graphs.get(graph).nodes.get(id);
    const real = realPorts(node, typeOf(node.type), project);
    const describe = (port) => [port.key, port.type, port.field, port.default].filter(Boolean).join(" ");
    assert.deepEqual([real.inputs.map(describe), real.outputs.map(describe)], [inputs, outputs]);
  });
}

for (const want of scopes.cases) {
  test(`the names in the graph ${want.graph}`, () => {
    const project = readProject(scopes.project);
    const home = project.graphs.get(want.graph);
    const offered = readable(project, typeOf, home).map(({ name }) => fold(name));
    assert.deepEqual(offered.sort(), want.reads.map(fold).sort());
    // A new node also keeps clear of a dormant name, which the server would let it have.
    const used = taken(project, typeOf, home, false);
    assert.deepEqual(
      scopes.names.filter((name) => used.has(fold(name))),
      want.taken,
    );
  });
}

test("a number keeps its slider however it is spelt, and a formula has none", () => {
  const numbers = [...tokens.numbers, "5 days", "3.5 million", "1,500", "2 d 03:12:05", "25%", "1.5만"];
  assert.deepEqual([...numbers, "2 * 3", "Gold", "1 or Gold", "10%3", "1h + 5s", ""].filter(isOneNumber), numbers);
});
