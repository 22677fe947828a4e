// The selected card's links by name: dashed on the canvas, and listed in the inspector.
import { clone, element, find } from "../../page/dom.js";
import { linksByName } from "../../rules/uses.js";
import { openNode, reveal } from "../actions/navigate.js";
import { titleOf, typeOf } from "../catalogue.js";
import { iconOf } from "../drawing/icons.js";
import { byName } from "../drawing/overlay.js";
import { scene, shownGraph } from "../geometry/scene.js";
import { soleBox } from "../selection.js";
import { coalesced, doc, emit, on } from "../state.js";

/** @import { Use } from "../../rules/uses.js" */

const MOST_LISTED = 100;
const MOST_DRAWN = 200;
const MOST_NAMES = 3;

/** @type {{reads: Use[], readers: Use[]} | undefined} Worked out when first needed after a change. */
let known;

function current() {
  const box = soleBox();
  known ??= box ? linksByName(doc.project, typeOf, shownGraph(), box.node) : { reads: [], readers: [] };
  return known;
}

const draw = coalesced(() => {
  const { reads, readers } = current();
  const own = soleBox()?.id ?? "";
  const here = (/** @type {Use[]} */ uses) => uses.filter(({ graph }) => graph.id === scene.id).slice(0, MOST_DRAWN);
  byName.links = [
    ...here(reads).map(({ node, port }) => ({ from: node.id, to: own, port, inward: true })),
    ...here(readers).map(({ node, port }) => ({ from: own, to: node.id, port, inward: false })),
  ];
  emit("overlay");
});

// An edit to any graph, which may change who reads the card, is also a change of scene.
on(["selection", "scene"], () => {
  known = undefined;
  draw();
});

/**
 * What a row says under the other node's title, such as "Rate: Honey * 2" or "In Cost".
 * @param {Use} use
 * @param {boolean} outward
 */
function detailOf({ graph, node, names, port, label, row }, outward) {
  const listed = names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? ", …" : "");
  const where = row ? `Column ${label}` : label;
  const text = outward
    ? `${where}: ${row ? listed : node.values[port]}`
    : listed === titleOf(node)
      ? `In ${row ? "column " : ""}${label}`
      : `${where}: ${listed}`;
  return graph.id === scene.id ? text : `${graph.name} › ${text}`;
}

/**
 * @param {Use} use
 * @param {boolean} outward
 */
function entry(use, outward) {
  const { graph, node, row } = use;
  const item = clone("outline-template");
  const button = find("button", item);
  button.dataset.category = typeOf(node.type).category.toLowerCase();
  button.prepend(iconOf(node.type));
  find("span", item).className = "grow";
  find("strong", item).textContent = titleOf(node);
  Object.assign(find("small", item), { className: "clip", textContent: detailOf(use, outward) });
  button.addEventListener("click", () => {
    reveal(graph.id, node.id);
    if (outward && row) openNode(node, row);
  });
  return item;
}

/**
 * @param {string} title
 * @param {Use[]} uses
 * @param {boolean} outward
 */
function section(title, uses, outward) {
  if (uses.length === 0) return [];
  const items = uses.slice(0, MOST_LISTED).map((use) => entry(use, outward));
  if (uses.length > MOST_LISTED)
    items.push(element("li", { class: "muted" }, `And ${uses.length - MOST_LISTED} more.`));
  return [
    element("h3", { class: outward ? "eyebrow outward" : "eyebrow" }, title),
    element("ul", { "aria-label": title }, ...items),
  ];
}

/**
 * Gives the function that keeps the lists up to date.
 * @param {HTMLElement} view
 */
export function usesList(view) {
  /** @type {typeof known} */
  let shown;
  let signature = "";
  return () => {
    if (shown === current()) return;
    shown = current();
    const parts = [...section("Reads", shown.reads, false), ...section("Used by", shown.readers, true)];
    // A press on a row saves the field that it leaves, and the row must outlast that to be clicked.
    const places = [...shown.reads, ...shown.readers].map(({ graph, node, row }) => [graph.id, node.id, row]);
    const next = JSON.stringify([places, parts.map(({ textContent }) => textContent)]);
    if (next !== signature) view.replaceChildren(...parts);
    signature = next;
  };
}
