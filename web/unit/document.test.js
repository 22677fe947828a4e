import assert from "node:assert/strict";
import { test } from "node:test";
import { ProjectDocument } from "../../static/js/document/document.js";
import { Emitter } from "../../static/js/document/emitter.js";

const file = (name) => ({ name, graphs: [] });
const setName = (value) => [{ op: "setName", value }];

/** A document whose server confirms each batch as it stands. */
function open(role = "owner") {
  const stream = new Emitter();
  const post = async (batch) => ({ ...batch, revision: doc.revision + 1 });
  const doc = new ProjectDocument(
    { id: "p", role, revision: 5, project: file("a"), catalogue: { types: [] } },
    { post },
    stream,
  );
  return { doc, stream };
}

test("batches with one merge key are one undo step", async () => {
  const { doc } = open();
  doc.apply(setName("b"));
  doc.apply(setName("c"), { merge: "typing" });
  doc.apply(setName("d"), { merge: "typing" });
  doc.undo();
  assert.equal(doc.project.name, "b");
  doc.redo();
  await doc.saved();
  assert.deepEqual([doc.project.name, doc.revision, doc.canRedo], ["d", 10, false]);
});

test("a late copy of the project is ignored, unless the server has started anew", () => {
  const { doc, stream } = open();
  stream.emit("changes", { revision: 4, project: file("late") });
  assert.equal(doc.project.name, "a");
  stream.emit("changes", { revision: 4, project: file("backup"), epoch: "another" });
  assert.equal(doc.project.name, "backup");
});

test("a viewer's edit is declined with the reason", () => {
  const { doc } = open("view");
  const refusals = [];
  doc.on("refusal", (message) => refusals.push(message));
  assert.equal(doc.apply(setName("b")), false);
  assert.match(refusals.join(), /fork the project/);
  assert.equal(doc.project.name, "a");
});

test("undo and redo tell which graphs they change, of those that are left", () => {
  const { doc } = open();
  const told = [];
  doc.on("takenBack", (graphs) => told.push(graphs));
  doc.apply([{ op: "addGraph", value: { id: "g", profile: "world" } }]);
  doc.apply([{ op: "addNode", graph: "g", value: { id: "n", type: "data.add" } }]);
  doc.apply(setName("b"));
  for (const way of ["undo", "undo", "undo", "redo", "redo"]) doc[way]();
  assert.deepEqual(told, [[], ["g"], [], ["g"], ["g"]]);
});

test("undo stops at the tab's own restore, and says how to take that back", async () => {
  const { doc, stream } = open();
  const refusals = [];
  doc.on("refusal", (message) => refusals.push(message));
  doc.apply(setName("b"));
  await doc.saved();
  stream.emit("changes", { revision: 7, project: file("old") });
  doc.noteRestore();
  doc.apply(setName("c"));
  doc.undo();
  assert.deepEqual([doc.project.name, refusals], ["old", []]);
  doc.undo();
  assert.match(refusals.join(), /^Undo stops at a restore.*History/);
});
