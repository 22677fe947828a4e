// Adding nodes: what the shown graph may hold, and where a new card goes.
import { newId } from "../../document/model.js";
import { CALL, firstOfType, INPUT, OUTPUT } from "../../rules/ports.js";
import { allows, typeOf } from "../catalogue.js";
import { bringIntoView, toWindow, visibleArea } from "../geometry/camera.js";
import { clearOf, middle } from "../geometry/rect.js";
import { scene, shownGraph } from "../geometry/scene.js";
import { HEADER, shapeOf } from "../geometry/shape.js";
import { namer } from "../names.js";
import { pick } from "../panels/picker.js";
import { select, soleBox } from "../selection.js";
import { doc } from "../state.js";
import { matesOn, nameOf, splicing, wiring } from "./connect.js";
import { edit, snap } from "./edit.js";

/** @import { Node } from "../../document/model.js" */
/** @import { Point } from "../geometry/rect.js" */
/** @import { Link } from "../geometry/scene.js" */
/** @import { End } from "./connect.js" */

/**
 * A node that can be added: a type, or a call of one of the project's functions.
 * @typedef {{type: string, values: Record<string, string>, title: string, detail: string, words: string, tag: string}} Offer
 */

/** @returns {Offer[]} */
export function offers() {
  const graph = shownGraph();
  const needed = (/** @type {string} */ type) => graph.profile === "function" && !firstOfType(graph, type);
  const types = doc.catalogue.types
    .filter((type) => allows(graph, type) && ((type.id !== INPUT && type.id !== OUTPUT) || needed(type.id)))
    .map(({ id, title, help, category, keywords = [] }) => {
      return { type: id, values: {}, title, detail: help, words: [id, ...keywords].join(" "), tag: category };
    });
  const calls = [...doc.project.graphs.values()]
    .filter((each) => each.profile === "function" && each.id !== graph.id)
    .map(({ id, name }) => {
      return {
        type: CALL,
        values: { function: id },
        title: name,
        detail: `Calls ${name}.`,
        words: "call",
        tag: "Functions",
      };
    });
  return [...types, ...calls];
}

/**
 * A node as an offer would make it. It has its ports' starter values, and a name that is free.
 * @param {Offer} offer
 * @returns {Node}
 */
export function nodeFor({ type, values }) {
  /** @type {Node} */
  const node = { id: newId("n"), type, values: { ...values } };
  for (const port of typeOf(type).inputs ?? []) {
    if (port.starter)
      node.values[port.key] = port.field === "name" ? namer(shownGraph())(port.starter, type) : port.starter;
    const graphs = port.field === "graph" ? [...doc.project.graphs.values()] : [];
    const fitting = graphs.filter((graph) => graph.profile === port.profile && graph.id !== scene.id);
    if (fitting.length === 1) node.values[port.key] ??= fitting[0].id;
  }
  return node;
}

/**
 * An empty place beside the selected card, or else near the middle of the view.
 * @param {{w: number, h: number}} size
 * @param {boolean} [before] To the left of the selected card, not to its right.
 * @returns {Point}
 */
function freePlace({ w, h }, before = false) {
  const [beside, centre] = [soleBox(), middle(visibleArea())];
  const start = beside
    ? { x: before ? beside.x - w - 60 : beside.x + beside.w + 60, y: beside.y }
    : { x: centre.x - w / 2, y: centre.y - h / 2 };
  return clearOf(scene.boxes.values(), { ...start, w, h });
}

/**
 * @param {Offer} offer
 * @param {object} [where]
 * @param {Point} [where.at] Where its corner goes, or its pin if it is wired.
 * @param {End} [where.end] What to wire it to.
 * @param {Link} [where.link] The wire to splice it into.
 */
export function addNode(offer, { at, end, link } = {}) {
  const node = nodeFor(offer);
  const shape = shapeOf(shownGraph(), node);
  const [mate] = end ? matesOn(node, end) : [];
  const pin = mate && shape.pins.find(({ port, output }) => port.key === mate.port.key && output === mate.output);
  const offset = pin ?? { x: 0, y: mate ? HEADER / 2 : 0 };
  const place = at ? { x: at.x - offset.x, y: at.y - offset.y } : freePlace(shape, mate?.output);
  Object.assign(node, { x: snap(place.x), y: snap(place.y) });
  const wires = link ? splicing(node, link) : end && mate ? wiring([[end, mate]]) : [];
  if (!edit([{ op: "addNode", value: node }, ...wires])) return;
  select({ nodes: [node.id] });
  if (!at) bringIntoView({ ...shape, ...place });
}

/**
 * The offers as choices for the picker; with an end, only those that it can be wired to.
 * @param {Point} [at]
 * @param {End} [end]
 */
export function offerChoices(at, end) {
  const mateOf = (/** @type {Offer} */ offer) => end && matesOn({ id: "", ...offer }, end)[0];
  const exact = (/** @type {Offer} */ offer) => Number(mateOf(offer)?.port.type === end?.port.type);
  return offers()
    .filter((offer) => !end || mateOf(offer))
    .sort((a, b) => exact(b) - exact(a))
    .map((offer) => ({ ...offer, run: () => addNode(offer, { at, end }) }));
}

/**
 * Opens the search for a node to add.
 * @param {Point} [at]
 * @param {End} [end]
 */
export function searchNodes(at, end) {
  if (doc.readOnly) return;
  pick(end ? `Add a node for ${nameOf(end)}` : "Add a node", offerChoices(at, end), at && toWindow(at));
}
