// The server's messages name nodes and graphs by id, which a person at the canvas never sees.
import { Reason } from "./codes.js";

/** @import { NodeType, Problem, Project } from "./model.js" */

/**
 * @typedef {object} Thing An argument that points at a part of the project, or at the problem's cause.
 * @property {string} kind
 * @property {[number, number]} at The part of the message that it fills, in code points.
 * @property {string} [graph] Left out for the graph that has the problem.
 * @property {string} [id]
 * @property {string} [port]
 * @property {string[]} [cycle] The first members of a cycle.
 * @property {boolean} [more] Whether the cycle has others.
 * @property {string} [code]
 * @property {Record<string, any>} [args]
 */

/**
 * A problem's message, with the titles of the nodes and graphs in place of their ids.
 * @param {Problem} problem
 * @param {Project} project
 * @param {NodeType[]} types
 * @returns {string}
 */
export function inTitles(problem, project, types) {
  if (problem.code === Reason.unknownGraph)
    return "the graph that this node uses is not in the project; choose another";
  const letters = [...problem.message];
  /** @type {Thing[]} */
  const things = Object.values(problem.args ?? {}).filter((arg) => arg?.kind);
  // From the last, so that the places of the others still hold.
  for (const thing of things.sort((a, b) => b.at[0] - a.at[0])) {
    const [from, to] = thing.at;
    const message = letters.slice(from, to).join("");
    const title =
      thing.kind === "cause"
        ? inTitles({ graph: problem.graph, code: thing.code, args: thing.args, message }, project, types)
        : titleOf(thing, problem.graph ?? "", project, types);
    letters.splice(from, to - from, title ?? message);
  }
  return letters.join("");
}

/**
 * What the editor calls a thing, unless it knows of none.
 * @param {Thing} thing
 * @param {string} here The graph that has the problem.
 * @param {Project} project
 * @param {NodeType[]} types
 */
function titleOf({ kind, graph, id = "", port, cycle = [], more }, here, { graphs }, types) {
  const home = graph ?? here;
  const graphName = (/** @type {string} */ id) => graphs.get(id)?.name || id;
  const nodeOf = (/** @type {string} */ id) => graphs.get(home)?.nodes.get(id);
  const typeOf = (/** @type {string} */ id) => types.find((type) => type.id === nodeOf(id)?.type);
  const card = (/** @type {string} */ id) => {
    const [title, name] = [typeOf(id)?.title, nodeOf(id)?.values.name];
    return title && name ? `${title} "${name}"` : title;
  };
  const path = (/** @type {string[]} */ steps) => [...steps, ...(more ? ["…"] : []), steps[0]].join(" → ");
  switch (kind) {
    case "node":
      return card(id) && `the ${card(id)}${home === here ? "" : ` in ${graphName(home)}`}`;
    case "input":
    case "output": {
      const label = typeOf(id)?.[`${kind}s`]?.find(({ key }) => key === port)?.label;
      return card(id) && `${card(id)} · ${label || port}`;
    }
    case "graph":
      return `the graph "${graphName(id)}"`;
    case "type":
      return types.find((type) => type.id === id)?.title;
    case "nodes":
      return path(cycle.map((member) => card(member) ?? member));
    case "graphs":
      return path(cycle.map(graphName));
    default:
      return undefined;
  }
}
