// Copy, paste and duplicate. What is copied is plain JSON in the shape of a project file's graph,
// with the functions that it calls.
import { newId, splitEndpoint } from "../../document/model.js";
import { toast } from "../../page/toast.js";
import { allows, PROFILE_NAMES, typeOf } from "../catalogue.js";
import { bringIntoView } from "../geometry/camera.js";
import { boundsOf, clearOf, GRID, grown } from "../geometry/rect.js";
import { scene, shownGraph } from "../geometry/scene.js";
import { namer } from "../names.js";
import { select } from "../selection.js";
import { carried } from "./arrange.js";
import { adopt, calledBy, withFreeNames } from "./called.js";
import { edit, snap } from "./edit.js";

/** @import { Frame, Node, Wire } from "../../document/model.js" */
/** @import { Point } from "../geometry/rect.js" */

/**
 * @typedef {{nodes: Node[], wires: Wire[], frames: Frame[]}} Contents
 * @typedef {Contents & {functions: import("./called.js").Body[], origin?: string, from?: string}} Clip
 */

/** Marks this page's clips. The project's id stays off the clipboard, since it may be what opens the project. */
const origin = newId("c");

/** @returns {Clip} */
function selectedClip() {
  const { boxes, frames, links } = carried();
  const order = new Map([...shownGraph().nodes.keys()].map((id, i) => [id, i]));
  boxes.sort((a, b) => (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0));
  const nodes = boxes.map(({ node, x, y }) => ({ ...node, x, y }));
  const wires = links.map((link) => link.wire);
  return { nodes, wires, frames, functions: calledBy(nodes), origin, from: shownGraph().id };
}

export const copiedText = () => JSON.stringify(selectedClip());

/** Copies the selection, and deletes exactly what was copied. */
export function cutText() {
  const clip = selectedClip();
  edit([
    ...clip.nodes.map(({ id }) => ({ op: "removeNode", id })),
    ...clip.frames.map(({ id }) => ({ op: "removeFrame", id })),
  ]);
  return JSON.stringify(clip);
}

/** @param {unknown[]} values */
const areText = (...values) => values.every((value) => typeof value === "string");

/**
 * Checks a graph's contents. It throws at the first part that has the wrong shape.
 * @param {Contents} contents
 * @returns {Contents}
 */
function readContents({ nodes, wires = [], frames = [] }) {
  const sound =
    nodes.every(({ id, type, x = 0, y = 0 }) => areText(id, type) && [x, y].every(Number.isFinite)) &&
    nodes.every(({ table = [] }) => table.every((row) => row.every((cell) => areText(cell)))) &&
    wires.every(
      ({ from, to, via = [] }) => areText(from, to) && via.every(([x, y]) => [x, y].every(Number.isFinite)),
    ) &&
    frames.every(({ title, x, y, w, h }) => areText(title) && [x, y, w, h].every(Number.isFinite));
  if (!sound) throw new SyntaxError("not a graph");
  for (const node of nodes) {
    node.values = Object.fromEntries(Object.entries(node.values ?? {}).map(([key, value]) => [key, String(value)]));
  }
  return { nodes, wires, frames };
}

/**
 * Reads pasted text. Whatever is not a graph's nodes throws.
 * @param {string} text
 * @returns {Clip}
 */
function readClip(text) {
  /** @type {Clip} */
  const { functions = [], ...rest } = JSON.parse(text.trim());
  const contents = readContents(rest);
  const sound =
    contents.nodes.length + contents.frames.length > 0 && functions.every(({ id, name }) => areText(id, name));
  if (!sound) throw new SyntaxError("not a graph");
  return { ...rest, ...contents, functions: functions.map((body) => ({ ...body, ...readContents(body) })) };
}

/**
 * Adds a clip with fresh ids and free names, less the nodes that the graph's profile forbids.
 * @param {Clip} clip
 * @param {(corner: Point) => Point} shift How far it moves, given its top left corner.
 * @param {Wire[]} [feeds] Wires into the clip from nodes of this graph.
 */
