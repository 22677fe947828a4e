import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { applyEdits } from "../../static/js/document/apply.js";
import { readProject } from "../../static/js/document/model.js";
import { Conflict } from "../../static/js/document/values.js";

// The server's graph.Apply is held to the same file.
const fixtures = JSON.parse(readFileSync(new URL("../../graph/testdata/edits.json", import.meta.url)));

const plain = (project) => ({ ...project, graphs: [...project.graphs.values()].map((graph) => graph.toJSON()) });

for (const { name, edits, graph, project: settings, conflict } of fixtures.cases) {
  test(`apply ${name}`, () => {
    const project = readProject(fixtures.project);
    const before = plain(project);
    if (conflict) {
      assert.throws(() => applyEdits(project, edits), Conflict);
      assert.deepEqual(plain(project), before);
      return;
    }
    const want = readProject({
      ...fixtures.project,
      graphs: [{ ...fixtures.project.graphs[0], ...graph }],
      ...settings,
    });
    const change = applyEdits(project, edits);
    assert.deepEqual(plain(project), plain(want));
    const undone = applyEdits(project, change.inverse);
    assert.deepEqual(plain(project), before);
    applyEdits(project, undone.inverse);
    assert.deepEqual(plain(project), plain(want));
  });
}
