// Notes on each edit what its maker saw, by which graph.Merge fits it to a project that has changed since.

import { mentions } from "../rules/tokens.js";
import { nameColumn, splitEndpoint } from "./model.js";
import { NEIGHBOURS, sighter, sighting } from "./sightings.js";
import { own } from "./values.js";

/** @import { Edit, GraphFile, Node, NodeType, Project } from "./model.js" */
/** @import { Sighting } from "./sightings.js" */

/**
 * @typedef {object} Seen As graph.Seen describes it.
 * @property {any} [was]
 * @property {Sighting[]} [names]
 * @property {string[]} [twins]
 * @property {string[][]} [rows]
 * @property {number} [row]
 * @property {GraphFile} [graph]
 *
 * @typedef {(GraphFile & {nodes: Node[]})[]} Context Some graphs, each with some of its nodes.
 */

const MOST_SIGHTINGS = 100;

/**
 * What an edit replaces or removes, if that may hold something typed and is there.
 * @param {Edit} edit
 * @param {Project} project
 */
export function replacedBy({ op, graph: home = "", id = "", port = "", row = 0, column = 0, value }, project) {
  const graph = project.graphs.get(home);
  const node = graph?.nodes.get(id);
  const scenario = project.scenarios.find(({ name }) => name === id);
  /** @type {Record<string, (() => unknown) | undefined>} */
  const readers = {
    setName: () => project.name,
    setHorizon: () => project.horizon,
    setScenarios: () => project.scenarios,
    setScenario: () => scenario && own(scenario.values, port),
    removeScenario: () => scenario,
    renameGraph: () => graph?.name,
    removeGraph: () => graph?.toJSON(),
    removeNode: () => node,
    setValue: () => node && own(node.values, port),
    setTable: () => node && (node.table ?? []),
    setCell: () => node?.table?.[row]?.[column],
    rename: () =>
      row ? node?.table?.[row]?.[nameColumn(node.table[0], node, graph)] : node && own(node.values, port || "name"),
    removeFrame: () => graph?.frames.get(id),
    setFrame: () => (value.title === undefined ? undefined : { title: graph?.frames.get(id)?.title }),
  };
  return readers[op]?.();
}

/**
 * The nodes that an edit needs in its graph.
 * @param {Edit} edit
 * @returns {string[]}
 */
export function nodesOf({ op, id = "", value }) {
  if (op === "addWire") return [value.from, value.to].map((end) => splitEndpoint(end).node);
  if (op === "removeWire") return id.split(">").map((end) => splitEndpoint(end).node);
  return ["setValue", "setTable", "setCell", "rename", "removeNode", "expand"].includes(op) ? [id] : [];
}

/**
 * Names the one value that an edit sets.
 * @param {Edit} edit
 */
export const slotOf = ({ op, graph, id, port, row, column }) => JSON.stringify([op, graph, id, port, row, column]);

/**
 * The texts in what an edit sets or replaces, but for the names that it declares.
 * @param {any} value
 * @returns {string[]}
 */
function textsIn(value) {
  if (typeof value === "string") return [value];
  if (Array.isArray(value?.[0])) {
    const named = typeof value[0][0] === "string" ? nameColumn(value[0]) : -1;
    return value.slice(1).flatMap((/** @type {string[]} */ row) => row.filter((_, column) => column !== named));
  }
  if (value?.nodes) return value.nodes.flatMap(textsIn);
  if (!value?.values) return [];
  const { name: _, ...read } = value.values;
  return [...Object.values(read), ...textsIn(value.table), ...(value.type ? [] : Object.keys(read))];
}

/**
 * The names that some edits' values or texts may read, folded.
 * @param {unknown[]} values
 */
export const namesIn = (values) =>
  new Set(values.flatMap(textsIn).flatMap((text) => (typeof text === "string" ? mentions(text) : [])));

/**
 * @param {Edit[]} edits
 * @param {Project} project As it is before them.
 * @param {NodeType[]} types
 * @param {Edit[]} unsaved The tab's earlier edits that the server has yet to make.
 * @returns {Edit[]}
 */
export function withSeen(edits, project, types, unsaved) {
  const sight = sighter(project, types, unsaved, edits);
  const touched = new Set();
  const scenarios = project.scenarios.map(({ name }) => name);
  return edits.map((edit) => {
    const { op, graph, id = "", port, row = 0 } = edit;
    /** @type {Seen} */
    const seen = {};
    // A second edit of one value replaces the first, and one that removes a node may follow others that change it.
    const again = touched.has(slotOf(edit)) || (op === "removeNode" && touched.has(id));
    const was = edit.was === undefined && !again ? replacedBy(edit, project) : undefined;
    if (was !== undefined) seen.was = was;
    touched.add(slotOf(edit)).add(op.startsWith("set") && id);

    const table = project.graphs.get(graph ?? "")?.nodes.get(id)?.table;
    if (table?.[row] && (op === "setCell" || (op === "rename" && row))) {
      const from = Math.max(1, row - NEIGHBOURS);
      seen.rows = [table[0], ...table.slice(from, row + NEIGHBOURS + 1)];
      seen.row = row && row - from + 1;
    }

    const texts = [op === "rename" ? "" : edit.value, edit.was, was, seen.rows, op === "setScenario" && port];
    const names = namesIn(texts);
    if (op === "rename") for (const name of mentions(String(was ?? ""))) names.add(name);
    const sightings = sight(names, graph).slice(0, MOST_SIGHTINGS);
    if (op.endsWith("Scenario") && scenarios.includes(id)) {
      sightings.push(sighting({ list: "scenarios", names: scenarios }, scenarios.indexOf(id)));
    }
    if (sightings.length > 0) seen.names = sightings;

    const needed = nodesOf(edit);
    const twins = [...(needed.length > 0 ? project.graphs.values() : [])]
      .filter((other) => other.id !== graph && needed.some((node) => other.nodes.has(node)))
      .map((other) => other.id);
    if (twins.length > 0) seen.twins = twins;
    return Object.keys(seen).length > 0 ? { ...edit, seen } : edit;
  });
}

/**
 * The graphs and nodes that some edits touch, from which they can be described or brought back. Of a table it keeps the header.
 * @param {Edit[]} edits
 * @param {Project} project
 * @returns {Context}
 */
export function contextOf(edits, project) {
  return [...new Set(edits.map((edit) => edit.graph ?? ""))].flatMap((id) => {
    const graph = project.graphs.get(id);
    if (!graph) return [];
    const needed = new Set(edits.filter((edit) => edit.graph === id && edit.op !== "removeNode").flatMap(nodesOf));
    const nodes = [...needed].flatMap((node) => graph.nodes.get(node) ?? []);
    const light = nodes.map((node) => (node.table ? { ...node, table: node.table.slice(0, 1) } : node));
    return { id, name: graph.name, profile: graph.profile, nodes: light };
  });
}
