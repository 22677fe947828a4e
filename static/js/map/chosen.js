// What is chosen on the Map, or under the pointer. A chosen box is also the editor's selection, so the inspector shows its node.
import { scene } from "../editor/geometry/scene.js";
import { select, selection } from "../editor/selection.js";
import { doc, on } from "../editor/state.js";
import { TABLE } from "../rules/scope.js";
import { KINDS } from "./actions.js";
import { bringIntoView } from "./camera.js";
import { drawn, onDrawing } from "./drawing.js";
import { mapShown, showMap } from "./shown.js";

/** @import { DrawnArrow, DrawnBox } from "./drawing.js" */

let [key, hovered] = ["", ""];
let choosing = false;
/** @type {(() => void)[]} */
const listeners = [];

/** @returns {DrawnBox | DrawnArrow | undefined} */
export const chosen = () => drawn.boxes.get(key) ?? drawn.arrows.get(key);

/** @param {() => void} listener */
export const onChoice = (listener) => listeners.push(listener);

/** Lights what is chosen or pointed at, with its arrows, even the faint ones. */
function light() {
  const framed = [key, hovered].flatMap((each) => [each, each.replace(/#\d+$/, "")]);
  for (const [own, { element }] of drawn.boxes) element.classList.toggle("chosen", own === key);
  for (const [own, { element, from, to, faint }] of drawn.arrows) {
    const ends = faint ? framed : [key, hovered];
    element.classList.toggle("lit", own === key || own === hovered || ends.includes(from) || ends.includes(to));
    element.classList.toggle("chosen", own === key);
  }
}

function announce() {
  light();
  for (const listener of listeners) listener();
}

/** @param {string} next A box's key, an arrow's, or none. */
export function choose(next) {
  key = next;
  const item = chosen();
  choosing = true;
  select({ nodes: item?.graph === scene.id ? [item.node] : [] });
  choosing = false;
  if (item && "kind" in item) bringIntoView(item);
  announce();
}

/** @param {string} next */
export function hover(next) {
  if (next === hovered) return;
  hovered = next;
  light();
}

/** Follows a selection that was made elsewhere, as by a problem's link. A node that has no place on the Map is shown as a card. */
function follow() {
  if (choosing) return;
  const [id] = selection.nodes;
  const { type = "" } = doc.project.graphs.get(scene.id)?.nodes.get(id) ?? {};
  const box = [...drawn.boxes.values()].find(({ graph, node }) => graph === scene.id && node === id);
  if (id && mapShown() && !box && !KINDS.has(type) && type !== TABLE) showMap(false);
  key = selection.nodes.size === 1 ? (box?.key ?? id) : "";
  if (box) bringIntoView(box);
  announce();
}

function markProblems() {
  const troubled = new Set(
    doc.problems.flatMap(({ graph, node, row }) => [`${graph} ${node} 0`, `${graph} ${node} ${row ?? "all"}`]),
  );
  for (const { element, graph, node, row = 0 } of drawn.boxes.values()) {
    element.classList.toggle(
      "troubled",
      troubled.has(`${graph} ${node} ${row}`) || troubled.has(`${graph} ${node} all`),
    );
  }
}

on(["selection"], follow);
doc.on("problems", markProblems);
onDrawing(() => {
  markProblems();
  announce();
});
