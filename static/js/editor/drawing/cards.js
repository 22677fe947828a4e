// The cards in view, as DOM cloned from the server's templates.

import { cramped } from "../../page/cramped.js";
import { clone, element, find } from "../../page/dom.js";
import { TABLE } from "../../rules/scope.js";
import { defaultOf, graphName, typeOf } from "../catalogue.js";
import { camera, visibleArea } from "../geometry/camera.js";
import { heightOf } from "../geometry/hit.js";
import { grown, overlaps } from "../geometry/rect.js";
import { HEADER } from "../geometry/shape.js";
import { marks, ringOf } from "../marks.js";
import { isPlainNumber } from "../scrubbing.js";
import { selection } from "../selection.js";
import { FACE_LINE, faceOf } from "./face.js";
import { iconOf } from "./icons.js";
import { overlay } from "./overlay.js";

/** @import { Node, Port } from "../../document/model.js" */
/** @import { Box } from "../geometry/scene.js" */
/** @import { Pin, Shape } from "../geometry/shape.js" */

/**
 * @typedef {object} Card
 * @property {HTMLElement} view
 * @property {Shape} shape What the view was built from.
 * @property {Map<Pin, HTMLElement>} ports
 * @property {{x: number, y: number}} [place]
 * @property {string} dressing
 */

export const MOST_CARDS = 300;
/** How many characters the narrowest value on a card holds. */
const VALUE_LETTERS = 11;
/** Below this zoom a card's rows cannot be read, so its face covers them. */
const ROWS_ZOOM = 0.5;

const layer = find("#cards");
const carrier = find("#carried");
/** @type {Map<Box, Card>} */
const mounted = new Map();
let faced = false;

/**
 * @param {Node} node
 * @param {Port} port
 */
function shownValue(node, port) {
  const text = node.values[port.key] ?? "";
  if (port.field === "graph") return text && graphName(text);
  return text.slice(0, 120) || defaultOf(port);
}

/**
 * @param {Node} node
 * @param {Pin} pin
 */
function buildPort(node, { port, output, wired, tabled, y }) {
  const row = clone("port-template");
  const [dot, label, value] = /** @type {HTMLElement[]} */ ([...row.children]);
  Object.assign(row.dataset, { port: port.key, side: output ? "out" : "in" });
  row.classList.toggle("wired", wired);
  if (port.type) {
    dot.dataset.type = port.type;
    dot.title = `${port.label} (${port.type})`;
  } else dot.remove();
  // A card that is nothing but a formula gives the formula its whole row.
  if (y < HEADER || (port.key === "formula" && !port.type)) label.remove();
  else label.textContent = port.label;
  if (output || !port.field || (wired && !(port.many && node.values[port.key]))) value.remove();
  else {
    value.dataset.field = port.field;
    value.title = tabled ? "from the table" : shownValue(node, port);
    value.replaceChildren(...(port.field === "formula" ? cramped(value.title, VALUE_LETTERS) : [value.title]));
    value.classList.toggle("scrubs", port.field === "formula" && isPlainNumber(value.title));
    value.classList.toggle("unset", tabled || !node.values[port.key]);
  }
  return row;
}

/**
 * @param {Box} box
 * @returns {Card}
 */
function build({ id, node, shape }) {
  const view = clone("card-template");
  const [head, body] = view.children;
  const type = typeOf(node.type);
  Object.assign(view.dataset, { node: id, type: node.type, category: shape.category });
  view.ariaLabel = shape.title;
  view.classList.toggle(
    "narrow",
    shape.pins.every(({ port, output }) => output || port.label.length < 3 || port.key === "formula"),
  );
  view.style.cssText = `width:${shape.w}px;height:${shape.h}px`;
  head.prepend(iconOf(node.type));
  find(".card-title", head).textContent = shape.title;
  if (shape.title !== type.title) find(".card-kind", head).textContent = type.title;
  const ports = new Map(shape.pins.map((pin) => [pin, buildPort(node, pin)]));
  for (const [pin, row] of ports) (pin.y < HEADER ? head : body).append(row);
  if (node.type === TABLE) {
    const rows = Math.max(0, (node.table?.length ?? 0) - 1);
    find("span", body.appendChild(clone("table-template"))).textContent =
      `Edit table · ${rows} row${rows === 1 ? "" : "s"}`;
  }
  return { view, shape, ports, dressing: "" };
}

/**
 * The labels above a card, each as its class, its text and its tooltip.
 * @param {string} id
 * @returns {string[][]}
 */
