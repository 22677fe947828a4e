import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "../../static/js/document/model.js";
import { wiresTaken } from "../../static/js/run/pulses.js";

const wires = ["tick.next>fork.in", "fork.true>wait.in", "fork.false>log.in", "wait.next>log.in"];
const graph = new Graph({ wires: wires.map((wire) => wire.split(">")).map(([from, to]) => ({ from, to })) });

function taken(entered, waited = [], waiting = []) {
  const passage = { entered: new Set(entered), waited: new Set(waited), waiting: new Set(waiting) };
  return wiresTaken(graph, passage, (node) => node === "fork");
}

test("only the way that a branch took pulses, though both lead to one node", () => {
  assert.deepEqual(taken(["tick", "fork", "wait", "log"]), [wires[0], wires[1], wires[3]]);
  assert.deepEqual(taken(["tick", "fork", "log"]), [wires[0], wires[2]]);
});

test("the wire out of a wait pulses when the wait ends, and not before", () => {
  assert.deepEqual(taken(["tick", "fork", "wait"], [], ["wait"]), [wires[0], wires[1]]);
  assert.deepEqual(taken(["log"], ["wait"]), [wires[3]]);
});
