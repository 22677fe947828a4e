// Making and breaking wires.
import { wireId } from "../../document/model.js";
import { toast } from "../../page/toast.js";
import { fits, portsOf, takesOneWire, titleOf } from "../catalogue.js";
import { linksAt } from "../geometry/scene.js";
import { edit } from "./edit.js";

/** @import { Edit, Node, Port } from "../../document/model.js" */
/** @import { Link } from "../geometry/scene.js" */

/**
 * A port of a node, as one end of a wire.
 * @typedef {{node: Node, port: Port, output: boolean}} End
 */

/** @param {End} end */
export const nameOf = ({ node, port }) => `${titleOf(node)} · ${port.label}`;

/**
 * @param {Link} link
 * @param {boolean} output
 * @returns {End}
 */
export const endOf = (link, output) =>
  output ? { node: link.from.node, port: link.out.port, output } : { node: link.to.node, port: link.into.port, output };

/**
 * Every port of a node that takes a wire, the ones that its card hides included.
 * @param {Node} node
 * @returns {End[]}
 */
export function endsOf(node) {
  const { inputs, outputs } = portsOf(node);
  return [
    ...outputs.map((port) => ({ node, port, output: true })),
    ...inputs.map((port) => ({ node, port, output: false })),
  ].filter((end) => end.port.type);
}

/**
 * Why two ends cannot be wired, or "" if they can.
 * @param {End} a
 * @param {End} b
 */
export function objection(a, b) {
  if (a.node.id === b.node.id) return "A node cannot be wired to itself.";
  if (a.output === b.output)
    return `A wire joins an output to an input; these are both ${a.output ? "out" : "in"}puts.`;
  const [from, to] = a.output ? [a, b] : [b, a];
  if (fits(from.port, to.port)) return "";
  return `${nameOf(from)} gives ${from.port.type}, but ${nameOf(to)} takes ${to.port.type}.`;
}

/**
 * A node's ports that an end can be wired to, those of its own type first.
 * @param {Node} node
 * @param {End} end
 */
export function matesOn(node, end) {
  const rank = (/** @type {End} */ { port }) => (port.type === end.port.type ? 0 : 1) + (port.advanced ? 2 : 0);
  return endsOf(node)
    .filter((other) => !objection(end, other))
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {Link} link
 * @returns {Edit}
 */
export const removal = (link) => ({ op: "removeWire", id: link.id });

/**
 * The edits that make wires, after removing the lifted ones and any that they take the place of.
 * @param {[End, End][]} pairs
 * @param {Link[]} [lifted]
 * @returns {Edit[]}
 */
export function wiring(pairs, lifted = []) {
  const removed = new Set(lifted);
  /** @type {Edit[]} */
  const added = [];
  for (const pair of pairs) {
    const [from, to] = (pair[0].output ? pair : pair.toReversed()).map(({ node, port }) => `${node.id}.${port.key}`);
    const there = pair.map((end) => linksAt(end.node.id, end.port.key, end.output));
    const same = there[0].find((link) => link.id === wireId({ from, to }));
    if (same) {
      removed.delete(same);
      continue;
    }
    for (const [i, end] of pair.entries()) {
      if (takesOneWire(end.port, end.output)) for (const link of there[i]) removed.add(link);
    }
    added.push({ op: "addWire", value: { from, to } });
  }
  return [...[...removed].map(removal), ...added];
}

/**
 * Wires some ends to one target, or says why not.
 * @param {End[]} ends
 * @param {End} target
 * @param {Link[]} [lifted]
 */
export function connect(ends, target, lifted) {
  const crowded = ends.length > 1 && takesOneWire(target.port, target.output);
  const reason = ends.map((end) => objection(end, target)).find(Boolean);
  if (reason || crowded) return toast(reason ?? `${nameOf(target)} takes only one wire.`, "bad");
  /** @type {[End, End][]} */
  const pairs = ends.map((end) => [end, target]);
  edit(wiring(pairs, lifted));
}

/**
 * The edits that put a node into the middle of a wire, or none if it does not fit there.
 * @param {Node} node
 * @param {Link} link
 */
export function splicing(node, link) {
  const [from, to] = [endOf(link, true), endOf(link, false)];
  const [[input], [output]] = [matesOn(node, from), matesOn(node, to)];
  if (!input || !output) return [];
  return wiring(
    [
      [from, input],
      [output, to],
    ],
    [link],
  );
}

/**
 * @param {Link} link
 * @param {{x: number, y: number}[]} via
 * @returns {Edit}
 */
export const routing = (link, via) => ({ op: "routeWire", id: link.id, value: via.map(({ x, y }) => [x, y]) });
