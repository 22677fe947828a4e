// A project as the page holds it. Nodes, wires and frames have the file's form, and are replaced, never changed.
import { columnOf, matchingOf } from "./columns.js";
import { Ordered } from "./ordered.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{id: string, type: string, x?: number, y?: number, values: Record<string, string>, table?: string[][]}} Node
 * @typedef {{from: string, to: string, via?: Point[]}} Wire
 * @typedef {{id: string, title: string, x: number, y: number, w: number, h: number, color?: string}} Frame
 * @typedef {{name: string, values: Record<string, string>}} Scenario
 * @typedef {{name: string, horizon: string, scenarios: Scenario[], graphs: Ordered<Graph>}} Project
 * @typedef {{id: string, name: string, profile: string, nodes?: Node[], wires?: Wire[], frames?: Frame[]}} GraphFile
 * @typedef {{name: string, horizon?: string, scenarios?: Scenario[], graphs: GraphFile[]}} ProjectFile
 *
 * @typedef {object} Port An input or output of a node type, as graph.Port describes it.
 * @property {string} key
 * @property {string} label
 * @property {string} [help]
 * @property {string} [type]
 * @property {string} [field]
 * @property {string} [default]
 * @property {string} [starter]
 * @property {string[]} [choices]
 * @property {string} [profile]
 * @property {string} [typeFrom]
 * @property {string[]} [locals]
 * @property {boolean} [required]
 * @property {boolean} [many]
 * @property {boolean} [advanced]
 * @property {boolean} [entries]
 *
 * @typedef {object} NodeType
 * @property {string} id
 * @property {string} title
 * @property {string} category
 * @property {string} help
 * @property {Port[] | null} inputs
 * @property {Port[] | null} outputs
 * @property {string[]} [keywords]
 * @property {string[]} [reads]
 * @property {string} [function]
 *
 * @typedef {object} Edit
 * @property {string} op
 * @property {string} [graph]
 * @property {string} [id] The node, wire, frame or scenario to change.
 * @property {string} [port]
 * @property {number} [row]
 * @property {number} [column]
 * @property {string} [before] The item that an added one goes ahead of.
 * @property {any} [value] What is added or set.
 * @property {any} [was] What the edit expects to replace or remove.
 * @property {import("./seen.js").Seen} [seen] What its maker saw, by which the server merges it.
 *
 * @typedef {object} Problem
 * @property {string} message
 * @property {string} [code] With `args`, says the same as the message, to a script.
 * @property {Record<string, any>} [args]
 * @property {string} [graph]
 * @property {string} [node]
 * @property {string} [port]
 * @property {number} [row]
 * @property {number} [start] With `end`, the wrong part of the port's text, in UTF-8 bytes.
 * @property {number} [end]
 *
 * @typedef {object} Mark One difference between an earlier version and the project.
 * @property {"added" | "removed" | "changed" | "moved"} kind
 * @property {"project" | "graph" | "node" | "wire" | "frame"} item
 * @property {string} graph
 * @property {string} id
 * @property {string[]} [ports] What changed in it.
 * @property {any} [old] The item as it was.
 *
 * @typedef {{tab: string, name: string, color: number, graph: string, nodes: string[]}} Peer
 */

/** @param {string} prefix */
export const newId = (prefix) =>
  prefix + Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => (byte % 36).toString(36)).join("");

/** @param {{from: string, to: string}} wire */
export const wireId = (wire) => `${wire.from}>${wire.to}`;

/**
 * Which of a table's columns names its rows, or -1.
 * @param {string[]} header
 * @param {Node} [table] Its node, which may match another column than `name`.
 * @param {Graph} [graph]
 */
export const nameColumn = (header, table, graph) => columnOf(header, "name", matchingOf(table, graph));

/** @param {string} endpoint Such as "start.next". */
export function splitEndpoint(endpoint) {
  const dot = endpoint.lastIndexOf(".");
  return { node: endpoint.slice(0, dot), port: endpoint.slice(dot + 1) };
}

/**
 * Gives a node the `values` that a file leaves out when there are none.
 * @param {Node} node
 * @returns {Node}
 */
export const withValues = (node) => (node.values ? node : { ...node, values: {} });

/** @extends {Ordered<Wire>} */
class Wires extends Ordered {
  /** @type {Map<string, Map<string, Wire>>} */
  #byNode = new Map();

  /**
   * @param {string} id
   * @param {Wire} wire
   * @param {string} [before]
   */
  set(id, wire, before) {
    super.set(id, wire, before);
    for (const end of [wire.from, wire.to]) {
      const { node } = splitEndpoint(end);
      this.#byNode.set(node, (this.#byNode.get(node) ?? new Map()).set(id, wire));
    }
  }

  /** @param {string} id */
  remove(id) {
    const wire = this.get(id);
    for (const end of wire ? [wire.from, wire.to] : []) {
      const { node } = splitEndpoint(end);
      const attached = this.#byNode.get(node);
      if (attached?.delete(id) && attached.size === 0) this.#byNode.delete(node);
    }
    return super.remove(id);
  }

  /** @param {string} node */
  at(node) {
    return [...(this.#byNode.get(node)?.values() ?? [])];
  }
}

export class Graph {
  /** @type {Ordered<Node>} */
  nodes = new Ordered();
  wires = new Wires();
  /** @type {Ordered<Frame>} */
  frames = new Ordered();

  /** @param {GraphFile} file */
  constructor({ id, name = "", profile, nodes = [], wires = [], frames = [], ...extra }) {
    this.id = id;
    this.name = name;
    this.profile = profile;
    /** Keys of the file that this release does not read. */
    this.extra = extra;
    for (const node of nodes) this.nodes.set(node.id, withValues(node));
    for (const wire of wires) this.wires.set(wireId(wire), wire);
    for (const frame of frames) this.frames.set(frame.id, frame);
  }

  /** @param {string} node */
  wiresAt(node) {
    return this.wires.at(node);
  }

  /** @returns {Required<GraphFile>} */
  toJSON() {
    const { id, name, profile, nodes, wires, frames } = this;
    const contents = { nodes: [...nodes.values()], wires: [...wires.values()], frames: [...frames.values()] };
    return { ...this.extra, id, name, profile, ...contents };
  }
}

/**
 * @param {ProjectFile} file
 * @returns {Project}
 */
export function readProject({ name, horizon = "", scenarios = [], graphs }) {
  /** @type {Project} */
  const project = { name, horizon, scenarios, graphs: new Ordered() };
  for (const graph of graphs) project.graphs.set(graph.id, new Graph(graph));
  return project;
}
