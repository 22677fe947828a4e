// Copy, paste and duplicate. What is copied is plain JSON in the shape of a project file's graph.
import { newId, splitEndpoint } from "../../document/model.js";
import { toast } from "../../page/toast.js";
import { allows, namePort, PROFILE_NAMES, typeOf } from "../catalogue.js";
import { boundsOf, GRID, grown } from "../geometry/rect.js";
import { scene, shownGraph } from "../geometry/scene.js";
import { select } from "../selection.js";
import { namer } from "./add.js";
import { carried } from "./arrange.js";
import { edit, snap } from "./edit.js";

/** @import { Frame, Node, Wire } from "../../document/model.js" */
/** @import { Point } from "../geometry/rect.js" */

/** @typedef {{nodes: Node[], wires: Wire[], frames: Frame[]}} Clip */

/** @returns {Clip} */
function selectedClip() {
  const { boxes, frames, links } = carried();
  const order = new Map([...shownGraph().nodes.keys()].map((id, i) => [id, i]));
  boxes.sort((a, b) => (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0));
  return { nodes: boxes.map(({ node, x, y }) => ({ ...node, x, y })), wires: links.map((link) => link.wire), frames };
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
 * Reads pasted text. Whatever is not a graph's nodes throws, at the first part that has the wrong shape.
 * @param {string} text
 * @returns {Clip}
 */
function readClip(text) {
  /** @type {Clip} */
  const { nodes, wires = [], frames = [] } = JSON.parse(text.trim());
  const sound =
    nodes.length + frames.length > 0 &&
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
 * Adds a clip with fresh ids and free names, less the nodes that the graph's profile forbids.
 * @param {Clip} clip
 * @param {Point} [at] Where its top left corner goes. Without one it lands a little off from where it was.
 */
function insert(clip, at) {
  const graph = shownGraph();
  const { kept = [], refused = [] } = Object.groupBy(clip.nodes, (node) =>
    allows(graph, typeOf(node.type)) ? "kept" : "refused",
  );
  if (refused.length) {
    const titles = [...new Set(refused.map((node) => typeOf(node.type).title))].join(", ");
    toast(`Not pasted: ${titles}. This ${PROFILE_NAMES[graph.profile]} cannot hold such nodes.`, "bad");
  }
  const corner = boundsOf([...kept.map(({ x = 0, y = 0 }) => grown({ x, y }, 0)), ...clip.frames]);
  const [dx, dy] = at ? [snap(at.x - corner.x), snap(at.y - corner.y)] : [2 * GRID, 2 * GRID];
  const ids = new Map(kept.map((node) => [node.id, newId("n")]));
  const freeName = namer();
  const nodes = kept.map((node) => ({
    ...node,
    id: ids.get(node.id) ?? "",
    ...(node.x === undefined ? {} : { x: node.x + dx, y: (node.y ?? 0) + dy }),
    values: namePort(node) && node.values.name ? { ...node.values, name: freeName(node.values.name) } : node.values,
  }));
  const wires = clip.wires.flatMap((wire) => {
    const ends = [wire.from, wire.to].map(splitEndpoint);
    const [from, to] = ends.map(({ node, port }) => ids.has(node) && `${ids.get(node)}.${port}`);
    return from && to ? [{ from, to, via: wire.via?.map(([x, y]) => [x + dx, y + dy]) }] : [];
  });
  const frames = clip.frames.map((frame) => ({ ...frame, id: newId("f"), x: frame.x + dx, y: frame.y + dy }));
  const added = edit([
    ...nodes.map((value) => ({ op: "addNode", value })),
    ...wires.map((value) => ({ op: "addWire", value })),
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
  insert(clip, place);
}

export const duplicate = () => insert(selectedClip());
