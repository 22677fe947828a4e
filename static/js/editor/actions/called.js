// The functions that copied nodes call, which travel with them from one project to another.
import { newId, wireId } from "../../document/model.js";
import { CALL } from "../../rules/ports.js";
import { PARAMETER } from "../../rules/scope.js";
import { namePort } from "../catalogue.js";
import { namer } from "../names.js";
import { doc } from "../state.js";
import { freeGraphName } from "./graphs.js";

/** @import { Edit, GraphFile, Node } from "../../document/model.js" */

/** @typedef {Required<GraphFile>} Body */

/**
 * The functions that some nodes call, directly or not. Each comes after those that it calls.
 * @param {Node[]} nodes
 * @param {Set<string>} [seen]
 * @returns {Body[]}
 */
export function calledBy(nodes, seen = new Set()) {
  return nodes.flatMap(({ type, values }) => {
    const graph = type === CALL ? doc.project.graphs.get(values.function) : undefined;
    if (graph?.profile !== "function" || seen.has(graph.id)) return [];
    const body = graph.toJSON();
    return [...calledBy(body.nodes, seen.add(graph.id)), body];
  });
}

/**
 * What a function does, whatever it is named and however it is laid out.
 * @param {Pick<Body, "nodes" | "wires">} body
 */
const meaningOf = ({ nodes, wires }) =>
  JSON.stringify([
    nodes.map(({ id, type, values, table = [] }) => [id, type, Object.entries(values).sort(), table]),
    wires.map(wireId),
  ]);

/**
 * @param {Node} node
 * @param {ReturnType<typeof namer>} freeName
 * @returns {Node}
 */
export const withFreeName = (node, freeName) =>
  namePort(node) && node.values.name
    ? { ...node, values: { ...node.values, name: freeName(node.values.name, node.type) } }
    : node;

/**
 * Finds each function in this project, or else adds it. Another project's ids mean nothing here, so its
 * functions are known by what they hold.
 * @param {Body[]} functions As `calledBy` orders them.
 * @param {boolean} ours Whether they were copied on this page.
 * @param {Set<string>} given The names that the paste has given to nodes.
 * @returns {{edits: Edit[], redirect: (node: Node) => Node}} `redirect` points a copied call at its function here.
 */
export function adopt(functions, ours, given) {
  const { graphs } = doc.project;
  const here = [...graphs.values()].filter(({ profile }) => profile === "function");
  /** @type {Map<string, string>} */
  const ids = new Map();
  /** @param {Node} node */
  const redirect = (node) => {
    const id = node.type === CALL && ids.get(node.values.function);
    return id ? { ...node, values: { ...node.values, function: id } } : node;
  };
  /** @type {Body[]} */
  const added = [];
  for (const body of functions) {
    if (ours && graphs.has(body.id)) continue;
    const nodes = body.nodes.map(redirect);
    const meaning = meaningOf({ ...body, nodes });
    const twin = here.find((graph) => meaningOf(graph.toJSON()) === meaning);
    const id = twin?.id ?? (graphs.has(body.id) ? newId("g") : body.id);
    ids.set(body.id, id);
    if (twin) continue;
    const names = [...graphs.values(), ...added].map(({ name }) => name);
    const name = names.includes(body.name) ? freeGraphName(body.name.replace(/ \d+$/, ""), names) : body.name;
    const freeName = namer({ id, profile: "function" }, given);
    const named = nodes.map((node) => (node.type === PARAMETER ? withFreeName(node, freeName) : node));
    added.push({ ...body, id, name, profile: "function", nodes: named });
  }
  return { edits: added.map((value) => ({ op: "addGraph", value })), redirect };
}
