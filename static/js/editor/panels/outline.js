// The graph in words, for screen readers and for anyone who prefers a list.
import { clone, element, find, findAll, icon } from "../../page/dom.js";
import { endOf, nameOf } from "../actions/connect.js";
import { reveal } from "../actions/navigate.js";
import { portsOf, typeOf } from "../catalogue.js";
import { iconOf } from "../drawing/icons.js";
import { rank } from "../fuzzy.js";
import { viewport } from "../geometry/camera.js";
import { linksAt, scene } from "../geometry/scene.js";
import { marks } from "../marks.js";
import { selectedCount, selection, soleBox } from "../selection.js";
import { coalesced, on } from "../state.js";

/** @import { Box } from "../geometry/scene.js" */

const MOST_LISTED = 200;

const panel = find("#outline");
const search = /** @type {HTMLInputElement} */ (find("input", panel));
const list = find("ul", panel);
let signature = "";

/**
 * A node's type, values, wires and problems, as sentences.
 * @param {Box} box
 */
function describe({ id, node, shape }) {
  const { title } = typeOf(node.type);
  const values = portsOf(node).inputs.filter(({ key }) => node.values[key] && key !== "name");
  return [
    ...(title === shape.title ? [] : [title]),
    ...values.map(({ key, label }) => `${label}: ${node.values[key]}`),
    ...linksAt(id).map((link) =>
      link.from.id === id
        ? `${link.out.port.label} goes to ${nameOf(endOf(link, false))}`
        : `${link.into.port.label} comes from ${nameOf(endOf(link, true))}`,
    ),
    ...marks.problems.at(id).map(({ message }) => `Problem: ${message}`),
  ].join(". ");
}

/** @param {{id: string, title: string, detail: string, type?: string}} entry */
function row({ id, title, detail, type }) {
  const item = clone("outline-template");
  const button = find("button", item);
  Object.assign(button.dataset, { id, category: type ? typeOf(type).category.toLowerCase() : "" });
  button.prepend(type ? iconOf(type) : icon("comment"));
  find("strong", item).textContent = title;
  find("small", item).textContent = detail;
  button.addEventListener("click", () => {
    reveal(scene.id, id);
    viewport.focus({ preventScroll: true });
  });
  return item;
}

function render() {
  if (panel.hidden) return;
  const boxes = [...scene.boxes.values()].map((box) => ({ box, title: box.shape.title, words: box.node.type }));
  const found = rank(boxes, search.value);
  const entries = [
    ...found
      .slice(0, MOST_LISTED)
      .map(({ box, title }) => ({ id: box.id, title, detail: describe(box), type: box.node.type })),
    ...rank([...scene.frames.values()], search.value)
      .slice(0, MOST_LISTED)
      .map(({ id, title }) => ({ id, title, detail: "Comment" })),
  ];
  const next = JSON.stringify([entries, found.length]);
  if (next !== signature) {
    const more = found.length - MOST_LISTED;
    const note = more > 0 ? `And ${more} more. Search to reach them.` : entries.length ? "" : "No nodes to list.";
    list.replaceChildren(...entries.map(row), ...(note ? [element("li", { class: "empty" }, note)] : []));
  }
  signature = next;
  for (const button of findAll("button", list))
    button.ariaCurrent = String(selection.nodes.has(button.dataset.id ?? ""));
}

function announce() {
  const box = soleBox();
  const count = selectedCount();
  find("#announcer").textContent = box
    ? `${box.shape.title} selected. ${describe(box)}`
    : count
      ? `${count} selected.`
      : "";
}

render();
panel.addEventListener("tabshown", render);
search.addEventListener("input", render);
on(["scene", "selection", "marks"], coalesced(render));
on(["selection"], coalesced(announce));
