// Editing a value on its card, in a field that floats over it at full size whatever the zoom.
import { element, find, placeAt } from "../../page/dom.js";
import { toWindow, viewport } from "../geometry/camera.js";
import { pinOf, scene } from "../geometry/scene.js";
import { HEADER } from "../geometry/shape.js";
import { wheel } from "../gestures/pointer.js";
import { on } from "../state.js";
import { optionsOf, saveValue, TextField } from "./field.js";
import { focusInspector } from "./inspector.js";
import { pick } from "./picker.js";

/** @import { Port } from "../../document/model.js" */
/** @import { Box } from "../geometry/scene.js" */

const panel = find("#card-editor");
/** @type {{field: TextField, place: () => void} | undefined} */
let open;

function close() {
  const closing = open;
  open = undefined;
  closing?.field.commit();
  if (panel.matches(":focus-within")) viewport.focus({ preventScroll: true });
  panel.hidden = true;
}

/**
 * @param {Box} box
 * @param {Port} [port]
 */
export function editOnCard(box, port) {
  if (!port || port.field === "ports") return focusInspector();
  const corner = () => toWindow({ x: box.x, y: box.y + (pinOf(box, port.key, false)?.y ?? HEADER / 2) });
  if (port.field === "choice" || port.field === "graph") {
    const graph = scene.id;
    const choices = optionsOf(port).map(([value, title]) => ({
      title,
      run: () => saveValue(graph, box.id, port, value),
    }));
    return pick(port.label, choices, corner());
  }
  const field = new TextField(box.id, port, close);
  const label = element("label", { for: field.input.id }, port.label);
  panel.replaceChildren(label, field.view, element("small", { class: "muted" }, port.help ?? ""));
  panel.hidden = false;
  open = { field, place: () => placeAt(panel, corner().x - 8, corner().y - 46) };
  open.place();
  field.input.focus();
  field.input.select();
}

// Switching to another window blurs the field too, but leaves it the page's focus.
panel.addEventListener("focusout", () => open && document.activeElement !== open.field.input && close());
panel.addEventListener("mousedown", (event) => event.target !== open?.field.input && event.preventDefault());
panel.addEventListener("wheel", wheel, { passive: false });
on(["camera"], () => open?.place());
on(["marks"], () => open?.field.refresh());
on(["scene"], () => queueMicrotask(() => open && !scene.boxes.has(open.field.node) && close()));
