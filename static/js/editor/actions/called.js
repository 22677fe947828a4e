// The functions that copied nodes call, which travel with them from one project to another.
import { matchingOf } from "../../document/columns.js";
import { nameColumn, newId, wireId } from "../../document/model.js";
import { CALL } from "../../rules/ports.js";
import { PARAMETER } from "../../rules/scope.js";
import { fold, withRenames } from "../../rules/tokens.js";
import { namePort, portsOf } from "../catalogue.js";
import { namer } from "../names.js";
import { doc } from "../state.js";
import { freeGraphName } from "./graphs.js";

/** @import { Edit, GraphFile, Node, Port } from "../../document/model.js" */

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
 * Gives copied nodes names that are free, and has them read each other by those.
 * @param {Node[]} nodes
 * @param {ReturnType<typeof namer>} freeName
 * @param {Map<string, string>} renamed Gains the new name of each folded old one.
 * @param {(node: Node) => boolean} [counts] Whether a node's name must be free.
 * @returns {Node[]}
 */
export function withFreeNames(nodes, freeName, renamed, counts = () => true) {
  /** @type {(name: string, type: string) => string} */
  const free = (name, type) => {
    const given = name.trim() ? freeName(name, type) : name;
    if (given !== name && !renamed.has(fold(name))) renamed.set(fold(name), given);
    return given;
  };
  const named = nodes.map((node) => {
    if (!counts(node)) return node;
    const { type, values, table } = node;
    if (table?.length) {
      const column = nameColumn(table[0], node);
      return {
        ...node,
        table: table.map((row, at) => (at && row[column] ? row.with(column, free(row[column], type)) : row)),
      };
    }
    return namePort(node) && values.name ? { ...node, values: { ...values, name: free(values.name, type) } } : node;
  });
  return renamed.size > 0 ? named.map((node) => reading(node, renamed)) : named;
}

/**
 * Copies a node, so that it reads each renamed thing by its new name.
 * @param {Node} node
 * @param {Map<string, string>} renamed
 * @returns {Node}
 */
function reading(node, renamed) {
  /** @type {(text: string, port: Pick<Port, "field" | "locals"> | undefined) => string} */
  const rewrite = (text, port) =>
    withRenames(text, port?.field, (name) => (port?.locals?.includes(name) ? undefined : renamed.get(name)));
  const { inputs } = portsOf(node);
  const values = Object.fromEntries(
    Object.entries(node.values).map(([key, text]) => [
      key,
      rewrite(
        text,
        inputs.find((port) => port.key === key),
      ),
    ]),
  );
  if (!node.table?.length) return { ...node, values };
  // A column is like the inputs of definitions that it may fill, and else holds formulas.
  const fillable = doc.catalogue.types.flatMap(({ inputs }) =>
    inputs?.some(({ key }) => key === "rows") ? inputs : [],
  );
  // Gives may be either kind of list, and a list of names reads as one of amounts too.
  fillable.sort((a, b) => Number(b.field === "amounts") - Number(a.field === "amounts"));
  const matching = matchingOf(node);
  const ports = node.table[0].map(
    (title) => fillable.find(({ key }) => fold(matching.get(key) ?? key) === fold(title)) ?? { field: "formula" },
  );
  const named = nameColumn(node.table[0], node);
  const table = node.table.map((row, at) =>
    row.map((text, column) => (at && column !== named ? rewrite(text, ports[column]) : text)),
  );
  return { ...node, values, table };
}

/**
 * Finds each function in this project, or else adds it. Another project's ids mean nothing here, so its
 * functions are known by what they hold.
 * @param {Body[]} functions As `calledBy` orders them.
 * @param {boolean} ours Whether they were copied on this page.
 * @param {Set<string>} given The names that the paste has given to nodes.
 * @param {Map<string, string>} renamed As `withFreeNames` takes it.
 * @returns {{edits: Edit[], redirect: (node: Node) => Node}} `redirect` points a copied call at its function here.
 */
export function adopt(functions, ours, given, renamed) {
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
    const named = withFreeNames(nodes, freeName, renamed, ({ type }) => type === PARAMETER);
    added.push({ ...body, id, name, profile: "function", nodes: named });
  }
  return { edits: added.map((value) => ({ op: "addGraph", value })), redirect };
}
