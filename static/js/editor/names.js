// The project's names: which are taken, which are read, and which a field can complete.
import { nameColumn } from "../document/model.js";
import { namePort, PARAMETER, portsOf, TABLE, typeOf } from "./catalogue.js";
import { doc } from "./state.js";

/** @import { Graph, Node, NodeType, Port } from "../document/model.js" */

/**
 * `text` replaces what is being typed; `title` and `tag` are what the list shows.
 * @typedef {{title: string, text: string, tag: string}} Completion
 */

const KEYWORDS = ["true", "false", "and", "or", "not"];
const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
const PLAIN_NAME = new RegExp(`^${WORD}$`, "u");
const FIELD_AT_END = new RegExp(String.raw`(?:\[([^\[\]]+)\]|(${WORD}))\.(${WORD})?$`, "u");
const NAME_AT_END = new RegExp(String.raw`(?:\[[^\[\]]*|(?<![\p{L}\p{N}_.])${WORD})$`, "u");
const NUMBER_AT_END = /(?<![\p{L}\p{M}\p{N}_])\d[\w.]*\s*$/u;
const NAMES = new RegExp(String.raw`\[([^\[\]]+)\]|(?<![\p{L}\p{N}_.])${WORD}`, "gu");

/** @param {string} name */
export const fold = (name) => name.trim().normalize().toLowerCase();

/** @param {string} name */
const quote = (name) => (PLAIN_NAME.test(name) && !KEYWORDS.includes(fold(name)) ? name : `[${name}]`);

/**
 * The names that some graphs declare, and every parameter.
 * @param {(graph: Graph) => boolean} counts
 * @returns {{name: string, type: NodeType}[]}
 */
function declared(counts) {
  const names = [];
  for (const graph of doc.project.graphs.values()) {
    const whole = counts(graph);
    for (const node of graph.nodes.values()) {
      if (!whole && node.type !== PARAMETER) continue;
      if (namePort(node) && node.values.name) names.push({ name: node.values.name.trim(), type: typeOf(node.type) });
      if (node.type !== TABLE) continue;
      const [header = [], ...rows] = node.table ?? [];
      const column = nameColumn(header);
      const wire = graph.wiresAt(node.id).find((each) => each.to.endsWith(".rows"));
      const type = typeOf(graph.nodes.get(wire?.to.slice(0, -".rows".length) ?? "")?.type ?? TABLE);
      for (const row of rows) if (row[column]?.trim()) names.push({ name: row[column].trim(), type });
    }
  }
  return names;
}

/**
 * Makes a function that gives each new node of a graph a name that is free, and that it has not given before.
 * A parameter's name is the whole project's, and the Idle graph shares its names with every world.
 * @param {Pick<Graph, "id" | "profile">} home
 * @param {Set<string>} [given] Shared by the namers of graphs that gain nodes together.
 */
export function namer(home, given = new Set()) {
  const takenIn = (/** @type {(graph: Graph) => boolean} */ counts) =>
    new Set(declared(counts).map(({ name }) => fold(name)));
  /** @type {Set<string> | undefined} Only a parameter needs every graph read. */
  let anywhere;
  const near = takenIn(({ id, profile }) => id === home.id || String([profile, home.profile].sort()) === "idle,world");
  /** @type {(wanted: string, type: string) => string} */
  return (wanted, type) => {
    if (type === PARAMETER) anywhere ??= takenIn(() => true);
    const taken = (type === PARAMETER && anywhere) || near;
    let name = wanted;
    for (let n = 2; taken.has(fold(name)) || given.has(fold(name)); n++) name = wanted.replace(/\d+$/, "") + n;
    given.add(fold(name));
    return name;
  };
}

/**
 * Whether a formula, a list of names, a table's cell or a scenario anywhere in the project has a name in it.
 * @param {string} name
 */
export function isRead(name) {
  const wanted = fold(name);
  const isIt = (/** @type {string} */ text) => fold(text) === wanted;
  const holdsIt = (/** @type {string} */ text) =>
    text.split(",").some(isIt) || [...text.matchAll(NAMES)].some(([word, quoted]) => isIt(quoted ?? word));
  /** @param {Node} node */
  const reads = (node) =>
    portsOf(node).inputs.some(
      ({ key, field }) => (field === "formula" || field === "names") && holdsIt(String(node.values[key] ?? "")),
    ) || node.table?.slice(1).some((row) => row.some(holdsIt));
  return (
    doc.project.scenarios.some(({ values = {} }) => Object.keys(values).some(isIt)) ||
    [...doc.project.graphs.values()].some((graph) => [...graph.nodes.values()].some(reads))
  );
}

/**
 * What could be typed at the caret.
 * @param {Graph} graph
 * @param {Port} port
 * @param {string} before The field's text up to the caret.
 * @returns {{typed: string, options: Completion[]}} `typed` is the end of `before` that an option replaces.
 */
export function completions(graph, port, before) {
  const names = declared((each) => each === graph || (graph.profile !== "world" && each.profile === "world"));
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
  // What follows a number is its unit, and never a name.
  const unit = NUMBER_AT_END.test(before.slice(0, before.length - typed.length));
  return { typed, options: typed && !unit ? options : [] };
}
