// Which wires flows took. A run tells only the nodes that they entered, so a wire counts once it is certain.
import { splitEndpoint, wireId } from "../document/model.js";

/**
 * @typedef {object} Passage What flows did in one graph between two frames, as node ids.
 * @property {Set<string>} entered
 * @property {Set<string>} waited Those at which a flow waited before.
 * @property {Set<string>} waiting Those at which one waits now.
 */

/**
 * @param {import("../document/model.js").Graph} graph
 * @param {Passage} passage
 * @param {(node: string) => boolean} forks Whether a node has several flow outputs.
 */
export function wiresTaken(graph, { entered, waited, waiting }, forks) {
  return [...entered].flatMap((node) => {
    const ways = graph.wiresAt(node).filter((wire) => wire.to === `${node}.in`);
    const open = ways.filter(({ from }) => [entered, waited].some((nodes) => nodes.has(splitEndpoint(from).node)));
    if (ways.length === 1 || open.length === 1) return (open.length ? open : ways).map(wireId);
    const goesOn = (/** @type {string} */ source) => !forks(source) && !waiting.has(source);
    return open.filter(({ from }) => goesOn(splitEndpoint(from).node)).map(wireId);
  });
}
