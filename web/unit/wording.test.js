import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readProject } from "../../static/js/document/model.js";
import { inTitles } from "../../static/js/document/wording.js";

// A Go test holds the server to these problems.
const { types, wording } = JSON.parse(readFileSync(new URL("../../graph/testdata/rules.json", import.meta.url)));
const project = readProject(wording.project);

const node = (id, at) => ({ kind: "node", graph: "main", id, at });
const others = [
  { graph: "main", message: "read by X", args: { by: node("n2", [8, 9]) }, shown: "read by the Formula" },
  { graph: "g7", message: "by X", args: { by: node("n💰", [3, 4]) }, shown: 'by the Formula "Tax" in Main' },
  { graph: "main", message: "by X", args: { by: node("gone", [3, 4]) }, shown: "by X" },
  { graph: "main", message: 'a text like node "n2" stays', shown: 'a text like node "n2" stays' },
  {
    graph: "main",
    message: "row 2: by X",
    args: { row: 2, cause: { kind: "cause", at: [7, 11], args: { by: node("n2", [3, 4]) } } },
    shown: "row 2: by the Formula",
  },
  {
    message: "X",
    args: { path: { kind: "graphs", at: [0, 1], cycle: ["g7", "main"], more: true } },
    shown: "Loop → Main → … → Loop",
  },
];

for (const { shown, ...problem } of [...wording.problems, ...others]) {
  test(`a problem reads: ${shown}`, () => assert.equal(inTitles(problem, project, types), shown));
}
