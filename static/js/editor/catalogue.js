// Node types and their ports, and what may go where. The rules are the server's, read from its catalogue.
import { doc } from "./state.js";

/** @import { Graph, Node, NodeType, Port } from "../document/model.js" */

export const CALL = "gameplay.call";
export const INPUT = "gameplay.input";
export const OUTPUT = "gameplay.output";
export const TABLE = "data.table";
export const PARAMETER = "data.parameter";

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

/**
 * Reads a list such as "amount: number, who: ref".
 * @param {string} text
 * @returns {Port[]}
 */
export function parsePorts(text) {
  return text.split(/[,\n]/).flatMap((entry) => {
    const [key, written] = entry.split(":").map((part) => part.trim());
    const type = written?.toLowerCase() || "number";
    return key ? [{ key, label: key, type, field: type === "world" || type === "host" ? undefined : "formula" }] : [];
  });
}

/**
 * @param {Graph} graph
 * @param {string} type
 */
export function firstOfType(graph, type) {
  for (const node of graph.nodes.values()) if (node.type === type) return node;
  return undefined;
}

/**
 * A node's real ports: those of its type, with a function's added and chosen types filled in.
 * @param {Node} node
 * @returns {{inputs: Port[], outputs: Port[]}}
 */
export function portsOf(node) {
  const type = typeOf(node.type);
  /** @param {Port} port */
  const resolve = (port) => {
    const source = port.typeFrom && type.inputs?.find((input) => input.key === port.typeFrom);
    if (!source) return port;
    const chosen = node.values[source.key]?.trim().toLowerCase() ?? "";
    return { ...port, type: source.choices?.includes(chosen) ? chosen : source.default || source.choices?.[0] };
  };
  const inputs = (type.inputs ?? []).map(resolve);
  const outputs = (type.outputs ?? []).map(resolve);
  if (node.type === INPUT) outputs.push(...parsePorts(node.values.ports ?? ""));
  if (node.type === OUTPUT) inputs.push(...parsePorts(node.values.ports ?? ""));
  const callee = node.type === CALL && linkedGraph(node);
  if (!callee) return { inputs, outputs };

  const entry = firstOfType(callee, INPUT);
  inputs.push(...parsePorts(entry?.values.ports ?? ""));
  outputs.push(...parsePorts(firstOfType(callee, OUTPUT)?.values.ports ?? ""));
  const acts = entry && callee.wiresAt(entry.id).some((wire) => wire.from === `${entry.id}.next`);
  /** @param {Port} port */
  const kept = (port) => acts || port.type !== "flow";
  return { inputs: inputs.filter(kept), outputs: outputs.filter(kept) };
}

/**
 * What a port holds when nothing is typed into it.
 * @param {Port} port
 */
export const defaultOf = (port) => port.default ?? port.choices?.[0] ?? "";
