// Dragging a number to change it. The forecast is told of each value, and the project only of the last.

import { PARAMETER } from "../../rules/scope.js";
import { edit } from "../actions/edit.js";
import { defaultOf, portsOf } from "../catalogue.js";
import { linksAt, pinOf, scene } from "../geometry/scene.js";
import { bounded, scrubbed } from "../scrubbing.js";
import { select } from "../selection.js";
import { doc } from "../state.js";

/** @import { Node, Port } from "../../document/model.js" */
/** @import { Box } from "../geometry/scene.js" */
/** @import { TextField } from "../panels/field.js" */
/** @import { Gesture } from "./drags.js" */

const PIXELS_A_STEP = 6;

/**
 * What an input may not be dragged below, and above. A Parameter's Min, Value and Max must stay in that order.
 * @param {Node} node
 * @param {Port} port
 * @returns {[string[], string[]]}
 */
function limitsOf(node, port) {
  if (node.type !== PARAMETER) return [[], []];
  const order = ["min", "value", "max"];
  const texts = order.map((key) => {
    const input = portsOf(node).inputs.find((each) => each.key === key);
    return input && !linksAt(node.id, key, false).length ? node.values[key] || defaultOf(input) : "";
  });
  const at = order.indexOf(port.key);
  return [texts.slice(0, at), texts.slice(at + 1)];
}

/**
 * Follows the pointer from a press.
 * @param {PointerEvent} press
 * @param {Node} node
 * @param {Port} port An input of it that holds a plain number.
 * @param {(value: string) => void} show
 */
function follow(press, node, port, show) {
  const start = node.values[port.key] || defaultOf(port);
  const limits = limitsOf(node, port);
  let value = start;
  const setting = () => [{ op: "setValue", graph: scene.id, id: node.id, port: port.key, value }];
  return {
    /** @param {PointerEvent} event */
    move({ clientX, shiftKey }) {
      const steps = Math.trunc((clientX - press.clientX) / PIXELS_A_STEP);
      const next = steps ? bounded(scrubbed(start, steps, shiftKey), ...limits) : start;
      if (next === value) return;
      value = next;
      show(value);
      doc.emit("trial", setting());
    },
    restore() {
      show(start);
      doc.emit("trial", []);
    },
    drop: () => value !== start && edit(setting()),
  };
}

/**
 * The gesture for a press on a card, if it is on a plain number. A finger moves the card instead.
 * @param {PointerEvent} press
 * @param {Box} box
 * @param {Element | null} under
 * @param {() => void} click
 * @returns {Gesture | undefined}
 */
export function scrub(press, box, under, click) {
  const view = under?.closest(".scrubs");
  const port = pinOf(box, view?.parentElement?.dataset.port ?? "", false)?.port;
  if (!view || !port || press.pointerType === "touch") return undefined;
  select({ nodes: [box.id] });
  const drag = follow(press, box.node, port, (value) => view.replaceChildren(value));
  return { ...drag, pans: true, click, move: (_, event) => drag.move(event) };
}

/**
 * Lets a label in the inspector drag its field's number, while it has the class `scrubs`.
 * @param {HTMLElement} label
 * @param {TextField} field
 */
export function scrubByLabel(label, field) {
  label.addEventListener("pointerdown", (press) => {
    field.commit();
    const node = scene.boxes.get(field.node)?.node;
    if (!node || press.button || press.pointerType === "touch" || !label.matches(".scrubs")) return;
    const drag = follow(press, node, field.port, (value) => field.show(value));
    const dragging = new AbortController();
    const { signal } = dragging;
    const end = () => {
      dragging.abort();
      drag.restore();
      field.show();
    };
    label.setPointerCapture(press.pointerId);
    label.addEventListener("pointermove", drag.move, { signal });
    label.addEventListener("pointercancel", end, { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal, capture: true });
    label.addEventListener(
      "pointerup",
      () => {
        end();
        // The click that follows would put the keyboard in the field, where Ctrl+Z is the field's own.
        if (drag.drop()) label.addEventListener("click", (click) => click.preventDefault(), { once: true });
      },
      { signal },
    );
  });
}
