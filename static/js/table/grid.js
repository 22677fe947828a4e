// Draws a table's cells and its selection. Only the rows in view are in the DOM.

import { cramped } from "../page/cramped.js";
import { element, find } from "../page/dom.js";
import { widthOf } from "./cells.js";

/** @import { Area, Cell, Rows } from "./cells.js" */

// table.css lays the cells out to these sizes.
const ROW = 28;
const COLUMN = 136;
const GUTTER = 52;
const LETTERS = 14;

export class Grid {
  /** @type {Rows} */
  rows = [];
  /** The width of the rows. */
  width = 0;
  /** @type {Map<number, string>} The problems of each row. */
  problems = new Map();
  /** @type {(string | undefined)[]} What reads each column, as TableNode has it. */
  uses = [];
  /** The cell that takes typing. */
  active = { row: 0, column: 0 };
  /** The selection's other corner. */
  corner = this.active;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.input = /** @type {HTMLInputElement} */ (find("input", root));
    root.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(root);
  }

  /** @returns {Area} */
  get area() {
    const { active, corner } = this;
    return {
      top: Math.min(active.row, corner.row),
      left: Math.min(active.column, corner.column),
      bottom: Math.max(active.row, corner.row),
      right: Math.max(active.column, corner.column),
    };
  }

  get text() {
    return this.rows[this.active.row]?.[this.active.column] ?? "";
  }

  get pageRows() {
    return Math.max(1, Math.floor(this.root.clientHeight / ROW) - 2);
  }

  /**
   * @param {Rows} rows
   * @param {Map<number, string>} problems
   * @param {Grid["uses"]} uses
   */
  show(rows, problems, uses) {
    this.uses = uses;
    this.rows = rows;
    this.width = widthOf(rows);
    this.problems = problems;
    this.active = this.#inside(this.active);
    this.corner = this.#inside(this.corner);
    this.draw();
  }

  /**
   * Selects a cell, or stretches the selection to it, and scrolls it into view.
   * @param {Cell} cell
   */
  select(cell, stretch = false) {
    this.corner = this.#inside(cell);
    if (!stretch) this.active = this.corner;
    const { root } = this;
    const x = this.corner.column * COLUMN;
    const y = this.corner.row * ROW;
    root.scrollLeft = Math.min(x, Math.max(root.scrollLeft, x + GUTTER + COLUMN - root.clientWidth));
    root.scrollTop = Math.min(y - ROW, Math.max(root.scrollTop, y + ROW - root.clientHeight));
    this.draw();
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    return {
      row: y >= 0 && y < ROW ? 0 : Math.floor((y + this.root.scrollTop) / ROW),
      column: x < GUTTER ? -1 : Math.floor((x - GUTTER + this.root.scrollLeft) / COLUMN),
    };
  }

  /**
   * One spare row and one spare column stand past the table, and typing there grows it.
   * @param {Cell} cell
   */
  #inside({ row, column }) {
    return { row: Math.max(0, Math.min(row, this.rows.length)), column: Math.max(0, Math.min(column, this.width)) };
  }

  draw() {
    const { root, input, active } = this;
    const body = find("[role=table]", root);
    body.style.height = `${(this.rows.length + 1) * ROW}px`;
    body.style.width = `${GUTTER + (this.width + 1) * COLUMN}px`;
    body.ariaRowCount = String(this.rows.length + 1);
    const first = Math.max(1, Math.floor(root.scrollTop / ROW) - 4);
    const last = Math.min(this.rows.length, first + this.pageRows + 10);
    const lines = [this.#line(0)];
    for (let row = first; row <= last; row++) lines.push(this.#line(row));
    body.replaceChildren(...lines);

    input.style.left = `${GUTTER + active.column * COLUMN}px`;
    input.style.top = `${active.row ? active.row * ROW : root.scrollTop}px`;
    input.classList.toggle("heading", active.row === 0);
    const column = this.rows[0]?.[active.column] || `column ${active.column + 1}`;
    input.ariaLabel = active.row ? `${column}, row ${active.row}: ${this.text}` : `Name of ${column}`;
    root.dispatchEvent(new Event("drawn"));
  }

  /** @param {number} row */
  #line(row) {
    const { area } = this;
    const problem = row ? this.problems.get(row) : undefined;
    const label = row === 0 ? "Row" : row < this.rows.length ? String(row) : "+";
    const line = element("div", { role: "row", "aria-rowindex": String(row + 1) });
    line.append(element("div", { role: row ? "rowheader" : "columnheader" }, label));
    for (let column = 0; column <= this.width; column++) {
      const spare = row === 0 && column === this.width;
      const text = spare ? "+ column" : (this.rows[row]?.[column] ?? "");
      const cell = element("div", { role: row ? "cell" : "columnheader" }, ...cramped(text, LETTERS));
      cell.classList.toggle("spare", spare);
      const use = this.uses[column];
      cell.classList.toggle("unread", column < this.width && use === undefined);
      if (row === 0 && text && !spare && use !== "" && use?.toLowerCase() !== text.trim().toLowerCase()) {
        cell.dataset.use = use ?? "unread";
        cell.title = use ? `${text} fills ${use}` : `Nothing reads ${text}`;
      }
      cell.classList.toggle("number", /^[-+]?[\d.][\d.\p{L} %|+]*$/u.test(text));
      cell.classList.toggle("active", row === this.active.row && column === this.active.column);
      cell.classList.toggle(
        "selected",
        row >= area.top && row <= area.bottom && column >= area.left && column <= area.right,
      );
      line.append(cell);
    }
    if (problem) {
      line.className = "wrong";
      line.title = problem;
      line.append(element("div", { role: "cell", class: "reason" }, problem));
    }
    if (row) line.style.top = `${row * ROW}px`;
    return line;
  }
}
