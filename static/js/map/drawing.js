// The Map that is on the page. It follows the saved project, and the room that it has.
import { sentence } from "../document/request.js";
import { doc, on } from "../editor/state.js";
import { find, findAll } from "../page/dom.js";
import { frame, plane } from "./camera.js";
import { askForMap, mapShown, view } from "./shown.js";

/** @import { Arrow, Box, Drawing } from "./model.js" */

/** @typedef {Box & {element: SVGGElement}} DrawnBox */
/** @typedef {Arrow & {element: SVGGElement, label?: SVGTextElement}} DrawnArrow */

const RESIZE_DELAY_MS = 120;

export const drawn = {
  /** @type {Drawing | undefined} */
  drawing: undefined,
  /** @type {Map<string, DrawnBox>} */
  boxes: new Map(),
  /** @type {Map<string, DrawnArrow>} */
  arrows: new Map(),
};

/** @type {(() => void)[]} */
const listeners = [];
const sheet = new CSSStyleSheet();
let [busy, stale] = [false, false];
let answered = () => {};

/** @type {Promise<void>} Settles once the server has first answered, with a Map or without. */
export const firstAnswer = new Promise((resolve) => {
  answered = resolve;
});

/** @param {() => void} listener Called after each new drawing, and at once if there is one. */
export function onDrawing(listener) {
  listeners.push(listener);
  if (drawn.drawing) listener();
}

/** @param {Drawing} drawing */
function show(drawing) {
  const previous = drawn.drawing;
  if (drawing === previous) return;
  if (!previous) {
    sheet.replaceSync(drawing.style);
    document.adoptedStyleSheets.push(sheet);
  }
  const focused = plane.querySelector(":focus")?.getAttribute("data-box");
  // The server has escaped every name in it.
  plane.innerHTML = drawing.markup;
  /** @type {(attribute: string) => Map<string | null, any>} */
  const by = (attribute) =>
    new Map(findAll(`[${attribute}]`, plane).map((each) => [each.getAttribute(attribute), each]));
  const [boxes, arrows, labels] = ["data-box", "data-arrow", "data-label"].map(by);
  drawn.drawing = drawing;
  drawn.boxes = new Map(drawing.boxes.map((box) => [box.key, { ...box, element: boxes.get(box.key) }]));
  drawn.arrows = new Map(
    drawing.arrows.map((arrow) => [
      arrow.key,
      { ...arrow, element: arrows.get(arrow.key), label: labels.get(arrow.key) },
    ]),
  );
  for (const { element, kind, says } of drawn.boxes.values()) {
    Object.assign(element, { role: "button", tabIndex: 0, ariaDescription: `${kind}. ${says}` });
  }
  if (focused) (drawn.boxes.get(focused)?.element ?? view).focus({ preventScroll: true });
  find("#map-empty").hidden = drawing.boxes.length > 0;
  frame(drawing, drawing.graph !== previous?.graph);
  view.dataset.mapped = drawing.graph;
  for (const listener of listeners) listener();
}

/** Asks for the Map as it should be now. Only one question is out at a time. */
export async function refresh() {
  stale = true;
  if (busy) return;
  busy = true;
  while (stale && mapShown() && view.clientWidth) {
    stale = false;
    await doc.saved();
    if (!mapShown()) break;
    try {
      const drawing = await askForMap();
      const left = drawing.omitted ? `${drawing.omitted.toLocaleString("en")} more nodes are left off.` : "";
      find("#map-notice").textContent = left;
      show(drawing);
      if (drawing.abridged) stale = true;
    } catch (error) {
      find("#map-notice").textContent = sentence(/** @type {Error} */ (error).message);
    }
    answered();
  }
  busy = false;
  answered();
}

let timer = 0;
new ResizeObserver(() => {
  if (drawn.drawing) frame(drawn.drawing, false);
  clearTimeout(timer);
  timer = setTimeout(refresh, RESIZE_DELAY_MS);
}).observe(view);
on(["graph", "view"], refresh);
doc.on("change", ({ edits, reset }) => {
  if (reset || edits.some(({ op }) => !/^(moveNode|routeWire)$|Frame$/.test(op))) refresh();
});
doc.stream.on("link", (up) => up && refresh());
