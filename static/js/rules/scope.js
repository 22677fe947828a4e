// Which names a graph can read, and which it cannot declare, as the compiler has it.
// graph/testdata/rules.json holds the two together.
import { nameColumn, splitEndpoint } from "../document/model.js";
import { CALL } from "./ports.js";
import { fold } from "./tokens.js";

/** @import { Graph, NodeType, Project } from "../document/model.js" */

export const TABLE = "data.table";
export const PARAMETER = "data.parameter";

/**
 * A name that is `dormant` is declared only once a table is wired, or unwired.
 * A table, and each of its rows, has the `table`'s cells, the column it is `named` by, and the type of what is `made` of them.
 * `node` is the id of the node that declares it, and `maker` that of the node which makes things of a table's rows.
 * @typedef {{name: string, type: NodeType, graph: Graph, node: string, dormant: boolean}} Name
 * @typedef {Name & {table?: string[][], named?: number, made?: NodeType, maker?: string}} Declared
 * @typedef {(id: string) => NodeType} TypeOf
 */

/** @param {NodeType} type Whether its rows are parts of one thing, as a loot's are, and so declare no names. */
const gathers = (type) => Boolean(type.inputs?.some((port) => port.entries));

/**
 * The names that some graphs declare, and every parameter.
 * @param {Project} project
 * @param {TypeOf} typeOf
 * @param {(graph: Graph) => boolean} counts
 * @returns {Declared[]}
 */
function declared(project, typeOf, counts) {
  const names = [];
  for (const graph of project.graphs.values()) {
    const whole = counts(graph);
    const nodeAt = (/** @type {string} */ end) => graph.nodes.get(splitEndpoint(end).node);
    for (const node of graph.nodes.values()) {
      const type = typeOf(node.type);
      if ((!whole && node.type !== PARAMETER) || !type.inputs?.some((port) => port.field === "name")) continue;
      const wires = graph.wiresAt(node.id).filter((each) => each.to.endsWith(".rows"));
      const wire = wires.find((each) => !gathers(typeOf(nodeAt(each.to)?.type ?? TABLE))) ?? wires[0];
      const source = node.type === TABLE ? node : wire && nodeAt(wire.from);
      const [header = [], ...rows] = source?.table ?? [];
      const column = nameColumn(header, source, graph);
      const name = node.values.name?.trim();
      if (node.type !== TABLE) {
        if (name) names.push({ name, type, graph, node: node.id, dormant: column >= 0 && !gathers(type) });
        continue;
      }
      const made = typeOf((wire && nodeAt(wire.to))?.type ?? TABLE);
      const cells = { node: node.id, table: node.table, named: column, made, maker: wire && nodeAt(wire.to)?.id };
      if (name) names.push({ name, type, graph, dormant: false, ...cells });
      for (const row of rows) {
        if (row[column]?.trim())
          names.push({ name: row[column].trim(), type: made, graph, dormant: !wire || gathers(made), ...cells });
      }
    }
  }
  return names;
}

/**
 * The names that a formula in a graph can read, the nearest first. The Idle graph reads those of every world.
 * A function reads what all its callers can, and while it has none, what the Idle graph can.
 * @param {Project} project
 * @param {TypeOf} typeOf
 * @param {Graph} home
 */
export function readable(project, typeOf, home) {
  /** @type {Map<string, Set<Graph>>} */
  const callers = new Map();
  for (const graph of home.profile === "function" ? project.graphs.values() : []) {
    for (const { type, values } of graph.nodes.values()) {
      if (type === CALL) callers.set(values.function, (callers.get(values.function) ?? new Set()).add(graph));
    }
  }
  const names = declared(project, typeOf, (graph) => graph === home || home.profile !== "world").filter(
    ({ dormant }) => !dormant,
  );
  const everywhere = names.filter(({ type }) => type.id === PARAMETER);
  const inProfile = (/** @type {string} */ profile) => names.filter(({ graph }) => graph.profile === profile);
  /** @type {Map<Graph, Map<string, Declared>>} */
  const known = new Map();

  /**
   * @param {Graph} graph
   * @returns {Map<string, Declared>}
   */
  function seenFrom(graph) {
    const seen = known.get(graph) ?? new Map();
    if (known.has(graph)) return seen;
    known.set(graph, seen); // Before the callers, which may form a cycle.
    const [first, ...others] = [...((graph.profile === "function" && callers.get(graph.id)) || [])].map(seenFrom);
    const shared = [...(first ?? [])]
      .filter(([key]) => others.every((other) => other.has(key)))
      .map(([, name]) => name);
    const outside = first || graph.profile === "world" ? [] : [...inProfile("idle"), ...inProfile("world")];
    for (const each of [...names.filter((name) => name.graph === graph), ...shared, ...everywhere, ...outside]) {
      const key = fold(each.name);
      if (!seen.has(key)) seen.set(key, each);
    }
    return seen;
  }
  return [...seenFrom(home).values()];
}

/**
 * The folded names that a new node cannot have.
 * A parameter's name is the whole project's, and the Idle graph shares its names with every world.
 * @param {Project} project
 * @param {TypeOf} typeOf
 * @param {Pick<Graph, "id" | "profile">} home
 * @param {boolean} parameter Whether the node is one.
 */
export function taken(project, typeOf, home, parameter) {
  /** @param {Graph} graph */
  const rival = ({ id, profile }) =>
    parameter || id === home.id || String([profile, home.profile].sort()) === "idle,world";
  return new Set(declared(project, typeOf, rival).map(({ name }) => fold(name)));
}
