// The palette: the nodes that the shown graph may hold. A click adds one, and a drag puts it where it is dropped.
import { clone, closest, element, find, findAll } from "../../page/dom.js";
import { addNode, nodeFor, offers } from "../actions/add.js";
import { typeOf } from "../catalogue.js";
import { composing } from "../commands.js";
import { iconOf } from "../drawing/icons.js";
import { setOverlay } from "../drawing/overlay.js";
import { rank } from "../fuzzy.js";
import { toGraph, viewport } from "../geometry/camera.js";
import { spliceTarget } from "../gestures/drags.js";
import { coalesced, on } from "../state.js";

/** @import { Offer } from "../actions/add.js" */

const search = /** @type {HTMLInputElement} */ (find("#palette-search"));
const list = find("#palette-list");
/** @type {Offer[]} */
let listed = [];
let signature = "";

/** @param {Offer} offer */
function entry(offer) {
  const button = clone("palette-template");
  Object.assign(button.dataset, { type: offer.type, category: typeOf(offer.type).category.toLowerCase() });
  button.title = offer.detail;
  button.append(iconOf(offer.type), element("span", { class: "clip" }, offer.title));
  return button;
}

function render() {
  const found = rank(offers(), search.value);
  const next = JSON.stringify([Boolean(search.value), found]);
  if (next === signature) return;
  signature = next;
  const groups = [...Map.groupBy(found, (offer) => (search.value.trim() ? "Matches" : offer.tag))];
  listed = groups.flatMap(([, held]) => held);
  list.replaceChildren(
    ...groups.flatMap(([tag, held]) => [element("h2", { class: "eyebrow" }, tag), ...held.map(entry)]),
  );
  // The list is one stop for Tab; the arrows move within it.
  list.querySelector("button")?.removeAttribute("tabindex");
  list.scrollTop = 0;
  find("#palette-empty").hidden = found.length > 0;
}

/** @param {Event} event */
const indexAt = (event) => findAll("button", list).indexOf(closest(event, "button:enabled") ?? list);

/** @type {typeof addNode} */
function add(offer, where) {
  addNode(offer, where);
  viewport.focus({ preventScroll: true });
}

let dragged = false;

list.addEventListener("click", (event) => {
  const offer = listed[indexAt(event)];
  if (offer && !(dragged && event.detail)) add(offer);
});

list.addEventListener("pointerdown", (press) => {
  const [offer, button] = [listed[indexAt(press)], closest(press, "button")];
  dragged = false;
  if (!offer || !button || press.button !== 0) return;
  const node = nodeFor(offer);
  const ghost = entry(offer);
  ghost.classList.add("ghost");
  const drag = new AbortController();
  /** @param {PointerEvent} event */
  const overCanvas = (event) => viewport.contains(document.elementFromPoint(event.clientX, event.clientY));

  /** @param {PointerEvent} event */
  function move(event) {
    dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 6;
    if (!dragged) return;
    if (!ghost.isConnected) document.body.append(ghost);
    ghost.style.translate = `${event.clientX - 20}px ${event.clientY - 16}px`;
    setOverlay({ hot: overCanvas(event) ? spliceTarget(node, toGraph(event))?.id : undefined });
  }

  /** @param {PointerEvent} event */
  function end(event) {
    drag.abort();
    ghost.remove();
    if (dragged && event.type === "pointerup" && overCanvas(event)) {
      const { x, y } = toGraph(event);
      add(offer, { at: { x: x - 20, y: y - 16 }, link: spliceTarget(node, { x, y }) });
    }
    setOverlay({});
  }

  button.setPointerCapture(press.pointerId);
  addEventListener("pointermove", move, drag);
  addEventListener("pointerup", end, drag);
  addEventListener("pointercancel", end, drag);
});

find("#palette").addEventListener("keydown", (event) => {
  if (composing(event)) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) (findAll("button", list)[indexAt(event) + step] ?? search).focus();
  else if (event.key === "Enter" && event.target === search && search.value && listed.length) add(listed[0]);
  else return;
  event.preventDefault();
});

render();
search.addEventListener("input", render);
on(["scene"], coalesced(render));
