// What a press, a right-click or a double-click means, by what it lands on.
import { searchNodes } from "../actions/add.js";
import { removal, routing } from "../actions/connect.js";
import { edit } from "../actions/edit.js";
import { openNode } from "../actions/navigate.js";
import { titlePort } from "../catalogue.js";
import { toGraph } from "../geometry/camera.js";
import { hitAt } from "../geometry/hit.js";
import { linksAt, pinOf, scene } from "../geometry/scene.js";
import { editOnCard } from "../panels/card-editor.js";
import { focusInspector } from "../panels/inspector.js";
import { openContextMenu } from "../panels/menus.js";
import { select, selection, toggle } from "../selection.js";
import { doc } from "../state.js";
import { boxSelect, moveSelection, moveStop, pan, resizeFrame } from "./drags.js";
import { scrub } from "./scrub.js";
import { dragWire } from "./wiring.js";

/** @import { Box } from "../geometry/scene.js" */
/** @import { Gesture } from "./drags.js" */

/** @param {MouseEvent} event */
function targetOf(event) {
  const point = toGraph(event);
  // The event's own target is of no use once the canvas has captured the pointer.
  const under = document.elementFromPoint(event.clientX, event.clientY);
  const frame = scene.frames.get(under?.closest("[data-frame]")?.getAttribute("data-frame") ?? "");
  const hit = hitAt(point, event instanceof PointerEvent && event.pointerType === "touch");
  return { point, under, frame, ...hit };
}

/**
 * What a click on part of a card does: edit the value there, or open the table.
 * @param {Box} box
 * @param {Element | null} under
 */
function clickOnCard(box, under) {
  if (under?.closest(".card-table")) return openNode(box.node);
  const key = under?.closest(".value")?.parentElement?.dataset.port;
  const pin = pinOf(box, key ?? "", false);
  return pin && !doc.readOnly && editOnCard(box, pin.port);
}

/** @param {MouseEvent} event */
export function rightClick(event) {
  const { point, box, link, frame } = targetOf(event);
  const [kind, item] = /** @type {const} */ ([box ? "nodes" : link ? "wires" : "frames", box ?? link ?? frame]);
  if (!item) return searchNodes(point);
  if (!selection[kind].has(item.id)) select({ [kind]: [item.id] });
  openContextMenu(event.clientX, event.clientY);
}

/** @param {MouseEvent} event */
export function doubleClick(event) {
  const { point, under, box, pin, link, curve = 0, stop, frame } = targetOf(event);
  if (box) {
    if (pin || under?.closest(".value, .card-table") || openNode(box.node) || doc.readOnly) return;
    const port = titlePort(box.node);
    if (port) editOnCard(box, port);
  } else if (link) {
    const added = { x: Math.round(point.x), y: Math.round(point.y) };
    edit([routing(link, stop === undefined ? link.via.toSpliced(curve, 0, added) : link.via.toSpliced(stop, 1))]);
  } else if (frame) focusInspector();
  else searchNodes(point);
}

/**
 * @param {PointerEvent} event
 * @param {boolean} panning Whether Space is held.
 * @returns {Gesture}
 */
export function gestureFor(event, panning) {
  if (event.button === 2) return pan(event, () => rightClick(event));
  if (event.button !== 0 || panning) return pan(event);
  const { point, under, box, pin, link, stop, frame } = targetOf(event);
  const command = event.ctrlKey || event.metaKey;
  const adding = event.shiftKey || command;

  if (doc.readOnly) {
    return pan(event, () => {
      select({ nodes: box ? [box.id] : [] });
      if (box) clickOnCard(box, under);
    });
  }
  if (box && pin && event.altKey) return { click: () => edit(linksAt(box.id, pin.port.key, pin.output).map(removal)) };
  if (box && pin) return dragWire(box, pin, command);
  if (box) {
    const click = () => clickOnCard(box, under);
    return (!adding && scrub(event, box, under, click)) || moveSelection("nodes", box, point, adding, click);
  }
  if (frame && under?.matches(".frame-grip")) return resizeFrame(frame);
  if (link && event.altKey) {
    return { click: () => edit([stop === undefined ? removal(link) : routing(link, link.via.toSpliced(stop, 1))]) };
  }
  if (link) {
    const click = () => (adding ? toggle("wires", link.id) : select({ wires: [link.id] }));
    return { ...(stop === undefined ? boxSelect(point, adding) : moveStop(link, stop)), click };
  }
  if (frame) return moveSelection("frames", frame, point, adding);
  return event.pointerType === "touch" ? pan(event, () => select({})) : boxSelect(point, adding);
}
