// The server's messages name nodes and graphs by id, which a person at the canvas never sees.

/** @import { NodeType, Problem, Project } from "./model.js" */

// An end is known by the words around it, since a formula's `gold.rate` looks the same.
const WIRE_END =
  /(?<=wire (?:of type \w+ )?from |wire from \S+ to |does not fit |the (?:flow output|input) |^(?=\S+ is typed on))([^\s.]+)\.([^\s,]+)/g;
const STEP = /[^\s→]+/g;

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
  /** @type {(id: string) => string} */
  const graphName = (id) => graphs.get(id)?.name || id;
  /** @type {(whole: string, id: string, key: string) => string} */
  const wireEnd = (whole, id, key) => {
    const type = types.find((each) => each.id === graphs.get(graph)?.nodes.get(id)?.type);
    const port = [...(type?.inputs ?? []), ...(type?.outputs ?? [])].find((each) => each.key === key);
    return type ? `${titleOf(id, graph)} · ${port?.label || key}` : whole;
  };
  return message
    .replace(WIRE_END, wireEnd)
    .replace(/node "([^"]+)"(?: in graph "([^"]+)")?/g, (whole, id, home) => {
      const title = titleOf(id, home ?? graph);
      if (!title) return whole;
      return home && home !== graph ? `the ${title} in ${graphName(home)}` : `the ${title}`;
    })
    .replace(/(?<=wires form a cycle: )[^;]+/, (path) => path.replace(STEP, (id) => titleOf(id, graph) ?? id))
    .replace(/(?<=calls form a cycle: ).+/, (path) => path.replace(STEP, graphName))
    .replace(/^no graph has the id .*/, "the graph that this node uses is not in the project; choose another")
    .replace(/^graph "([^"]+)"(?= is not)/, (_, id) => `the graph "${graphName(id)}"`)
    .replace(/(?<=has no )\S+(?= node)/, (id) => types.find((type) => type.id === id)?.title ?? id)
    .replace(/ \((\w+\.\w+)\)(?= belongs| can stand)/, "");
}
