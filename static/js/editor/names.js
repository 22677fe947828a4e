// The names that a field can use, for completion.
import { namePort, portsOf, TABLE, typeOf } from "./catalogue.js";
import { doc } from "./state.js";

/** @import { Graph, NodeType, Port } from "../document/model.js" */

/**
 * `text` replaces what is being typed; `title` and `tag` are what the list shows.
 * @typedef {{title: string, text: string, tag: string}} Completion
 */

const KEYWORDS = ["true", "false", "and", "or", "not"];
const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
const PLAIN_NAME = new RegExp(`^${WORD}$`, "u");
const FIELD_AT_END = new RegExp(String.raw`(?:\[([^\[\]]+)\]|(${WORD}))\.(${WORD})?$`, "u");
const NAME_AT_END = new RegExp(String.raw`(?:\[[^\[\]]*|(?<![\p{L}\p{N}_.])${WORD})$`, "u");

/** @param {string} name */
export const fold = (name) => name.trim().normalize().toLowerCase();

/** @param {string} name */
const quote = (name) => (PLAIN_NAME.test(name) && !KEYWORDS.includes(fold(name)) ? name : `[${name}]`);

/**
 * The names in reach of a graph: its own and every parameter, and outside a world also the worlds'.
 * @param {Graph} home
 * @returns {{name: string, type: NodeType}[]}
 */
function declared(home) {
  const names = [];
  for (const graph of doc.project.graphs.values()) {
    const inReach = graph === home || (home.profile !== "world" && graph.profile === "world");
    for (const node of graph.nodes.values()) {
      if (!inReach && node.type !== "data.parameter") continue;
      if (namePort(node) && node.values.name) names.push({ name: node.values.name.trim(), type: typeOf(node.type) });
      if (node.type !== TABLE) continue;
      const [header = [], ...rows] = node.table ?? [];
      const column = header.findIndex((cell) => fold(cell) === "name");
      const wire = graph.wiresAt(node.id).find((each) => each.to.endsWith(".rows"));
      const type = typeOf(graph.nodes.get(wire?.to.slice(0, -".rows".length) ?? "")?.type ?? TABLE);
      for (const row of rows) if (row[column]?.trim()) names.push({ name: row[column].trim(), type });
    }
  }
  return names;
}

/**
 * What could be typed at the caret.
 * @param {Graph} graph
 * @param {Port} port
 * @param {string} before The field's text up to the caret.
 * @returns {{typed: string, options: Completion[]}} `typed` is the end of `before` that an option replaces.
 */
export function completions(graph, port, before) {
  const names = declared(graph);
  if (port.field === "names") {
    const isThing = (/** @type {NodeType} */ { id }) =>
      portsOf({ id: "", type: id, values: {} }).outputs.some((output) => output.type === "ref");
    const options = names
      .filter(({ type }) => isThing(type))
      .map(({ name, type }) => {
        return { title: name, text: name.includes(",") ? `[${name}]` : name, tag: type.title };
      });
    return { typed: (before.split(",").at(-1) ?? "").trimStart(), options };
  }

  const field = FIELD_AT_END.exec(before);
  if (field) {
    const owner = names.find(({ name }) => fold(name) === fold(field[1] ?? field[2]));
    const reads = new Set((owner ? [owner.type] : doc.catalogue.types).flatMap((type) => type.reads ?? []));
    const options = [...reads].map((text) => ({ title: text, text, tag: owner?.type.title ?? "Field" }));
    return { typed: field[3] ?? "", options };
  }

  const calls = doc.catalogue.types.flatMap((type) => {
    const [start] = /^\w+\(/.exec(type.function ?? "") ?? [];
    return start ? [{ title: type.function ?? "", text: start, tag: "Function" }] : [];
  });
  const options = [
    ...(port.locals ?? []).map((text) => ({ title: text, text, tag: "Here" })),
    ...names.map(({ name, type }) => ({ title: name, text: quote(name), tag: type.title })),
    ...["time", "tick", ...KEYWORDS].map((text) => ({ title: text, text, tag: "Built in" })),
    ...calls,
  ];
  const typed = NAME_AT_END.exec(before)?.[0] ?? "";
  return { typed, options: typed ? options : [] };
}
