// What is selected in the shown graph.
import { scene } from "./geometry/scene.js";
import { doc, emit, on } from "./state.js";

export const selection = {
  /** @type {Set<string>} */
  nodes: new Set(),
  /** @type {Set<string>} */
  frames: new Set(),
  /** @type {Set<string>} */
  wires: new Set(),
};

/** @typedef {keyof typeof selection} Kind */

/** @param {Partial<Record<Kind, Iterable<string>>>} chosen */
export function select({ nodes = [], frames = [], wires = [] }) {
  Object.assign(selection, { nodes: new Set(nodes), frames: new Set(frames), wires: new Set(wires) });
  doc.select(scene.id, [...selection.nodes]);
  emit("selection");
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export function toggle(kind, id) {
  if (!selection[kind].delete(id)) selection[kind].add(id);
  select(selection);
}

export const selectedCount = () => selection.nodes.size + selection.frames.size + selection.wires.size;

export const selectedBoxes = () => [...scene.boxes.values()].filter((box) => selection.nodes.has(box.id));

export const selectedFrames = () => [...scene.frames.values()].filter((frame) => selection.frames.has(frame.id));

/** The selected card, when it is all that is selected. */
export const soleBox = () => (selectedCount() === 1 ? scene.boxes.get([...selection.nodes][0]) : undefined);

on(["graph"], () => select({}));

on(["scene"], () => {
  const nodes = [...selection.nodes].filter((id) => scene.boxes.has(id));
  const frames = [...selection.frames].filter((id) => scene.frames.has(id));
  const wires = [...selection.wires].filter((id) => scene.links.has(id));
  if (nodes.length + frames.length + wires.length < selectedCount()) select({ nodes, frames, wires });
});
