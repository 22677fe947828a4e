// Applies edits to the page's copy of a project, as graph.Apply does on the server. Only the server knows the
// rules and expands compound edits, so this checks just that each target is there and is what the edit expects.

import { changeScenario } from "./apply-scenario.js";
import { Graph, nameColumn, wireId, withValues } from "./model.js";
import { Conflict, expect, own, withMember } from "./values.js";

/** @import { Edit, Node, Project } from "./model.js" */
/** @import { Ordered } from "./ordered.js" */

/**
 * What a batch did: its primitive edits, and those that take it back.
 * @typedef {{edits: Edit[], inverse: Edit[]}} Change
 */

/** @type {Record<string, "name" | "horizon" | "scenarios">} */
const SETTINGS = { setName: "name", setHorizon: "horizon", setScenarios: "scenarios" };

/**
 * Applies a batch, all or none.
 * @param {Project} project
 * @param {Edit[]} edits
 * @returns {Change}
 */
export function applyEdits(project, edits) {
  const batch = new Batch(project);
  try {
    for (const edit of edits) batch.apply(edit);
  } catch (error) {
    applyEdits(project, batch.inverse.reverse());
    throw error;
  }
  return { edits: batch.edits, inverse: batch.inverse.reverse() };
}

/**
 * Applies those of a batch's edits that still apply, which is a guess at how the server will merge it.
 * @param {Project} project
 * @param {Edit[]} edits
 * @param {boolean} [whole] The edits make sense only together.
 * @returns {Change}
 */
export function applyWhatHolds(project, edits, whole) {
  const changes = (whole ? [edits] : edits.map((edit) => [edit])).flatMap((some) => {
    try {
      return applyEdits(project, some);
    } catch (error) {
      if (error instanceof Conflict) return [];
      throw error;
    }
  });
  return { edits: changes.flatMap(({ edits }) => edits), inverse: changes.reverse().flatMap(({ inverse }) => inverse) };
}

