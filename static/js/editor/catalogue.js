// Node types and their ports, and what may go where. The rules are the server's, read from its catalogue.
import { CALL, realPorts } from "../rules/ports.js";
import { doc } from "./state.js";

/** @import { Graph, Node, NodeType, Port } from "../document/model.js" */

/** @param {string} id A graph that a node points at, which the project may lack. */
export const graphName = (id) => doc.project.graphs.get(id)?.name ?? "Missing graph";

/** @type {Record<string, string>} */
export const PROFILE_NAMES = { idle: "Idle graph", world: "World graph", function: "function" };

const types = new Map(doc.catalogue.types.map((type) => [type.id, type]));

/**
 * A node's type. An unknown one stands in with no category and no ports.
 * @param {string} id
 * @returns {NodeType}
 */
export const typeOf = (id) =>
  types.get(id) ?? { id, title: id, category: "", help: "This node type is unknown.", inputs: [], outputs: [] };

/**
 * @param {Graph} graph
 * @param {NodeType} type
 */
export const allows = (graph, type) => doc.catalogue.profiles[graph.profile]?.includes(type.category) ?? false;

/**
 * @param {Port} output
 * @param {Port} input
 */
export const fits = (output, input) => doc.catalogue.fits[output.type ?? ""]?.includes(input.type ?? "") ?? false;

/**
 * Whether a new wire on this port takes the place of the one there.
 * @param {Port} port
 * @param {boolean} output
 */
export const takesOneWire = (port, output) => (port.type === "flow" ? output : !output && !port.many);

/**
 * The input that declares a name for formulas.
 * @param {Node} node
 */
export const namePort = (node) => typeOf(node.type).inputs?.find((port) => port.field === "name");

/**
 * The input that a card takes its title from. On an action or a signal it is plain text, and declares nothing.
 * @param {Node} node
 */
export const titlePort = (node) => typeOf(node.type).inputs?.find((port) => port.key === "name");

/**
 * The graph that a node points at, such as the function that it calls.
 * @param {Node} node
 */
export function linkedGraph(node) {
  const port = typeOf(node.type).inputs?.find((input) => input.field === "graph");
  return port && doc.project.graphs.get(node.values[port.key] ?? "");
}

/**
 * What a node is called: its own name where it has one, else its type's.
 * @param {Node} node
 */
export const titleOf = (node) =>
  (node.type === CALL ? linkedGraph(node)?.name : node.values.name?.trim()) || typeOf(node.type).title;

/** @param {Node} node */
export const portsOf = (node) => realPorts(node, typeOf(node.type), doc.project);

/**
 * What a port holds when nothing is typed into it.
 * @param {Port} port
 */
export const defaultOf = (port) => port.default ?? port.choices?.[0] ?? "";
