// What a gesture or a run paints over the graph for a moment.
import { emit } from "../state.js";

/** @import { Port } from "../../document/model.js" */
/** @import { Point, Rect } from "../geometry/rect.js" */

/**
 * @typedef {object} Overlay
 * @property {Point & {boxes: Set<Rect>}} [carry] The cards being dragged, and how far they have come.
 * @property {Rect} [band] The selection box.
 * @property {string} [hot] The wire under the pointer, or the one that a node would be spliced into.
 * @property {{points: Point[], type: string}[]} [drafts] The wires being drawn.
 * @property {Set<string>} [lifted] The wires being moved, which are hidden meanwhile.
 * @property {(node: string, port: Port, output: boolean) => boolean} [accepts] Whether a pin could take the drafts.
 */

/** @type {Overlay} */
export let overlay = {};

/** @param {Overlay} next */
export function setOverlay(next) {
  const pinsChange = next.accepts !== overlay.accepts;
  overlay = next;
  if (pinsChange) emit("marks");
  emit("overlay");
}

/**
 * When the dot on each pulsing wire set off, by wire id.
 * @type {Map<string, number>}
 */
export const pulses = new Map();

/**
 * The selected card's links by name. Each runs from the card that declares a name to the input that reads it.
 * @type {{links: {from: string, to: string, port: string, inward: boolean}[]}}
 */
export const byName = { links: [] };
