// The server's messages name nodes and graphs by id, which a person at the canvas never sees.

/** @import { NodeType, Problem, Project } from "./model.js" */

/**
 * A problem's message, with the titles of the nodes and graphs in place of their ids.
 * @param {Problem} problem
 * @param {Project} project
 * @param {NodeType[]} types
 */
export function inTitles({ message, graph = "" }, { graphs }, types) {
  /** @type {(id: string, home: string) => string | undefined} */
  const titleOf = (id, home) => {
    const node = graphs.get(home)?.nodes.get(id);
    const kind = types.find((type) => type.id === node?.type)?.title;
    return kind && (node?.values.name ? `${kind} "${node.values.name}"` : kind);
  };
  return message
    .replace(/node "([^"]+)"(?: in graph "([^"]+)")?/g, (whole, id, home) => {
      const title = titleOf(id, home ?? graph);
      if (!title) return whole;
      return home && home !== graph ? `the ${title} in ${graphs.get(home)?.name || home}` : `the ${title}`;
    })
    .replace(/(?<=wires form a cycle: )[^;]+/, (path) =>
      path.replace(/[^\s→]+/g, (/** @type {string} */ id) => titleOf(id, graph) ?? id),
    );
}