class Batch {
  /** @type {Edit[]} */
  edits = [];
  /** @type {Edit[]} */
  inverse = [];

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
  }

  /** @param {Edit} edit */
  apply({ seen: _, ...edit }) {
    const setting = SETTINGS[edit.op];
    if (setting) return void Object.assign(this.project, { [setting]: this.swap(edit, this.project[setting]) });
    if (edit.op.endsWith("Scenario")) {
      const { scenarios, inverse } = changeScenario(this.project.scenarios, edit);
      this.project.scenarios = scenarios;
      return this.record({ ...edit, was: undefined }, inverse);
    }
    if (edit.op === "addGraph") return this.addGraph(edit);
    const graph = this.project.graphs.get(edit.graph ?? "");
    if (!graph) throw new Conflict("that graph has been deleted");
    const id = edit.id ?? "";
    switch (edit.op) {
      case "removeGraph":
        return this.removeGraph(graph, edit);
      case "renameGraph":
        return void Object.assign(graph, { name: this.swap(edit, graph.name) });
      case "addNode":
        if (graph.wiresAt(edit.value.id).length > 0) throw new Conflict("the graph already uses that node's id");
        return this.insert(graph.nodes, edit, edit.value.id, withValues(edit.value));
      case "addWire":
        return this.insert(graph.wires, edit, wireId(edit.value), edit.value);
      case "addFrame":
        return this.insert(graph.frames, edit, edit.value.id, edit.value);
      case "removeNode":
        for (const wire of graph.nodes.has(id) ? graph.wiresAt(id) : []) {
          if (edit.was !== undefined) throw new Conflict("someone has wired that node since");
          this.apply({ op: "removeWire", graph: graph.id, id: wireId(wire) });
        }
        return this.extract(graph.nodes, edit, "node");
      case "removeWire":
        return this.extract(graph.wires, edit, "wire");
      case "removeFrame":
        return this.extract(graph.frames, edit, "frame");
      case "routeWire": {
        const wire = find(graph.wires, id, "wire");
        return graph.wires.set(id, withMember(wire, "via", this.swap(edit, wire.via ?? [])));
      }
      case "setFrame": {
        let frame = find(graph.frames, id, "frame");
        const current = Object.fromEntries(Object.keys(edit.value).map((key) => [key, own(frame, key)]));
        for (const [key, value] of Object.entries(this.swap(edit, current))) frame = withMember(frame, key, value);
        return graph.frames.set(id, frame);
      }
      case "collapse":
      case "expand":
        return undefined; // These show when the server has worked them out.
      default:
        return graph.nodes.set(id, this.changeNode(find(graph.nodes, id, "node"), edit));
    }
  }

  /**
   * @param {Node} node
   * @param {Edit} edit
   * @returns {Node}
   */
  changeNode(node, edit) {
    const { op, graph, id, port = "", row = 0, column = 0, value, was } = edit;
    switch (op) {
      case "moveNode": {
        const { x, y, ...unplaced } = node;
        const point = this.swap(edit, x === undefined ? null : [x, y]);
        return point ? { ...unplaced, x: point[0], y: point[1] } : unplaced;
      }
      case "setValue":
        return { ...node, values: withMember(node.values, port, this.swap(edit, own(node.values, port))) };
      case "setTable":
        return withMember(node, "table", this.swap(edit, node.table ?? []));
      case "setCell": {
        const cells = node.table?.[row];
        if (cells?.[column] === undefined) throw new Conflict("that cell is no longer in the table");
        return { ...node, table: node.table?.with(row, cells.with(column, this.swap(edit, cells[column]))) };
      }
      case "rename": {
        const named = nameColumn(node.table?.[0] ?? [], node, this.project.graphs.get(graph ?? ""));
        const slot = row ? { op: "setCell", row, column: named } : { op: "setValue", port: port || "name" };
        return this.changeNode(node, { ...slot, graph, id, value: value.trim(), was });
      }
      default:
        throw new Error(`unknown kind of edit: ${op}`);
    }
  }

  /** @param {Edit} edit */
  addGraph({ before, value: { nodes = [], wires = [], frames = [], ...head } }) {
    if (this.project.graphs.has(head.id)) throw new Conflict("the project already has that graph");
    const graph = new Graph(head);
    this.project.graphs.set(graph.id, graph, before);
    this.record({ op: "addGraph", before, value: head }, { op: "removeGraph", graph: graph.id, was: graph.toJSON() });
    for (const [op, items] of Object.entries({ addFrame: frames, addNode: nodes, addWire: wires })) {
      for (const value of items) this.apply({ op, graph: graph.id, value });
    }
  }

  /**
   * @param {Graph} graph
   * @param {Edit} edit
   */
  removeGraph(graph, edit) {
    expect(edit, graph.toJSON());
    const contents = { removeWire: graph.wires, removeNode: graph.nodes, removeFrame: graph.frames };
    for (const [op, items] of Object.entries(contents)) {
      for (const id of [...items.keys()]) this.apply({ op, graph: graph.id, id });
    }
    const before = this.project.graphs.remove(graph.id);
    this.record({ op: "removeGraph", graph: graph.id }, { op: "addGraph", before, value: graph.toJSON() });
  }

  /**
   * @template T
   * @param {Ordered<T>} items
   * @param {Edit} edit
   * @param {string} id
   * @param {T} item
   */
  insert(items, edit, id, item) {
    if (items.has(id)) throw new Conflict("that is already in the graph");
    items.set(id, item, edit.before);
    this.record({ ...edit, value: item }, { op: edit.op.replace("add", "remove"), graph: edit.graph, id, was: item });
  }

  /**
   * @template T
   * @param {Ordered<T>} items
   * @param {Edit} edit
   * @param {string} kind
   */
  extract(items, edit, kind) {
    const { op, graph, id = "" } = edit;
    const value = find(items, id, kind);
    expect(edit, value);
    this.record({ op, graph, id }, { op: op.replace("remove", "add"), graph, before: items.remove(id), value });
  }

  /**
   * Records an edit that replaces one value, and gives the new one.
   * @param {Edit} edit
   * @param {unknown} current
   */
  swap(edit, current) {
    expect(edit, current);
    const { was: _, ...made } = edit;
    this.record(made, { ...made, value: current, was: edit.value });
    return edit.value;
  }

  /**
   * @param {Edit} edit
   * @param {Edit} inverse
   */
  record(edit, inverse) {
    this.edits.push(edit);
    this.inverse.push(inverse);
  }
}

/**
 * @template T
 * @param {Ordered<T>} items
 * @param {string} id
 * @param {string} kind
 */
function find(items, id, kind) {
  const item = items.get(id);
  if (!item) throw new Conflict(`that ${kind} has been deleted`);
  return item;
}
