// Dragging a wire from a pin.
import { searchNodes } from "../actions/add.js";
import { connect, endOf, objection, removal } from "../actions/connect.js";
import { edit } from "../actions/edit.js";
import { connectToCard } from "../actions/wire-search.js";
import { setOverlay } from "../drawing/overlay.js";
import { hitAt } from "../geometry/hit.js";
import { linksAt, pinOf, scene } from "../geometry/scene.js";
import { select } from "../selection.js";

/** @import { Port } from "../../document/model.js" */
/** @import { End } from "../actions/connect.js" */
/** @import { Point } from "../geometry/rect.js" */
/** @import { Box } from "../geometry/scene.js" */
/** @import { Pin } from "../geometry/shape.js" */
/** @import { Gesture } from "./drags.js" */

/**
 * @param {End} end
 * @returns {Point | undefined}
 */
function placeOf({ node, port, output }) {
  const box = scene.boxes.get(node.id);
  const pin = box && pinOf(box, port.key, output);
  return box && pin && { x: box.x + pin.x, y: box.y + pin.y };
}

/**
 * @param {Box} box
 * @param {Pin} pin
 * @param {boolean} lifting Whether to pick up the pin's wires, in place of starting a new one.
 * @returns {Gesture}
 */
export function dragWire(box, pin, lifting) {
  const lifted = lifting ? linksAt(box.id, pin.port.key, pin.output) : [];
  const ends = lifted.length ? lifted.map((link) => endOf(link, !pin.output)) : [{ node: box.node, ...pin }];
  const hidden = new Set(lifted.map((link) => link.id));

  /**
   * @param {string} id
   * @param {Port} port
   * @param {boolean} output
   */
  function accepts(id, port, output) {
    const node = scene.boxes.get(id)?.node;
    return Boolean(node && ends.every((end) => !objection(end, { node, port, output })));
  }

  return {
    click: () => select({ nodes: [box.id] }),
    move(point, event) {
      const over = hitAt(point, event.pointerType === "touch");
      const target = over.box && over.pin && { node: over.box.node, ...over.pin };
      const tip = (target && accepts(target.node.id, target.port, target.output) && placeOf(target)) || point;
      const drafts = ends.map((end) => {
        const anchor = placeOf(end) ?? tip;
        return { points: end.output ? [anchor, tip] : [tip, anchor], type: end.port.type ?? "any" };
      });
      setOverlay({ drafts, accepts, lifted: hidden });
    },
    drop(point, event) {
      const over = hitAt(point, event.pointerType === "touch");
      if (over.box === box && (!over.pin || over.pin === pin)) return;
      if (over.box && over.pin) connect(ends, { node: over.box.node, ...over.pin }, lifted);
      else if (over.box) connectToCard(ends, over.box, point, lifted);
      else if (lifted.length) edit(lifted.map(removal));
      else searchNodes(point, ends[0]);
    },
  };
}
