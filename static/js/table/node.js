// The Table node that is open, as the document holds it.
import { columnOf, matchingOf, spell } from "../document/columns.js";
import { nameColumn, splitEndpoint } from "../document/model.js";
import { fold } from "../rules/tokens.js";
import { place } from "./cells.js";

/** @import { ProjectDocument } from "../document/document.js" */
/** @import { Edit, Node } from "../document/model.js" */
/** @import { Cell, Rows } from "./cells.js" */

/**
 * An empty table offers the column that nearly every table has.
 * @param {Rows | undefined} rows
 */
const orEmpty = (rows) => (rows?.length ? rows : [["name"]]);

const DOTTED = /\.(?:\[([^[\]]+)\]|([\p{L}_][\p{L}\p{M}\p{Nd}_]*))/gu;

/** @type {WeakMap<Node, string[]>} Nodes are replaced, never changed. */
const fields = new WeakMap();

/**
 * Whatever a node's texts have after a dot, folded. The columns that it reads are among those.
 * @param {Node} node
 */
function fieldsIn(node) {
  if (!fields.has(node)) {
    const text = [...Object.values(node.values), ...(node.table ?? []).flat()].join("\n");
    fields.set(node, [...new Set([...text.matchAll(DOTTED)].map(([, bracketed, word]) => fold(bracketed ?? word)))]);
  }
  return fields.get(node) ?? [];
}

export class TableNode {
  graph = "";
  id = "";

  /** @param {ProjectDocument} doc */
  constructor(doc) {
    this.doc = doc;
    this.readOnly = doc.readOnly;
  }

  get node() {
    return this.doc.project.graphs.get(this.graph)?.nodes.get(this.id);
  }

  get rows() {
    return orEmpty(this.node?.table);
  }

  /** The nodes that the table's rows are wired to. */
  get definitions() {
    const graph = this.doc.project.graphs.get(this.graph);
    return (graph?.wiresAt(this.id) ?? []).flatMap((wire) => graph?.nodes.get(splitEndpoint(wire.to).node) ?? []);
  }

  /** The inputs that a column can fill. */
  get inputs() {
    const types = this.definitions.map((node) => node.type);
    const ports = this.doc.catalogue.types
      .filter((type) => types.includes(type.id))
      .flatMap((type) => type.inputs ?? []);
    return [...new Set(ports.filter((port) => port.field).map((port) => port.key))];
  }

  /** For each column, the input that it fills, or "" if formulas read it, or else undefined. */
  get uses() {
    const { graphs } = this.doc.project;
    const [header] = this.rows;
    const matching = matchingOf(this.node, graphs.get(this.graph));
    const filled = new Map(["name", ...this.inputs].map((key) => [columnOf(header, key, matching), key]));
    const read = new Set([...graphs.values()].flatMap((graph) => [...graph.nodes.values()].flatMap(fieldsIn)));
    return header.map((title, column) => filled.get(column) ?? (read.has(fold(title)) ? "" : undefined));
  }

  /** The problems of each row. Row 0 has those of the table as a whole. */
  get problems() {
    const nodes = [this.id, ...this.definitions.map((node) => node.id)];
    /** @type {Map<number, string>} */
    const byRow = new Map();
    for (const { graph, node, row = 0, message } of this.doc.problems) {
      if (graph !== this.graph || !nodes.includes(node ?? "")) continue;
      byRow.set(row, byRow.has(row) ? `${byRow.get(row)} · ${message}` : message);
    }
    return byRow;
  }

  /** @param {Rows} rows */
  setRows(rows) {
    const { graph, id } = this;
    if (!this.readOnly) this.doc.apply([{ op: "setTable", graph, id, value: rows }]);
  }

  /**
   * @param {Cell} cell Its place when the typing began.
   * @param {string} value
   */
  setCell({ row, column }, value) {
    const { graph, id } = this;
    const home = this.doc.seen.graphs.get(graph);
    const node = home?.nodes.get(id);
    const table = node?.table;
    const old = table?.[row]?.[column];
    if (value === (orEmpty(table)[row]?.[column] ?? "")) return;
    if (old === undefined) {
      this.setRows(place(orEmpty(table), { top: row, bottom: row, left: column, right: column }, [[value]]));
    } else if (row && value && column === nameColumn(table?.[0] ?? [], node, home)) {
      this.doc.apply([{ op: "rename", graph, id, row, value }]);
    } else
      this.doc.apply([{ op: "setCell", graph, id, row, column, value }, ...(row ? [] : this.#retitle(old, value))]);
  }

  /**
   * The edit by which a matched column goes on filling its input under a new title.
   * @param {string} old
   * @param {string} title
   * @returns {Edit[]}
   */
  #retitle(old, title) {
    const matching = matchingOf(this.node);
    const inputs = [...matching.keys()].filter((key) => old && fold(matching.get(key) ?? "") === fold(old));
    for (const key of inputs) matching.set(key, title);
    return inputs.length
      ? [{ op: "setValue", graph: this.graph, id: this.id, port: "columns", value: spell(matching) }]
      : [];
  }
}
