// The shown graph as geometry, kept in step with the document. A gesture moves these copies, and edits the
// document only when it ends.
import { splitEndpoint, wireId } from "../../document/model.js";
import { doc, emit } from "../state.js";
import { layOut } from "./layout.js";
import { boundsOf } from "./rect.js";
import { shapeOf } from "./shape.js";

/** @import { Edit, Frame, Graph, Node, Wire } from "../../document/model.js" */
/** @import { Point, Rect } from "./rect.js" */
/** @import { Pin, Shape } from "./shape.js" */

/**
 * A node's card, and a wire between two cards' pins.
 * @typedef {Rect & {id: string, node: Node, shape: Shape, depth: number}} Box
 * @typedef {{id: string, wire: Wire, from: Box, to: Box, out: Pin, into: Pin, via: Point[]}} Link
 */

/** @type {Graph} */
const NO_GRAPH = /** @type {never} */ ({ id: "", name: "", nodes: new Map(), wires: new Map(), frames: new Map() });

export const scene = {
  id: "",
  /** @type {Map<string, Box>} */
  boxes: new Map(),
  /** @type {Map<string, Link>} */
  links: new Map(),
  /** @type {Map<string, Frame>} */
  frames: new Map(),
  /**
   * Cards that were laid out here because the document gives them no position.
   * @type {Set<Box>}
   */
  unplaced: new Set(),
};

let depth = 0;

/** @type {WeakMap<Frame, Frame>} */
const copies = new WeakMap();

/**
 * A frame keeps one copy while it is unchanged, so that someone else's edit does not take it from under a drag.
 * @param {Frame} frame
 */
function copyOf(frame) {
  const copy = copies.get(frame) ?? { ...frame };
  copies.set(frame, copy);
  return copy;
}

export const shownGraph = () => doc.project.graphs.get(scene.id) ?? NO_GRAPH;

export const sceneBounds = () => boundsOf([...scene.boxes.values(), ...scene.frames.values()]);

/**
 * @param {Box} box
 * @param {string} key
 * @param {boolean} output
 */
export const pinOf = (box, key, output) => box.shape.pins.find((pin) => pin.output === output && pin.port.key === key);

/**
 * The links at a node, or at one of its ports.
 * @param {string} node
 * @param {string} [key]
 * @param {boolean} [output]
 */
export const linksAt = (node, key, output) =>
  shownGraph()
    .wiresAt(node)
    .filter((wire) => key === undefined || (output ? wire.from : wire.to) === `${node}.${key}`)
    .flatMap((wire) => scene.links.get(wireId(wire)) ?? []);

/**
 * @param {Graph} graph
 * @param {string} id
 * @returns {Box | undefined} The box, if it is new and has no position.
 */
function syncBox(graph, id) {
  const node = graph.nodes.get(id);
  const known = scene.boxes.get(id);
  if (known && (!node || node.x !== undefined)) scene.unplaced.delete(known);
  if (!node) return void scene.boxes.delete(id);
  const shape = shapeOf(graph, node);
  const { x = known?.x ?? 0, y = known?.y ?? 0 } = node;
  const box = { id, node, shape, x, y, w: shape.w, h: shape.h, depth: known?.depth ?? ++depth };
  scene.boxes.set(id, known ? Object.assign(known, box) : box);
  return !known && node.x === undefined ? box : undefined;
}

/**
 * @param {string} id
 * @param {Wire | undefined} wire
 */
function syncLink(id, wire) {
  const [start, end] = [splitEndpoint(wire?.from ?? "."), splitEndpoint(wire?.to ?? ".")];
  const [from, to] = [scene.boxes.get(start.node), scene.boxes.get(end.node)];
  const out = from && pinOf(from, start.port, true);
  const into = to && pinOf(to, end.port, false);
  if (!wire || !from || !to || !out || !into) return void scene.links.delete(id);
  scene.links.set(id, { id, wire, from, to, out, into, via: (wire.via ?? []).map(([x, y]) => ({ x, y })) });
}

/**
 * Reads some nodes and wires again, and every frame.
 * @param {Iterable<string>} nodes
 * @param {Iterable<string>} wires Every wire at those nodes, and any that are gone.
 */
function sync(nodes, wires) {
  const graph = shownGraph();
  /** @type {Set<Box>} */
  const homeless = new Set();
  for (const id of nodes) {
    const box = syncBox(graph, id);
    if (box) homeless.add(box);
  }
  for (const id of wires) syncLink(id, graph.wires.get(id));
  scene.frames = new Map([...graph.frames.values()].map((frame) => [frame.id, copyOf(frame)]));
  if (homeless.size) {
    const taken = boundsOf([...scene.boxes.values()].filter((box) => !homeless.has(box)));
    const corner = { x: taken.x, y: taken.h ? taken.y + taken.h + 80 : 0 };
    for (const [box, place] of layOut([...homeless], [], [...scene.links.values()], corner)) Object.assign(box, place);
    for (const box of homeless) scene.unplaced.add(box);
  }
}

function resync() {
  const { nodes, wires } = shownGraph();
  sync(new Set([...nodes.keys(), ...scene.boxes.keys()]), new Set([...scene.links.keys(), ...wires.keys()]));
  emit("scene");
}

/** @param {string} [id] A graph's id; the first graph is shown if there is no such graph. */
export function showGraph(id = "") {
  const { graphs } = doc.project;
  const shown = graphs.has(id) ? id : ([...graphs.keys()][0] ?? "");
  if (shown === scene.id) return;
  Object.assign(scene, { id: shown, boxes: new Map(), links: new Map(), unplaced: new Set() });
  sync(shownGraph().nodes.keys(), shownGraph().wires.keys());
  emit("graph");
  emit("scene");
}

/**
 * Whether an edit can change the cards that point at another graph, such as a function's calls.
 * @param {Edit} edit
 */
const reachesOtherGraphs = ({ op, graph = "" }) =>
  op.endsWith("Graph") ||
  (graph !== scene.id && op !== "moveNode" && doc.project.graphs.get(graph)?.profile === "function");

doc.on("takenBack", (graphs) => graphs.length && !graphs.includes(scene.id) && showGraph(graphs[0]));

doc.on("change", ({ edits, reset }) => {
  if (!doc.project.graphs.has(scene.id)) return showGraph();
  if (reset || edits.some(reachesOtherGraphs)) return resync();
  /** @type {Set<string>} */
  const nodes = new Set();
  /** @type {Set<string>} */
  const wires = new Set();
  for (const { op, graph, id, value } of edits) {
    if (graph !== scene.id || op.endsWith("Frame")) continue;
    if (op.endsWith("Wire")) {
      const key = op === "addWire" ? wireId(value) : (id ?? "");
      const wire = op === "addWire" ? value : scene.links.get(key)?.wire;
      wires.add(key);
      if (wire) nodes.add(splitEndpoint(wire.from).node).add(splitEndpoint(wire.to).node);
    } else nodes.add(op === "addNode" ? value.id : id);
  }
  // A definition's card shows which of its inputs a table fills.
  for (const id of nodes) for (const link of linksAt(id, "rows", true)) nodes.add(link.to.id);
  for (const id of nodes) for (const wire of shownGraph().wiresAt(id)) wires.add(wireId(wire));
  sync(nodes, wires);
  emit("scene");
});
