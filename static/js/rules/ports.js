// A node's real ports, as graph.Catalogue.Ports gives them. graph/testdata/rules.json holds the two together.

/** @import { Graph, Node, NodeType, Port, Project } from "../document/model.js" */

export const CALL = "gameplay.call";
export const INPUT = "gameplay.input";
export const OUTPUT = "gameplay.output";

/** The keys that a function's own ports cannot have, because its nodes and calls have them already. */
export const RESERVED_KEYS = ["in", "next", "ports", "function"];
const MOST_PORTS = 100;

/** @type {Map<string | undefined, Partial<Port>>} What each type of a function's port adds to an input. */
const AS_INPUT = new Map([
  ["number", { field: "formula", default: "0" }],
  ["fixed", { field: "formula", default: "0" }],
  ["quantity", { field: "formula", default: "0" }],
  ["any", { field: "formula", default: "0" }],
  ["bool", { field: "formula", default: "false" }],
  ["vec", { field: "formula", default: "vec(0, 0)" }],
  ["ref", { field: "formula" }],
  ["world", {}],
  ["host", {}],
]);

/**
 * Reads a list such as "amount: number, who: ref", with any entries that are wrong.
 * @param {string} text
 * @returns {Port[]}
 */
export function parsePorts(text) {
  return text.split(/[,\n]/).flatMap((entry) => {
    const [name, ...rest] = entry.split(":");
    const key = name.trim();
    return key ? [{ key, label: key, type: rest.join(":").trim().toLowerCase() || "number" }] : [];
  });
}

/**
 * The ports that a function's input or output node lists rightly. The server reports the others.
 * @param {Node | undefined} node
 */
function listed(node) {
  const taken = new Set(RESERVED_KEYS);
  return parsePorts(node?.values.ports ?? "")
    .filter(({ key, type }) => AS_INPUT.has(type) && !/[.>]/.test(key) && !taken.has(key) && taken.add(key))
    .slice(0, MOST_PORTS);
}

/** @param {Node | undefined} node */
const listedInputs = (node) => listed(node).map((port) => ({ ...port, ...AS_INPUT.get(port.type) }));

/**
 * @param {Graph} graph
 * @param {string} type
 */
export function firstOfType(graph, type) {
  for (const node of graph.nodes.values()) if (node.type === type) return node;
  return undefined;
}

/**
 * The ports of a node's type, with a function's added and chosen types filled in.
 * @param {Node} node
 * @param {NodeType} type
 * @param {Project} project
 * @returns {{inputs: Port[], outputs: Port[]}}
 */
export function realPorts(node, type, project) {
  /** @param {Port} port */
  const resolve = (port) => {
    const source = port.typeFrom && type.inputs?.find((input) => input.key === port.typeFrom);
    if (!source) return port;
    const chosen = node.values[source.key]?.trim().toLowerCase() || source.default || source.choices?.[0];
    return { ...port, type: source.choices?.find((choice) => choice === chosen) ?? port.type };
  };
  const inputs = (type.inputs ?? []).map(resolve);
  const outputs = (type.outputs ?? []).map(resolve);
  if (node.type === INPUT) outputs.push(...listed(node));
  if (node.type === OUTPUT) inputs.push(...listedInputs(node));
  const callee = node.type === CALL ? project.graphs.get(node.values.function ?? "") : undefined;
  if (callee?.profile !== "function") return { inputs, outputs };

  const entry = firstOfType(callee, INPUT);
  inputs.push(...listedInputs(entry));
  outputs.push(...listed(firstOfType(callee, OUTPUT)));
  const acts = entry && callee.wiresAt(entry.id).some((wire) => wire.from === `${entry.id}.next`);
  /** @param {Port} port */
  const kept = (port) => acts || port.type !== "flow";
  return { inputs: inputs.filter(kept), outputs: outputs.filter(kept) };
}
