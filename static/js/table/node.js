// The Table node that is open, as the document holds it.
import { nameColumn, splitEndpoint } from "../document/model.js";
import { place } from "./cells.js";

/** @import { ProjectDocument } from "../document/document.js" */
/** @import { Cell, Rows } from "./cells.js" */

/**
 * An empty table offers the column that nearly every table has.
 * @param {Rows | undefined} rows
 */
const orEmpty = (rows) => (rows?.length ? rows : [["name"]]);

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
    const table = this.doc.seen.graphs.get(graph)?.nodes.get(id)?.table;
    const old = table?.[row]?.[column];
    if (value === (orEmpty(table)[row]?.[column] ?? "")) return;
    if (old === undefined) {
      this.setRows(place(orEmpty(table), { top: row, bottom: row, left: column, right: column }, [[value]]));
    } else if (row && value && column === nameColumn(table?.[0] ?? [])) {
      this.doc.apply([{ op: "rename", graph, id, row, value }]);
    } else this.doc.apply([{ op: "setCell", graph, id, row, column, value }]);
  }
}