function flagsOf(id) {
  const problems = marks.problems.at(id).map((problem) => problem.message);
  const count = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
  return [
    ...marks.changes.at(id).map(({ kind }) => [`change ${kind}`, kind, ""]),
    ...marks.failed.at(id).map(({ message = "" }) => ["bad", "Failed here", message]),
    ...(problems.length ? [["bad", count, problems.join("\n")]] : []),
    ...marks.waiting
      .at(id)
      .slice(0, 1)
      .map(() => ["warn", "Waiting", "A flow waits at this node."]),
    ...marks.debug.at(id).map(({ kind, text, title }) => [kind, text, title]),
    ...marks.peers.at(id).map(({ peer }) => ["peer", peer.name, ""]),
    ...marks.badges.at(id).map(({ text, title = "" }) => ["live number", text, title]),
  ];
}

/**
 * @param {Box} box
 * @param {import("./face.js").Face} face
 */
function buildFace(box, { name, value }) {
  const view = clone("face-template");
  view.style.setProperty("--lines", String(Math.floor(box.h / FACE_LINE) - (value ? 1 : 0)));
  find("strong", view).textContent = name;
  find("span", view).textContent = value;
  return view;
}

/**
 * Shows the selection and the marks on a card, touching the DOM only where they have changed.
 * @param {Box} box
 * @param {Card} card
 */
function dress(box, card) {
  const { id } = box;
  const flags = flagsOf(id);
  const wrong = marks.problems.at(id).map((problem) => problem.port);
  const changed = marks.changes.at(id).flatMap((mark) => mark.ports ?? []);
  const fitting = box.shape.pins.map(({ port, output }) => overlay.accepts?.(id, port, output));
  const ring = ringOf(id);
  const face = faced && faceOf(box);
  const dressing = JSON.stringify([heightOf(box), ring, flags, wrong, changed, fitting, face]);
  if (dressing === card.dressing) return;
  card.dressing = dressing;

  const { view } = card;
  view.querySelector(".card-face")?.remove();
  if (face) view.append(buildFace(box, face));
  view.classList.toggle("faced", faced);
  view.classList.toggle("selected", selection.nodes.has(id));
  view.classList.toggle("ringed", Boolean(ring));
  view.style.setProperty("--ring", ring && `var(--${ring})`);
  view.style.zIndex = String(heightOf(box));
  find(".card-flags", view).replaceChildren(
    ...flags.map(([kind, text, title]) => element("span", { class: `badge ${kind}`, title }, text)),
  );
  [...card.ports].forEach(([{ port }, row], i) => {
    row.classList.toggle("wrong", wrong.includes(port.key));
    row.classList.toggle("changed", changed.includes(port.key));
    row.classList.toggle("fits", fitting[i] === true);
    row.classList.toggle("misfits", fitting[i] === false);
  });
}

/**
 * @param {Box[] | undefined} visible The cards in view, or none if they are to be painted.
 * @param {boolean} redress Whether the selection or the marks may have changed.
 */
export function drawCards(visible, redress) {
  const wanted = new Set(visible);
  const turned = faced !== camera.zoom < ROWS_ZOOM;
  if (turned) faced = !faced;
  // A card that a pan has just pushed out of view stays, because changing the DOM costs more than keeping it.
  const spare = visible && !redress && mounted.size + visible.filter((box) => !mounted.has(box)).length <= MOST_CARDS;
  const nearby = grown(visibleArea(), 400 / camera.zoom);
  for (const [box, card] of mounted) {
    if (card.shape === box.shape && (wanted.has(box) || (spare && overlaps(box, nearby)))) continue;
    card.view.remove();
    mounted.delete(box);
  }
  for (const box of wanted) if (!mounted.has(box)) mounted.set(box, build(box));

  // Cards that are being dragged ride on a layer of their own, so that a frame moves one element and repaints none.
  const { boxes: riding, x = 0, y = 0 } = overlay.carry ?? {};
  carrier.style.transform = `translate(${x}px,${y}px)`;
  for (const [box, card] of mounted) {
    const [parent, left, top] = riding?.has(box) ? [carrier, box.x - x, box.y - y] : [layer, box.x, box.y];
    if (left !== card.place?.x || top !== card.place.y) {
      Object.assign(card.view.style, { left: `${left}px`, top: `${top}px` });
      card.place = { x: left, y: top };
    }
    if (redress || turned || !card.dressing) dress(box, card);
    if (card.view.parentNode !== parent) parent.append(card.view);
  }
}
