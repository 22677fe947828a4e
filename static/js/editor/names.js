// The project's names: which are taken, which are read, and which a field can complete.
import { afterDot, rowsOf } from "../rules/members.js";
import { PARAMETER, readable, taken } from "../rules/scope.js";
import { fold, KEYWORDS, piecesOfAmounts, quote, typedAtEnd } from "../rules/tokens.js";
import { namesInCell, namesInField } from "../rules/uses.js";
import { portsOf, typeOf } from "./catalogue.js";
import { doc } from "./state.js";

/** @import { Graph, Node, NodeType, Port } from "../document/model.js" */

/**
 * `text` replaces what is being typed; `title` and `tag` are what the list shows.
 * @typedef {{title: string, text: string, tag: string}} Completion
 */

/**
 * Makes a function that gives each new node of a graph a name that is free, and that it has not given before.
 * @param {Pick<Graph, "id" | "profile">} home
 * @param {Set<string>} [given] Shared by the namers of graphs that gain nodes together.
 * @param {boolean} [returning] The nodes come from this graph, so what reads their names means them.
 */
export function namer(home, given = new Set(), returning = false) {
  /** @type {Set<string> | undefined} Only a parameter or a function needs every graph read. */
  let anywhere;
  const everyName = () => {
    anywhere ??= taken(doc.project, typeOf, home, true);
    return anywhere;
  };
  const near = taken(doc.project, typeOf, home, false);
  /** @type {(name: string, type: string) => boolean} Whether formulas that read it as something else would read the new node. */
  const captures = (name, type) => {
    const local = home.profile === "function" && type !== PARAMETER;
    const sees = (/** @type {Graph} */ { id, profile }) =>
      type === PARAMETER || id === home.id || (!local && profile !== "world");
    const hasMeaning = doc.catalogue.builtIn.includes(fold(name)) || (local && everyName().has(fold(name)));
    return hasMeaning && isRead(name, sees);
  };
  /** @type {(wanted: string, type: string) => string} */
  return (wanted, type) => {
    const used = type === PARAMETER ? everyName() : near;
    const isFree = (/** @type {string} */ name) =>
      !used.has(fold(name)) && !given.has(fold(name)) && (returning || !captures(name, type));
    let name = wanted;
    for (let n = 2; !isFree(name); n++) name = wanted.replace(/\d+$/, "") + n;
    given.add(fold(name));
    return name;
  };
}

/**
 * Whether a formula, a list of names, a table's cell or a scenario anywhere in the project has a name in it.
 * @param {string} name
 * @param {(graph: Graph) => boolean} [counts] The graphs to look in.
 */
export function isRead(name, counts = () => true) {
  const wanted = fold(name);
  const isIt = (/** @type {string} */ text) => fold(text) === wanted;
  /** @param {Node} node */
  const reads = (node) =>
    portsOf(node).inputs.some((port) => namesInField(String(node.values[port.key] ?? ""), port).includes(wanted)) ||
    node.table?.slice(1).some((row) => row.some((cell) => namesInCell(cell).includes(wanted)));
  return (
    doc.project.scenarios.some(({ values = {} }) => Object.keys(values).some(isIt)) ||
    [...doc.project.graphs.values()].some((graph) => counts(graph) && [...graph.nodes.values()].some(reads))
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
  if (port.field === "amounts") {
    const [{ text, field }] = piecesOfAmounts(before).slice(-1);
    return completions(graph, { ...port, field }, text);
  }
  const names = readable(doc.project, typeOf, graph);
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

  const { typed, owner, within } = typedAtEnd(before);
  if (owner) return { typed, options: afterDot(names, doc.catalogue.types, owner) };

  const calls = doc.catalogue.types.flatMap((type) => {
    const [start] = /^\w+\(/.exec(type.function ?? "") ?? [];
    return start ? [{ title: type.function ?? "", text: start, tag: "Function" }] : [];
  });
  const rows = within ? rowsOf(names, within) : [];
  const listed = new Set(rows.map(({ title }) => title));
  const options = [
    ...rows,
    ...(port.locals ?? []).map((text) => ({ title: text, text, tag: "Here" })),
    ...names
      .filter(({ name }) => !listed.has(name))
      .map(({ name, type }) => ({ title: name, text: quote(name), tag: type.title })),
    ...["time", "tick", ...KEYWORDS].map((text) => ({ title: text, text, tag: "Built in" })),
    ...calls,
  ];
  return { typed, options: typed ? options : [] };
}
