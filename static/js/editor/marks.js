// What is shown on nodes besides their values: problems, a run's news, a comparison, and others' selections.
import { scene } from "./geometry/scene.js";
import { doc, emit } from "./state.js";

/** @import { Mark, Peer, Problem } from "../document/model.js" */

/** @typedef {{graph?: string, node?: string}} Place */

/**
 * Things that belong to nodes, looked up by node in the shown graph.
 * @template {Place} T
 */
class Layer {
  /** @type {Map<string | undefined, Map<string | undefined, T[]>>} */
  #graphs = new Map();

  /** @param {T[]} items */
  replace(items) {
    if (!items.length && !this.#graphs.size) return;
    const graphs = [...Map.groupBy(items, (item) => item.graph)];
    this.#graphs = new Map(graphs.map(([graph, held]) => [graph, Map.groupBy(held, (item) => item.node)]));
    emit("marks");
  }

  /** @param {string} node */
  at(node) {
    return this.#graphs.get(scene.id)?.get(node) ?? [];
  }

  /** Whether anything in a graph is marked. */
  has(graph = scene.id) {
    return this.#graphs.has(graph);
  }
}

export const marks = {
  /** @type {Layer<Problem>} */
  problems: new Layer(),
  /** @type {Layer<Place & {text: string, title?: string}>} */
  badges: new Layer(),
  /** @type {Layer<Place & {message?: string}>} */
  waiting: new Layer(),
  /** @type {Layer<Place & {message?: string}>} */
  failed: new Layer(),
  /** @type {Layer<Place & {kind: string, text: string, title: string, hit?: boolean}>} */
  debug: new Layer(),
  /** @type {Layer<Place & {peer: Peer}>} */
  peers: new Layer(),
  /** @type {Layer<Place & Mark>} */
  changes: new Layer(),
};

const RINGED = [marks.changes, marks.failed, marks.problems, marks.debug, marks.peers, marks.waiting];

/**
 * The comparison with another version that is on show.
 * @type {Mark[]}
 */
export let comparison = [];

/** @type {Record<string, string>} */
export const CHANGE_COLOURS = { added: "good", removed: "bad", changed: "warn", moved: "muted" };

/** @param {Peer} peer */
export const peerColour = (peer) => `series-${((peer.color + 1) % 8) + 1}`;

/**
 * The design token of the ring around a marked card, if it has one.
 * @param {string} node
 */
export function ringOf(node) {
  if (!RINGED.some((layer) => layer.has())) return "";
  const [change] = marks.changes.at(node);
  if (change) return CHANGE_COLOURS[change.kind];
  if (marks.failed.at(node).length || marks.problems.at(node).length) return "bad";
  if (marks.debug.at(node).some(({ hit }) => hit)) return "accent";
  const [held] = marks.peers.at(node);
  return held ? peerColour(held.peer) : marks.waiting.at(node).length ? "warn" : "";
}

marks.problems.replace(doc.problems);
doc.on("problems", (problems) => marks.problems.replace(problems));

doc.on("peers", (peers) => {
  marks.peers.replace(peers.flatMap((peer) => (peer.nodes ?? []).map((node) => ({ graph: peer.graph, node, peer }))));
});

doc.on("diff", (diff) => {
  comparison = diff ?? [];
  marks.changes.replace(comparison.map((mark) => ({ ...mark, node: mark.item === "node" ? mark.id : undefined })));
  emit("overlay");
});
