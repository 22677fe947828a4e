// Where a tab sees each name declared, so that the server can follow it through a rename.
import { fold } from "../rules/tokens.js";
import { nameColumn } from "./model.js";

/** @import { Edit, Graph, Node, NodeType, Project } from "./model.js" */

/** @typedef {{list: string, graph?: string, id?: string, names: string[], at: number}} Sighting */

/** How many names or rows on either side go with one, to find it by. */
export const NEIGHBOURS = 4;

/** @param {string} list A Unit Kind's. */
const fieldsIn = (list) => list.split(/[,\n]/).map((field) => field.split(/[:=]/)[0]);

/**
 * The names that an edit may give to its node, or to that node's rows or fields.
 * @param {Edit} edit
 * @param {Project} project
 * @returns {string[]}
 */
function givenBy({ op, graph = "", id = "", port, value }, project) {
  if (op === "setTable") {
    const home = project.graphs.get(graph);
    const column = nameColumn(value[0] ?? [], home?.nodes.get(id), home);
    return value.slice(1).map((/** @type {string[]} */ row) => row[column] ?? "");
  }
  if (typeof value !== "string") return [];
  if (op === "setValue" && port === "fields") return fieldsIn(value);
  return op === "setCell" || (op === "setValue" && port === "name") ? [value] : [];
}

/**
 * The lists of names that a node declares, as graph.Sighting has them.
 * @param {Node} node
 * @param {NodeType | undefined} type
 * @param {Graph} graph
 * @returns {{list: string, names: string[]}[]}
 */
function declaredBy(node, type, graph) {
  const { values, table } = node;
  const lists = [];
  if (table?.length) {
    const column = nameColumn(table[0], node, graph);
    lists.push({ list: "things", names: table.slice(1).map((row) => row[column] ?? "") });
  } else if (type?.inputs?.some(({ key, field }) => key === "name" && field === "name")) {
    lists.push({ list: "things", names: [String(values.name ?? "")] });
  }
  if (type?.id === "world.unitKind") {
    lists.push({ list: "fields", names: fieldsIn(String(values.fields ?? "")) });
  }
  return lists.map(({ list, names }) => ({ list, names: names.map((name) => name.trim()).filter(Boolean) }));
}

/** @type {(where: Omit<Sighting, "at">, at: number) => Sighting} */
export function sighting({ names, ...where }, at) {
  const from = Math.max(0, at - NEIGHBOURS);
  return { ...where, names: names.slice(from, at + NEIGHBOURS + 1), at: at - from };
}

/**
 * Where each name is declared, by its folded form.
 * @param {Project} project
 * @param {NodeType[]} types
 */
function declarations(project, types) {
  const typeOf = new Map(types.map((type) => [type.id, type]));
  /** @type {Map<string, {where: Omit<Sighting, "at">, at: number}[]>} */
  const found = new Map();
  for (const graph of project.graphs.values()) {
    for (const node of graph.nodes.values()) {
      for (const list of declaredBy(node, typeOf.get(node.type), graph)) {
        const where = { ...list, graph: graph.id, id: node.id };
        for (const [at, name] of list.names.entries()) {
          const places = found.get(fold(name)) ?? [];
          places.push({ where, at });
          found.set(fold(name), places);
        }
      }
    }
  }
  return found;
}

/**
 * Makes a function that says what some names stand for in a graph. One that is declared twice stands for neither.
 * @param {Project} project
 * @param {NodeType[]} types
 * @param {Edit[]} unsaved Their texts still hold names that are gone, so what those stood for is remembered.
 * @param {Edit[]} edits Those being made. A name that they give back, as the redo of a rename does, is not gone.
 * @returns {(names: Set<string>, graph?: string) => Sighting[]}
 */
export function sighter(project, types, unsaved, edits) {
  /** @type {Set<string> | undefined} */
  let given;
  /** @type {ReturnType<typeof declarations> | undefined} */
  let declared;
  /** @type {Map<string, Sighting> | undefined} */
  let earlier;
  return (names, graph) =>
    [...names].flatMap((name) => {
      declared ??= declarations(project, types);
      earlier ??= new Map(unsaved.flatMap(({ seen }) => seen?.names ?? []).map((s) => [fold(s.names[s.at]), s]));
      const places = declared.get(name);
      if (!places) {
        const gone = earlier.get(name);
        if (!gone) return [];
        given ??= new Set(edits.flatMap((edit) => givenBy(edit, project).map((each) => `${edit.id} ${fold(each)}`)));
        return given.has(`${gone.id} ${name}`) ? [] : gone;
      }
      return ["things", "fields"].flatMap((list) => {
        const all = places.filter(({ where }) => where.list === list);
        const near = all.filter(({ where }) => where.graph === graph);
        const [only, rival] = near.length > 0 ? near : all;
        return rival || !only ? [] : sighting(only.where, only.at);
      });
    });
}
