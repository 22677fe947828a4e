// A card's size, rows and pin positions, computed from its declaration so that nothing measures the DOM.
import { columnOf, matchingOf } from "../../document/columns.js";
import { splitEndpoint } from "../../document/model.js";
import { TABLE } from "../../rules/scope.js";
import { portsOf, titleOf, typeOf } from "../catalogue.js";

/** @import { Graph, Node, Port } from "../../document/model.js" */

/**
 * A port as a card shows it, at an offset from the card's corner.
 * @typedef {{port: Port, output: boolean, wired: boolean, tabled?: boolean, x: number, y: number}} Pin
 * @typedef {{w: number, h: number, title: string, category: string, pins: Pin[]}} Shape
 */

// These match cards.css.
export const HEADER = 34;
const ROW = 26;
const PADDING = 4;

/**
 * Lists one side's ports, and a stand-in for each missing port that a wire names, so that the wire can be removed.
 * @param {Port[]} ports
 * @param {string[]} wired
 * @returns {Port[]}
 */
function withStrays(ports, wired) {
  const strays = wired.filter((key) => !ports.some((port) => port.key === key));
  return strays.length ? [...ports, ...strays.map((key) => ({ key, label: key, type: "any" }))] : ports;
}

/**
 * Tells the inputs whose columns have no empty cell, and so leave nothing to the card.
 * @param {Node | undefined} table
 * @returns {(key: string) => boolean}
 */
function filledBy(table) {
  const [header = [], ...rows] = (table?.table ?? []).filter((row) => row.some((cell) => cell.trim()));
  const matching = matchingOf(table);
  return (key) => {
    const column = columnOf(header, key, matching);
    return column >= 0 && rows.every((row) => row[column]?.trim());
  };
}

/**
 * @param {Graph} graph
 * @param {Node} node
 * @returns {Shape}
 */
export function shapeOf(graph, node) {
  /** @type {string[]} */
  const wiredIn = [];
  /** @type {string[]} */
  const wiredOut = [];
  let isFilled = filledBy(undefined);
  for (const wire of graph.wiresAt(node.id)) {
    const from = splitEndpoint(wire.from);
    const to = splitEndpoint(wire.to);
    if (from.node === node.id && !wiredOut.includes(from.port)) wiredOut.push(from.port);
    if (to.node === node.id && !wiredIn.includes(to.port)) wiredIn.push(to.port);
    if (to.node === node.id && to.port === "rows") isFilled = filledBy(graph.nodes.get(from.node));
  }
  const ports = portsOf(node);
  const inputs = withStrays(ports.inputs, wiredIn).filter(
    (port) => wiredIn.includes(port.key) || (port.field !== "name" && (!port.advanced || node.values[port.key])),
  );
  const outputs = withStrays(ports.outputs, wiredOut).filter((port) => !port.advanced || wiredOut.includes(port.key));

  const type = typeOf(node.type);
  const title = titleOf(node);
  const operator = inputs.length > 0 && title.length < 11 && inputs.every((port) => port.label.length < 2);
  const w = operator ? 140 : title === type.title && !inputs.some((port) => port.field) ? 180 : 220;

  const data = outputs.filter((port) => port.type !== "flow");
  const lone = data.length === 1 && ["thing", "value", "rows", "host"].includes(data[0].key) ? data[0] : undefined;
  const headerOutput = outputs.find((port) => port.key === "next") ?? lone;
  let rows = 0;
  const nextRow = () => HEADER + PADDING + ROW * (rows++ + 0.5);
  /** @type {Pin[]} */
  const pins = [];
  for (const port of outputs) {
    const y = port === headerOutput ? HEADER / 2 : nextRow();
    pins.push({ port, output: true, wired: wiredOut.includes(port.key), x: w, y });
  }
  for (const port of inputs) {
    const y = port.key === "in" && port.type === "flow" ? HEADER / 2 : nextRow();
    pins.push({ port, output: false, wired: wiredIn.includes(port.key), tabled: isFilled(port.key), x: 0, y });
  }
  if (node.type === TABLE) rows++;
  const h = rows ? HEADER + ROW * rows + 2 * PADDING : HEADER;
  return { w, h, title, category: type.category.toLowerCase(), pins };
}
