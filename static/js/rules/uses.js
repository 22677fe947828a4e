// The links that names make between nodes: what a node reads, and what reads it.
import { columnOf, matchingOf, spell } from "../document/columns.js";
import { splitEndpoint } from "../document/model.js";
import { realPorts } from "./ports.js";
import { readable } from "./scope.js";
import { fold, namesInFormula, namesInList, piecesOfAmounts } from "./tokens.js";

/** @import { Graph, Node, NodeType, Port, Project } from "../document/model.js" */
/** @import { TypeOf } from "./scope.js" */

/**
 * Where a name is written: an input's key and label, or a table's column with the first row that has the name.
 * @typedef {{port: string, label: string, row?: number}} Spot
 * The node at the other end of a link, with the names that make it. The spot is on whichever end reads them.
 * @typedef {Spot & {graph: Graph, node: Node, names: string[]}} Use
 */

const SIGNAL = "gameplay.signal";
const LISTENERS = ["gameplay.onSignal", "gameplay.action"];

/**
 * The names that a field's text reads, folded.
 * @param {string} text
 * @param {Pick<Port, "field" | "locals">} port
 * @returns {string[]}
 */
export function namesInField(text, { field, locals = [] }) {
  if (!/[\p{L}_[]/u.test(text)) return [];
  if (field === "amounts")
    return piecesOfAmounts(text).flatMap((piece) => namesInField(piece.text, { ...piece, locals }));
  if (field === "names") return namesInList(text).map(fold);
  if (field !== "formula" || text.trim().startsWith('"')) return [];
  return namesInFormula(text)
    .map(fold)
    .filter((name) => !locals.some((local) => fold(local) === name));
}

/** @param {string} text A cell that may fill any kind of input. */
export const namesInCell = (text) => ["names", "amounts", "formula"].flatMap((field) => namesInField(text, { field }));

/** @type {WeakMap<string[][], {made?: NodeType, matched: string, found: [string, Spot][]}>} A table is replaced, never changed. */
const scanned = new WeakMap();

/**
 * @param {string[][]} table
 * @param {import("../document/columns.js").Matching} matching
 * @param {NodeType} [made] What its rows are made into. A column that fills one of its inputs is read as that is.
 */
function namesInTable(table, matching, made) {
  const known = scanned.get(table);
  const matched = spell(matching);
  if (known && known.made === made && known.matched === matched) return known.found;
  const [header = []] = table;
  const found = header.flatMap((title, column) => {
    if (column === columnOf(header, "name", matching)) return [];
    const port = made?.inputs?.find(({ key }) => fold(matching.get(key) ?? key) === fold(title));
    /** @type {Map<string, Spot>} */
    const spots = new Map();
    for (let row = 1; row < table.length; row++) {
      const text = table[row][column] ?? "";
      for (const name of port ? namesInField(text, port) : namesInCell(text)) {
        if (!spots.has(name)) spots.set(name, { port: "", label: title, row });
      }
    }
    return [...spots];
  });
  scanned.set(table, { made, matched, found });
  return found;
}

/**
 * Each folded name that a node reads, once for each input or column that has it.
 * @param {Project} project
 * @param {TypeOf} typeOf
 * @param {Graph} graph
 * @param {Node} node
 * @returns {[string, Spot][]}
 */
function namesReadBy(project, typeOf, graph, node) {
  if (node.table) {
    const wire = graph.wiresAt(node.id).find(({ from }) => from === `${node.id}.rows`);
    const maker = wire && graph.nodes.get(splitEndpoint(wire.to).node);
    return namesInTable(node.table, matchingOf(node, graph), maker && typeOf(maker.type));
  }
  if (Object.keys(node.values).length === 0) return [];
  // A wire beats what is typed, except where the input takes many things.
  const beaten = (/** @type {Port} */ { key, many }) =>
    !many && graph.wiresAt(node.id).some(({ to }) => to === `${node.id}.${key}`);
  return realPorts(node, typeOf(node.type), project).inputs.flatMap((port) => {
    const names = new Set(namesInField(String(node.values[port.key] ?? ""), port));
    if (names.size === 0 || beaten(port)) return [];
    return [...names].map((name) => /** @type {[string, Spot]} */ ([name, { port: port.key, label: port.label }]));
  });
}

/**
 * The other ends of a signal, which goes by its name to every graph.
 * @param {Project} project
 * @param {Node} own
 * @param {string[]} types
 * @returns {Use[]}
 */
function signalled(project, own, types) {
  const name = own.values.name?.trim();
  if (!name) return [];
  return [...project.graphs.values()].flatMap((graph) =>
    [...graph.nodes.values()]
      .filter(({ type, values }) => types.includes(type) && fold(values.name ?? "") === fold(name))
      .map((node) => ({ graph, node, names: [name], port: "name", label: "Signal" })),
  );
}

/**
 * Joins the uses of one node in one place, such as those of a table's rows in one formula.
 * @param {Use[]} uses
 */
function joined(uses) {
  /** @type {Map<string, Use>} */
  const places = new Map();
  for (const use of uses) {
    const key = `${use.graph.id} ${use.node.id} ${use.label}`;
    places.get(key)?.names.push(...use.names) ?? places.set(key, use);
  }
  return [...places.values()];
}

/**
 * A node's links by name. A table's rows count as its own, and as those of the node that makes things of them.
 * @param {Project} project
 * @param {TypeOf} typeOf
 * @param {Graph} home
 * @param {Node} own
 * @returns {{reads: Use[], readers: Use[]}}
 */
export function linksByName(project, typeOf, home, own) {
  /** @param {Graph} graph */
  const scopeOf = (graph) => new Map(readable(project, typeOf, graph).map((each) => [fold(each.name), each]));
  const isOwn = (/** @type {import("./scope.js").Declared} */ { graph, node, maker }) =>
    graph === home && (node === own.id || maker === own.id);

  const scope = scopeOf(home);
  const reads = namesReadBy(project, typeOf, home, own).flatMap(([name, spot]) => {
    const declared = scope.get(name);
    const node = declared?.graph.nodes.get(declared.node);
    return declared && node && node !== own ? { ...spot, graph: declared.graph, node, names: [declared.name] } : [];
  });

  const declares = new Set([...scope].filter(([, declared]) => isOwn(declared)).map(([name]) => name));
  const readers = [...(declares.size ? project.graphs.values() : [])].flatMap((graph) => {
    const candidates = [...graph.nodes.values()].flatMap((node) =>
      namesReadBy(project, typeOf, graph, node)
        .filter(([name]) => node !== own && declares.has(name))
        .map(([name, spot]) => ({ name, spot, node })),
    );
    // The same name may mean something else in another graph.
    const there = graph === home || candidates.length === 0 ? scope : scopeOf(graph);
    return candidates.flatMap(({ name, spot, node }) => {
      const declared = there.get(name);
      return declared && isOwn(declared) ? { ...spot, graph, node, names: [declared.name] } : [];
    });
  });

  if (LISTENERS.includes(own.type)) reads.push(...signalled(project, own, [SIGNAL]));
  if (own.type === SIGNAL) readers.push(...signalled(project, own, LISTENERS));
  return { reads: joined(reads), readers: joined(readers) };
}
