// What the editor offers to the other parts of its page, such as the run panels.
import { addNode, offers } from "./actions/add.js";
import { pulses } from "./drawing/overlay.js";
import { scene } from "./geometry/scene.js";
import { marks } from "./marks.js";
import { selection } from "./selection.js";
import { emit } from "./state.js";

export { setTableOpener } from "./actions/navigate.js";
export { addCommand } from "./commands.js";
export { setProbe } from "./gestures/hover.js";
export { revealPort as reveal } from "./panels/problems.js";
export { doc } from "./state.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const shownGraph = () => scene.id;

/**
 * Adds a node to the shown graph, if that may hold it, beside the selected card.
 * @param {string} type
 */
export function addNodeOfType(type) {
  const offer = offers().find((each) => each.type === type);
  if (offer) addNode(offer);
}

export const selectedNodes = () => [...selection.nodes];

/**
 * Replaces the live text on cards.
 * @param {{graph: string, node: string, text: string, title?: string}[]} badges
 */
export const setBadges = (badges) => marks.badges.replace(badges);

/**
 * Replaces the nodes that are marked as waiting, or as failed.
 * @param {"waiting" | "failed"} kind
 * @param {{graph: string, node: string, message?: string}[]} places
 */
export const setMarks = (kind, places) => marks[kind].replace(places);

/**
 * Replaces the labels of breakpoints and of the values read at them. `kind` is a badge's classes.
 * @param {{graph: string, node: string, kind: string, text: string, title: string, hit?: boolean}[]} labels
 */
export const setDebugMarks = (labels) => marks.debug.replace(labels);

/**
 * Sends a dot along each wire that does not have one on its way.
 * @param {string} graph
 * @param {string[]} wires
 */
export function pulse(graph, wires) {
  if (graph !== scene.id || stillness.matches || !wires.length) return;
  for (const id of wires) if (!pulses.has(id)) pulses.set(id, performance.now());
  emit("overlay");
}
