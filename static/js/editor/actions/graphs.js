// Whole graphs: adding and deleting them, and turning nodes into a function and back.
import { newId, wireId } from "../../document/model.js";
import { toast } from "../../page/toast.js";
import { CALL, INPUT, OUTPUT } from "../../rules/ports.js";
import { linkedGraph } from "../catalogue.js";
import { bringIntoView } from "../geometry/camera.js";
import { boundsOf, clearOf, overlaps } from "../geometry/rect.js";
import { scene, showGraph, shownGraph } from "../geometry/scene.js";
import { shapeOf } from "../geometry/shape.js";
import { select, selectedBoxes, selection } from "../selection.js";
import { doc } from "../state.js";
import { edit } from "./edit.js";

/** @import { Edit, Node, Port } from "../../document/model.js" */
/** @import { Box } from "../geometry/scene.js" */

/**
 * @param {string} stem
 * @param {string[]} [taken]
 */
export function freeGraphName(stem, taken = [...doc.project.graphs.values()].map((graph) => graph.name)) {
  let n = 1;
  while (taken.includes(`${stem} ${n}`)) n++;
  return `${stem} ${n}`;
}

/** @param {"world" | "function"} profile */
export function addGraph(profile) {
  const id = newId("g");
  const content = profile === "function" && {
    nodes: [
      { id: "input", type: INPUT, x: 0, y: 0, values: {} },
      { id: "output", type: OUTPUT, x: 560, y: 0, values: {} },
    ],
    wires: [{ from: "input.next", to: "output.in" }],
  };
  const name = freeGraphName(content ? "Function" : "World");
  if (doc.apply([{ op: "addGraph", value: { id, name, profile, ...content } }])) showGraph(id);
}

export function deleteGraph() {
  const { name } = shownGraph();
  if (edit([{ op: "removeGraph" }])) toast(`Deleted ${name}. Undo brings it back.`);
}

/**
 * Applies edits that the server works out, and selects the nodes that they turn out to add.
 * @param {Edit[]} clever
 */
async function applyAndSelect(clever) {
  const [graph, before] = [scene.id, new Set(scene.boxes.keys())];
  if (!edit(clever, { whole: true })) return;
  await doc.saved();
  const nodes = [...scene.boxes.keys()].filter((id) => !before.has(id));
  if (scene.id !== graph || !nodes.length) return;
  select({ nodes });
  bringIntoView(boundsOf(selectedBoxes()));
}

export function collapse() {
  const value = { id: newId("g"), name: freeGraphName("Function"), nodes: [...selection.nodes] };
  applyAndSelect([{ op: "collapse", id: newId("n"), value }]);
}

/**
 * Puts a function's nodes in place of a call. They land at the call's corner, so the call first goes to where
 * they have room. That is settled here because the server does not know how large a card is.
 * @param {Box} call
 */
export function expand(call) {
  const { id, x, y } = call;
  const body = linkedGraph(call.node);
  const cards = [...(body?.nodes.values() ?? [])].flatMap((node) =>
    !body || node.x === undefined || node.type === INPUT || node.type === OUTPUT
      ? []
      : [{ ...shapeOf(body, node), x: node.x, y: node.y ?? 0 }],
  );
  const bounds = boundsOf(cards);
  const others = [...scene.boxes.values()].filter((box) => box !== call);
  const crowded = cards.some((card) => {
    const landed = { ...card, x: card.x - bounds.x + x, y: card.y - bounds.y + y };
    return others.some((box) => overlaps(box, landed));
  });
  const move = crowded ? [{ op: "moveNode", id, value: [x, clearOf(others, { ...bounds, x, y }).y] }] : [];
  applyAndSelect([...move, { op: "expand", id }]);
}

/**
 * Sets a function's inputs or outputs. Wires and typed values follow a renamed port and go with a removed one,
 * here and on every call.
 * @param {Node} node The function's input or output node.
 * @param {Port[]} ports
 * @param {{was: string, now?: string}} [change] The port that is renamed, or removed.
 */
export function setPorts(node, ports, change) {
  const text = ports.map(({ key, type }) => `${key}: ${type}`).join(", ");
  /** @type {Edit[][]} */
  const [before, after] = [[], []];
  const outputs = node.type === OUTPUT;
  for (const graph of change ? doc.project.graphs.values() : []) {
    const { was = "", now } = change ?? {};
    const calls = [...graph.nodes.values()].filter((each) => each.type === CALL && each.values.function === scene.id);
    for (const { id, values } of graph.id === scene.id ? [node] : calls) {
      const side = (graph.id === scene.id) === outputs ? "to" : "from";
      for (const wire of graph.wiresAt(id).filter((each) => each[side] === `${id}.${was}`)) {
        before.push({ op: "removeWire", graph: graph.id, id: wireId(wire) });
        if (now) after.push({ op: "addWire", graph: graph.id, value: { ...wire, [side]: `${id}.${now}` } });
      }
      if (side === "from" || !Object.hasOwn(values, was)) continue;
      before.push({ op: "setValue", graph: graph.id, id, port: was, value: null });
      if (now) after.push({ op: "setValue", graph: graph.id, id, port: now, value: values[was] });
    }
  }
  edit([...before, { op: "setValue", id: node.id, port: "ports", value: text || null }, ...after], { whole: true });
}