function insert(clip, shift, feeds = []) {
  const graph = shownGraph();
  const { kept = [], refused = [] } = Object.groupBy(clip.nodes, (node) =>
    allows(graph, typeOf(node.type)) ? "kept" : "refused",
  );
  if (refused.length) {
    const titles = [...new Set(refused.map((node) => typeOf(node.type).title))].join(", ");
    toast(`Not pasted: ${titles}. This ${PROFILE_NAMES[graph.profile]} cannot hold such nodes.`, "bad");
  }
  // A frame that held only such nodes has nothing left to say.
  const holds = (/** @type {Frame} */ frame, /** @type {Node[]} */ nodes) =>
    nodes.some(({ x = 0, y = 0 }) => x >= frame.x && x <= frame.x + frame.w && y >= frame.y && y <= frame.y + frame.h);
  const wanted = clip.frames.filter((frame) => holds(frame, kept) || !holds(frame, refused));
  if (refused.length > 0 && kept.length === 0) return;
  const corner = boundsOf([...kept.map(({ x = 0, y = 0 }) => grown({ x, y }, 0)), ...wanted]);
  const { x: dx, y: dy } = shift(corner);
  const ids = new Map(kept.map((node) => [node.id, newId("n")]));
  /** @type {Set<string>} */
  const given = new Set();
  /** @type {Map<string, string>} */
  const renamed = new Map();
  const { edits, redirect } = adopt(clip.functions, clip.origin === origin, given, renamed);
  const freeName = namer(graph, given, clip.origin === origin && clip.from === graph.id);
  const nodes = withFreeNames(kept.map(redirect), freeName, renamed).map((node) => ({
    ...node,
    id: ids.get(node.id) ?? "",
    ...(node.x === undefined ? {} : { x: node.x + dx, y: (node.y ?? 0) + dy }),
  }));
  const wires = clip.wires.flatMap((wire) => {
    const ends = [wire.from, wire.to].map(splitEndpoint);
    const [from, to] = ends.map(({ node, port }) => ids.has(node) && `${ids.get(node)}.${port}`);
    return from && to ? [{ from, to, via: wire.via?.map(([x, y]) => [x + dx, y + dy]) }] : [];
  });
  const fed = feeds.flatMap(({ from, to }) => {
    const { node, port } = splitEndpoint(to);
    return ids.has(node) ? [{ from, to: `${ids.get(node)}.${port}` }] : [];
  });
  const frames = wanted.map((frame) => ({ ...frame, id: newId("f"), x: frame.x + dx, y: frame.y + dy }));
  const added = edit([
    ...edits,
    ...nodes.map((value) => ({ op: "addNode", value })),
    ...[...wires, ...fed].map((value) => ({ op: "addWire", value })),
    ...frames.map((value) => ({ op: "addFrame", value })),
  ]);
  if (added) select({ nodes: ids.values(), frames: frames.map((frame) => frame.id) });
}

/**
 * @param {string} text
 * @param {Point} at
 */
export function pasteText(text, at) {
  /** @type {Clip} */
  let clip;
  try {
    clip = readClip(text);
  } catch {
    return toast("The clipboard does not hold nodes. Copy some from a graph first.", "bad");
  }
  // Pasting again without moving the pointer must not hide one copy under another.
  const covered = (/** @type {Point} */ { x, y }) =>
    [...scene.boxes.values()].some((box) => Math.abs(box.x - x) < GRID && Math.abs(box.y - y) < GRID);
  let place = at;
  while (covered(place)) place = { x: place.x + 2 * GRID, y: place.y + 2 * GRID };
  insert(clip, ({ x, y }) => ({ x: snap(place.x - x), y: snap(place.y - y) }));
}

/** Copies the selection to a free place above or below it, where it is fed the same data. */
export function duplicate() {
  const { boxes, frames } = carried();
  const inside = new Set(boxes);
  // A table's rows name their things, so a second definition cannot be made from them.
  const feeds = [...scene.links.values()]
    .filter(
      ({ from, to, into: { port } }) =>
        inside.has(to) && !inside.has(from) && port.type !== "flow" && port.key !== "rows",
    )
    .map((link) => link.wire);
  const bounds = boundsOf([...boxes, ...frames]);
  const place = clearOf([...scene.boxes.values(), ...(frames.length ? scene.frames.values() : [])], bounds);
  insert(selectedClip(), () => ({ x: 0, y: place.y - bounds.y }), feeds);
  bringIntoView(place);
}
