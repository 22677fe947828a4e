// Dragging a number on a card to change it. The forecast is told of each value, and the project only of the last.
import { edit } from "../actions/edit.js";
import { defaultOf } from "../catalogue.js";
import { pinOf, scene } from "../geometry/scene.js";
import { scrubbed } from "../scrubbing.js";
import { select } from "../selection.js";
import { doc } from "../state.js";

/** @import { Box } from "../geometry/scene.js" */
/** @import { Gesture } from "./drags.js" */

const PIXELS_A_STEP = 6;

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
  const start = port ? box.node.values[port.key] || defaultOf(port) : "";
  if (!view || !port || press.pointerType === "touch") return undefined;
  const shown = view.textContent;
  let value = start;
  const setting = () => [{ op: "setValue", graph: scene.id, id: box.id, port: port.key, value }];
  select({ nodes: [box.id] });
  return {
    pans: true,
    click,
    move(_, { clientX, shiftKey }) {
      const next = scrubbed(start, Math.trunc((clientX - press.clientX) / PIXELS_A_STEP), shiftKey);
      if (next === value) return;
      view.textContent = value = next;
      doc.emit("trial", setting());
    },
    restore() {
      view.textContent = shown;
      doc.emit("trial", []);
    },
    drop: () => value !== start && edit(setting()),
  };
}
