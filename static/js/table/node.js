// The Table node that is open, as the document holds it.
import { splitEndpoint } from "../document/model.js";
import { place } from "./cells.js";

/** @import { ProjectDocument } from "../document/document.js" */
/** @import { Cell, Rows } from "./cells.js" */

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

  /** @returns {Rows} An empty table offers the column that nearly every table has. */
  get rows() {
    const rows = this.node?.table;
    return rows?.length ? rows : [["name"]];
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

  /**
   * Replaces the whole table. That is refused if someone else has just changed it, since it would erase their edit.
   * @param {Rows} rows
   */
  setRows(rows) {
    const { graph, id, node } = this;
    if (!this.readOnly) this.doc.apply([{ op: "setTable", graph, id, value: rows, was: node?.table ?? [] }]);
  }

  /**
   * @param {Cell} cell
   * @param {string} value
   */
  setCell({ row, column }, value) {
    const { graph, id, rows } = this;
    const old = this.node?.table?.[row]?.[column];
    if (old === undefined) this.setRows(place(rows, { top: row, bottom: row, left: column, right: column }, [[value]]));
    else if (row && old && value && rows[0][column]?.toLowerCase() === "name") {
      this.doc.apply([{ op: "rename", graph, id, row, value }]);
    } else this.doc.apply([{ op: "setCell", graph, id, row, column, value }]);
  }
}
